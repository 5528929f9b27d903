from itertools import accumulate
from random import Random

import pytest

from smartcube.algs.case import cycles_from
from smartcube.algs.sheet import built_in
from smartcube.analysis.analyse import analyse
from smartcube.cube import Cube, Frame, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import sticker_named
from smartcube.solver.plan import NEWCOMER, Hands, Options, Style
from smartcube.solver.planner import plan
from tests.analysis.people import reported, run_together, solve_of

# Buffers UF and UFR, with the stickers and Speffz letters of each.
ALGORITHMS = {
    "[M, U' R U]": ("UF FR BU", "JQ"),
    "[S', L F' L']": ("UF UR LU", "BE"),
    "[R' F: [R2, E]]": ("UF RD DF", "OU"),
    "[M', U L' U']": ("UF FL FD", "LK"),
    "[D': [U', R' D R]]": ("UFR FDR UFL", "KD"),
    "[R U: [R U R', D2]]": ("UFR BDR DBL", "TX"),
}
EDGES = ["[M, U' R U]", "[R' F: [R2, E]]", "[D r U': [L2, S]]", "[S', L F' L']"]
CORNERS = ["[D': [U', R' D R]]", "[R U: [R U R', D2]]"]
TWIST = "[R' D' R D R' D' R, U]"
T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
Y_PERM = "R U' R' U' R U R' F' R U R' U' R' F R"


def ends(analysis):
    return [step.end for step in analysis.steps]


def ends_of(algorithms):
    return list(accumulate(len(reported(algorithm)) for algorithm in algorithms))


def described(analysis):
    return [(step.case, step.letters) for step in analysis.steps]


def test_each_algorithm_has_its_stickers_letters_brackets_and_pause():
    start, turns = solve_of(ALGORITHMS)
    times = [100 * at + 900 * (at >= 10) for at in range(len(turns))]
    analysis = analyse(start, turns, times)
    assert analysis.method == "blind"
    assert described(analysis) == list(ALGORITHMS.values())
    assert analysis.steps[2].notation == "[R' F: [R2, E]]"
    assert (analysis.steps[1].recognition_ms, analysis.steps[1].execution_ms) == (1000, 900)


def test_the_grip_is_read_from_the_buffers():
    turns = reported(" ".join(ALGORITHMS), Frame("D", "R"))
    start = Cube.of(" ".join(turns)).inverse()
    analysis = analyse(start, turns, options=Options(frame=Frame("D", "R")))
    assert described(analysis) == list(ALGORITHMS.values())
    assert start.after(parse(analysis.reconstruction).expand()).is_solved
    longer = reported(" ".join([*EDGES, *CORNERS, "[U2 D: [U2, R' D' R]]"]), Frame("D", "R"))
    assert analyse(Cube.of(" ".join(longer)).inverse(), longer).steps[0].letters == "JQ"


def test_a_cheaper_algorithm_is_shown_and_may_be_the_users_own():
    start, turns = solve_of(["[L2 B2 D' B2 L2: [M, U2]]", "[R U R', D]"])
    first = analyse(start, turns).steps[0]
    assert Cube.of(first.cheaper) == Cube.of(first.moves) and first.cheaper_source == "built-in"
    sheet = Options().sheet((first.cheaper,))
    assert analyse(start, turns, sheet=sheet).steps[0].cheaper_source == "own"
    start, turns = solve_of([first.cheaper, "[R U R', D]"])
    assert analyse(start, turns).steps[0].cheaper == ""


def test_false_starts_and_cancellations_change_no_case():
    algorithms = [*EDGES, "[R U R', D]", "[D: [R U' R', D]]", "[R U' R', D']"]
    start, turns = solve_of(algorithms)
    clean = described(analyse(start, turns))
    hesitant = analyse(start, reported(" ".join([EDGES[0], "R U D D' U' R'", *algorithms[1:]])))
    assert described(hesitant) == clean and hesitant.steps[1].note == "false start"
    merged = analyse(start, run_together(algorithms))
    assert described(merged) == clean
    assert "cancels into the next" in [step.note for step in merged.steps]


def test_a_floating_buffer_is_named():
    start, turns = solve_of([*EDGES, "[S, R2]"])
    assert analyse(start, turns).steps[-1].letters.startswith("(")


def test_old_pochmann_is_cut_at_each_target_and_m2_at_each_pair():
    corners = [f"[{setup}: {Y_PERM}]" for setup in ("R2", "F", "D F'", "R' F")]
    swaps = [f"[{setup}: {T_PERM}]" for setup in ("L2", "d' L", "D' L2", "L'")]
    analysis = analyse(*solve_of(swaps + corners))
    assert [step.name for step in analysis.steps] == ["edges"] * 4 + ["corners"] * 4
    assert "".join(step.letters for step in analysis.steps) == "XFULNCXQ"
    setups = ("R U R' U'", "L' U' L U", "U R U'", "U' L2 U", "U R' U'", "U' L' U")
    analysis = analyse(*solve_of([f"[{setup}: M2]" for setup in setups] + corners))
    assert analysis.method == "blind"
    assert [step.letters for step in analysis.steps[:3]] == ["BD", "JX", "TL"]
    odd = [*(f"[{setup}: M2]" for setup in (*setups[:4], "U' L' U")), "D' L2 D M2 D' L2 D"]
    assert len(analyse(*solve_of(odd + corners)).steps) == 3 + len(corners)


