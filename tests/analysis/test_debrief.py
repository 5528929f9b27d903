from itertools import product
from random import Random

import pytest

from smartcube.analysis.analyse import analyse
from smartcube.analysis.digest import digest
from smartcube.analysis.result import Method
from smartcube.cube import Cube, parse
from smartcube.cube.alg import spell
from smartcube.solver.plan import BlindMethod, Options, Style
from smartcube.solver.planner import plan
from smartcube.solves.solve import Solve
from tests.analysis.people import reported, solve_of
from tests.analysis.test_commutators import CORNERS, EDGES, T_PERM, TWIST, Y_PERM

THREE_STYLE, M2, POCHMANN = BlindMethod
MARKS = {"right": "{}", "wrong": "[{}]", "left-out": "<{}>", "later": "({})"}
M2_TARGETS = ["[U R U': M2]", "[B L' B': M2]", "[R U R' U': M2]", "M U2 M U2", "[U' L2 U: M2]"]


def attempt(right, made, **changes):
    options = Options(Style.THREE_STYLE, **changes)
    turns = reported(" ".join(made))
    return analyse(
        solve_of(right)[0], turns, None, Method.BLIND, options=options, grip=options.frame
    )


def row(analysis):
    return " ".join(MARKS[item.judged].format(item.title) for item in analysis.memo)


def failed_case(analysis):
    return digest(1, Solve(1000), analysis).failed_case


def test_right_pairs_and_then_a_stop_are_surely_right_so_far():
    analysis = attempt([*EDGES, *CORNERS], EDGES[:3])
    assert row(analysis) == "JQ OU NS <BE> (KD) (TX)"
    assert analysis.mistake.note == "Right so far. You stopped before BE."
    assert (analysis.mistake.unsure, analysis.wrong_step, failed_case(analysis)) == (
        False,
        None,
        "",
    )


def test_a_forgotten_twist_has_one_name_and_is_the_fault_of_no_pair():
    analysis = attempt([*EDGES, *CORNERS, TWIST], [*EDGES, *CORNERS])
    title = analysis.mistake.title
    assert title.startswith("Twist ") and analysis.wrong_step is None
    assert row(analysis) == f"JQ OU NS BE KD TX <{title}>"
    assert analysis.mistake.note == f"The edges were right. You left out {title}."


def test_a_wrong_pair_is_marked_and_counted_though_the_attempt_was_given_up():
    analysis = attempt([*EDGES, *CORNERS], [*EDGES, "[D': [R' D R, U']]"])
    assert row(analysis) == "JQ OU NS BE [DK]"
    assert analysis.mistake.note == "The edges were right. You made DK, the inverse of KD."
    assert failed_case(analysis) == "UFR FDR UFL"


def test_a_wrong_pair_that_was_undone_is_no_mistake():
    made = [EDGES[0], EDGES[2], f"({EDGES[2]})'", EDGES[1]]
    assert attempt([*EDGES, *CORNERS], made).mistake.note.endswith("You stopped before NS.")


def test_going_on_to_the_corners_too_soon_leaves_out_a_pair_of_edges():
    analysis = attempt([*EDGES, *CORNERS], [*EDGES[:2], CORNERS[0]])
    assert (row(analysis), analysis.mistake.kind) == ("JQ OU <NS> (KD)", "missing")


def test_a_guess_says_so_and_is_in_no_statistic():
    twice = ["[R' F: [E, R2]]"] * 2  # Some people make an inverse this way.
    analysis = attempt([*EDGES, *CORNERS], [EDGES[0], twice[0], "D", twice[1], EDGES[2]])
    assert analysis.mistake.unsure and analysis.mistake.note.startswith("A guess: ")
    assert analysis.mistake.case and not failed_case(analysis)


def test_a_missed_target_of_old_pochmann_is_called_by_its_letter():
    edges = [f"[{setup}: {T_PERM}]" for setup in ("L2", "d' L", "d2 L", "l' D L2")]
    corners = [f"[{setup}: {Y_PERM}]" for setup in ("R2", "F", "D F'", "R F")]
    analysis = attempt(edges + corners, edges + corners[:1] + corners[2:])
    assert row(analysis) == "X F J Q N <C> (X) (K)"
    assert analysis.mistake.note == "The edges were right. You left out C, before X."
    assert (analysis.mistake.case, analysis.mistake.letters) == (None, "C")


def test_m2_is_told_in_single_targets_wherever_it_stops():
    right = [*M2_TARGETS, "[B' R' B: M2]"]
    assert row(attempt(right, right, edge_method=M2)) == row(attempt(right, right)) == "J E B C X O"
    assert row(attempt(right, right[:3], edge_method=M2)) == "J E B <C> (X) (O)"
    skipped = attempt(right, right[:1] + right[2:], edge_method=M2)
    assert skipped.mistake.note == "You left out E, before B."