@pytest.mark.parametrize("style", [Style.GUIDED, Style.PURE, Style.STAGES, Style.THREE_STYLE])
def test_the_apps_own_plans_are_cut_at_their_steps(style):
    made = plan(Cube.random(Random(3)), Options(style))
    analysis = analyse(made.start, reported(spell(made.moves)))
    assert analysis.method in ("blind", "commutators") and analysis.mistake is None
    assert ends(analysis) == ends_of(spell(step.moves) for step in made.steps)


@pytest.mark.parametrize(
    ("made", "kind", "sentence"),
    [
        ("R' F R2 E R2 E' F R", "turn", "You turned F in place of F', in OU."),
        ("R' F R2 E' R2 E' F' R", "turn", "You turned E' in place of E, in the edge cycle OU"),
        ("R' F R2 R2 E' F' R", "turn", "You left out the turn E, in the edge cycle OU"),
        ("R' F B R2 E R2 E' F' R", "turn", "You turned one B too many, in OU."),
        ("[R' F: [E, R2]]", "inverse", "You made UO, the inverse of OU."),
        ("", "missing", "You left out OU, before NS."),
        ("[R F: [R2, E]]", "target", "where OU was due."),
    ],
)
def test_a_wrong_second_algorithm_is_named(made, kind, sentence):
    start, _ = solve_of([*EDGES, *CORNERS])
    turns = reported(" ".join([EDGES[0], made, *EDGES[2:], *CORNERS]))
    mistake = analyse(start, turns).mistake
    assert (mistake.kind, mistake.case, mistake.unsure) == (kind, "UF RD DF", False)
    assert sentence in mistake.note
    assert 10 <= mistake.turn < 10 + len(reported(made or EDGES[2]))
    assert mistake.state == (start * Cube.of(" ".join(turns[: mistake.turn]))).facelets


def test_the_order_and_what_was_left_undone_are_named():
    start, _ = solve_of([*EDGES, *CORNERS, TWIST])
    swapped = [EDGES[0], EDGES[2], EDGES[1], EDGES[3], *CORNERS, TWIST]
    mistake = analyse(start, reported(" ".join(swapped))).mistake
    assert (mistake.kind, mistake.step, mistake.letters) == ("order", 1, "OU")
    mistake = analyse(start, reported(" ".join([*EDGES, *CORNERS]))).mistake
    assert mistake.kind == "unfinished" and "You left out Twist" in mistake.note


def test_a_later_mistake_casts_no_doubt_on_the_first():
    start, _ = solve_of([*EDGES, *CORNERS])
    turns = reported(" ".join([EDGES[0], "[R' F: [E, R2]]", *EDGES[2:], "R", CORNERS[1]]))
    mistake = analyse(start, turns).mistake
    assert (mistake.kind, mistake.step, mistake.unsure) == ("inverse", 1, False)


def test_a_guided_solve_that_is_given_up_is_not_blamed_for_its_opening():
    made = plan(Cube.random(Random(3)), Options(Style.GUIDED))
    turns = reported(spell(move for step in made.steps[:-1] for move in step.moves))
    analysis = analyse(made.start, turns)
    assert (analysis.method, analysis.mistake.kind) == ("commutators", "unfinished")


def test_old_pochmann_in_any_grip_is_not_taken_for_cfop():
    """The solve's edges make a cross, and its corners four pairs, well before it ends."""
    swaps = [f"[{setup}: {T_PERM}]" for setup in ("L2", "d' L", "D' L2", "L'")]
    swaps += [f"[{setup}: {T_PERM}]" for setup in ("l2 D' L2", "l2 D L2") * 2]
    corners = [f"[{setup}: {Y_PERM}]" for setup in ("F", "R", "D F'", "D2", "R2 F", "F2") * 2]
    corners += [f"[{setup}: {Y_PERM}]" for setup in ("F2", "R D'", "F", "R'")]
    upright, turned = (
        analyse(Cube.of(" ".join(turns)).inverse(), turns)
        for turns in (reported(" ".join(swaps + corners), f) for f in (Frame(), Frame("D", "R")))
    )
    assert (upright.method, turned.method) == ("blind", "blind")
    assert described(turned) == described(upright)
    assert described(upright)[0][1] == "X"


@pytest.mark.parametrize("buffer", ["UFR", "UF"])
def test_a_solve_of_corners_or_edges_alone_is_blind(buffer):
    rng, cases = Random(1), cycles_from(sticker_named(buffer))
    for _ in range(100):
        chosen = rng.sample(cases, rng.randint(2, 5))
        algorithms = [spell(built_in()[case].alg.moves) for case in chosen]
        analysis = analyse(*solve_of(algorithms, rng.choice(FRAMES)))
        assert analysis.method == "blind"
        assert [step.name for step in analysis.steps] == [case.kind for case in chosen]


@pytest.mark.parametrize("swap", [Y_PERM, f"F {Y_PERM} F'"])
def test_a_swap_keeps_a_setup_that_cancels_at_either_end(swap):
    rng = Random(1)
    setups = ["R", "R'", "F'", "F", "R2", "D R", "F2 R", "R F'", "R' F", "R D'", "D F'", "D2"]
    for _ in range(50):
        algorithms = [f"[{setup}: {swap}]" for setup in rng.sample(setups, rng.randint(3, 7))]
        analysis = analyse(*solve_of(algorithms, rng.choice(FRAMES)))
        assert (analysis.method, ends(analysis)) == ("blind", ends_of(algorithms))
        assert not any(step.note for step in analysis.steps)


def test_a_false_start_before_a_swap_is_still_one():
    algorithms = [f"[D: {Y_PERM}]", f"D D' [F: {Y_PERM}]", f"[R2: {Y_PERM}]"]
    analysis = analyse(*solve_of(algorithms))
    assert ends(analysis) == ends_of(algorithms)
    assert [step.note for step in analysis.steps] == ["", "false start", ""]


def test_a_slice_that_cancels_with_the_turn_beside_it_stays_in_its_algorithm():
    algorithms = [EDGES[1], "R U R' U' M' U R U' M R'", EDGES[2], "R M' U' R' U M U' R U R'"]
    analysis = analyse(*solve_of(algorithms))
    assert ends(analysis) == ends_of(algorithms) and not any(step.note for step in analysis.steps)


PAIRS = ["[R F' R', U]", "[U D2: [L, D' F' D]]", "[L2: [U' F2 U, R']]"]


@pytest.mark.parametrize("hands", Hands)
def test_a_solve_with_pairs_is_cut_at_its_steps_in_any_grip(hands):
    rng = Random(0)
    for frame in FRAMES:
        made = plan(Cube.random(rng), Options(Style.PAIRS, hands=hands, frame=frame))
        analysis = analyse(made.start, reported(spell(made.moves), frame))
        assert (analysis.method, analysis.mistake) == ("commutators", None)
        assert ends(analysis) == ends_of(spell(step.moves) for step in made.steps)
        assert [step.name for step in analysis.steps] == [step.kind for step in made.steps]


def test_pairs_that_cancel_into_each_other_or_have_a_false_start_keep_their_cases():
    start, turns = solve_of(PAIRS)
    clean = analyse(start, turns)
    assert (clean.method, clean.steps[0].notation) == ("commutators", PAIRS[0])
    assert described(clean)[0] == ("UR RD UF UFR RDF UFL", "")
    for made in (run_together(PAIRS), reported(" F F' ".join(PAIRS))):
        assert described(analyse(start, made)) == described(clean)


@pytest.mark.parametrize(
    ("last", "kind"),
    [("", "unfinished"), ("[L2: [R', U' F2 U]]", "inverse"), ("L2 U' F2 U R' U' F U R L2", "turn")],
)
def test_a_wrong_commutator_of_pairs_is_named(last, kind):
    start, _ = solve_of(PAIRS)
    mistake = analyse(start, reported(" ".join([*PAIRS[:2], last]))).mistake
    assert mistake.kind == kind and "commutator of pairs" in mistake.note


def test_edges_that_cancel_into_corners_are_two_steps_of_a_blindfold_solve():
    algorithms = [*EDGES, "[R' E R, U]", "[U, R' D R]", *CORNERS]
    analysis = analyse(solve_of(algorithms)[0], run_together(algorithms))
    assert [step.name for step in analysis.steps] == ["edges"] * 5 + ["corners"] * 3


@pytest.fixture(scope="module")
def plans_with_pairs():
    rng = Random(1)
    return [plan(Cube.random(rng), NEWCOMER) for _ in range(40)]


def test_a_plan_with_pairs_that_is_given_up_is_unfinished_and_no_more(plans_with_pairs):
    for made in plans_with_pairs:
        for left in (len(made.steps[-1].moves), 4):
            analysis = analyse(made.start, reported(spell(made.moves[:-left])))
            assert analysis.method == "commutators"
            assert left == 4 or analysis.mistake.kind == "unfinished"


def test_a_plan_with_pairs_that_is_run_together_is_still_by_commutators(plans_with_pairs):
    for made in plans_with_pairs:
        assert analyse(made.start, run_together([spell(made.moves)])).method == "commutators"


def test_ones_own_algorithm_keeps_its_spelling_and_is_not_recommended():
    own = "[U': [R' B R, S]]"
    sheet = Options(Style.THREE_STYLE).sheet((own,))
    (step,) = analyse(Cube.of(own).inverse(), reported(own), None, "blind", sheet=sheet).steps
    assert (step.notation, step.moves, step.cheaper) == (own, "U' R' B R S R' B' R S' U", "")