def test_m2_names_a_slice_target_that_was_not_turned_round():
    right = [*M2_TARGETS, "[B' R' B: M2]"]
    made = [*right[:3], "U2 M' U2 M'", *right[4:]]
    assert attempt(right, made, edge_method=M2).mistake.note == "You made W where C was due."


@pytest.mark.parametrize(
    "changes",
    [
        *(
            {"edge_method": edges, "corner_method": corners}
            for edges, corners in product(BlindMethod, (THREE_STYLE, POCHMANN))
        ),
        *(
            {"corners_first": True, "edge_method": edges, "corner_method": corners}
            for edges, corners in product(BlindMethod, (THREE_STYLE, POCHMANN))
        ),
        {"corners_first": True, "parity_swap": "UF UR"},
        {"edge_method": POCHMANN, "parity_swap": "UB UL"},
        {"parity_swap": "UB UL", "floating_edges": "UB UR UL DF", "floating_corners": "UFL UBR"},
    ],
)
def test_a_plan_that_is_stopped_anywhere_is_never_blamed_and_keeps_its_letters(changes):
    rng, options = Random(4), Options(Style.THREE_STYLE, **changes)
    for _ in range(12):
        made = plan(Cube.random(rng), options)
        aimed = [step for step in made.steps if step.kind not in ("twist", "flip")]
        count = rng.randrange(1, len(aimed))
        turns = reported(spell(move for step in aimed[:count] for move in step.moves))
        analysis = analyse(made.start, turns, None, Method.BLIND, options=options, grip=made.frame)
        assert analysis.mistake.kind == "unfinished"
        ticked = [item.letters for item in analysis.memo if item.judged == "right"]
        assert ticked == [step.label for step in aimed[:count]]
        if not options.floating_edges:
            (due,) = (item for item in analysis.memo if item.judged == "left-out")
            assert due.name in ("Twist", "Flip") or set(due.letters) <= {*aimed[count].label, "…"}


def test_edges_are_not_called_right_while_two_are_still_swapped():
    options = Options(Style.THREE_STYLE, edge_method=M2, corner_method=POCHMANN)
    made = plan(Cube.of("L' D B F2 U' F D U L2 B2 B L'"), options)
    turns = reported(spell(move for step in made.steps[:8] for move in step.moves))
    analysis = analyse(made.start, turns, None, Method.BLIND, options=options, grip=made.frame)
    assert analysis.mistake.note == "Right so far. You stopped before the next cycle of edges."


def test_m2_has_a_step_for_each_target_in_the_moves_that_were_made():
    right = ["[U R U': M2]", "[U B' R U' B: M2]", "M2 D U R2 U' M' U R2 U' M D'", "M2"]
    analysis = attempt(right, right, edge_method=M2)
    assert [(step.letters, step.case, step.cheaper) for step in analysis.steps] == [
        (letter, None, "") for letter in "JQSA"
    ]
    assert [step.moves for step in analysis.steps] == [spell(parse(it).moves) for it in right]


def test_a_wrong_turn_in_m2_is_named_as_held_while_the_centres_are_elsewhere():
    made = [M2_TARGETS[0], "B F' B' M2 B L B'", *M2_TARGETS[2:4]]
    mistake = attempt(M2_TARGETS[:4], made, edge_method=M2).mistake
    assert mistake.note == "You turned F' in place of L', in E."


def test_the_parity_of_m2_can_be_left_out():
    edges, corners = M2_TARGETS[:3], [f"[{setup}: {Y_PERM}]" for setup in ("R2", "F", "D F'")]
    right = [*edges, "D' L2 D M2 D' L2 D", *corners]
    analysis = attempt(right, edges + corners, edge_method=M2, corner_method=POCHMANN)
    assert analysis.mistake.note == "The corners were right. You left out Parity."


@pytest.mark.parametrize(
    ("cube", "count"),
    [
        (Cube.from_facelets("LBLFULRBURDDRRLUFDBUFDFFUFLBLFRDURLLBDDBLRFURFDUBBRBUD"), 12),
        (Cube.random(Random(9)), 10),
    ],
)
def test_m2_that_has_only_begun_after_pochmann_corners_is_right_so_far(cube, count):
    options = Options(Style.THREE_STYLE, corners_first=True, edge_method=M2, corner_method=POCHMANN)
    steps = plan(cube, options).steps[:count]
    turns = reported(spell(move for step in steps for move in step.moves))
    analysis = analyse(cube, turns, None, Method.BLIND, options=options, grip=options.frame)
    ticked = [item.letters for item in analysis.memo if item.judged == "right"]
    assert (analysis.mistake.kind, ticked) == ("unfinished", [step.label for step in steps])
