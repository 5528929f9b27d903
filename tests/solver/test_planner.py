from itertools import combinations, groupby
from random import Random
from statistics import mean

import pytest

from smartcube.algs.cost import cost
from smartcube.algs.letters import SPEFFZ, letter_of
from smartcube.algs.parity import T_PERMUTATION
from smartcube.cube import SOLVED, Commutator, Conjugate, Cube, ImpossibleCubeError, Move, parse
from smartcube.cube.alg import FACE_TURNS, cancel, spell, stm
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import sticker_named
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, Pieces
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import NEWCOMER, Hands, Kind, Options, Style
from smartcube.solver.planner import plan

BLINDFOLD = Options(Style.THREE_STYLE)
SEARCHED = [style for style in Style if style != Style.LEARN]
SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"

# For corners and then edges: how many pieces a step disturbs, and how many leave their slots.
CLAIMS = {
    Kind.CORNERS: [(3, 3), (0, 0)],
    Kind.EDGES: [(0, 0), (3, 3)],
    Kind.TWIST: [(2, 0), (0, 0)],
    Kind.FLIP: [(0, 0), (2, 0)],
    Kind.PARITY: [(2, 2), (2, 2)],
    Kind.PAIRS: [(3, 3), (3, 3)],
}


def random_cubes(count, seed=0):
    rng = Random(seed)
    return [Cube.random(rng) for _ in range(count)]


def solved(cube, options=Options()):  # noqa: B008
    """The plan, once its moves have been applied to the stickers of the cube as it is held."""
    found = plan(cube, options)
    picture = cube.picture(options.frame)
    for move in found.moves:
        picture = move.permutation.apply(picture)
    assert "".join(picture) == SOLVED.picture(options.frame)
    return found


def commutators(found):
    return sum(step.kind != Kind.TURNS for step in found.steps)


def test_guided_solves_a_thousand_random_cubes_in_50_moves_each():
    plans = [solved(cube) for cube in random_cubes(1000)]
    assert mean(stm(found.moves) for found in plans) <= 50
    assert mean(map(commutators, plans)) <= 6.4
    assert max(map(commutators, plans)) <= 11


@pytest.mark.parametrize(("hands", "most"), [(Hands.FEWEST, 40), (Hands.EASY, 47)])
def test_pairs_solve_a_random_cube_in_four_commutators(hands, most):
    plans = [solved(cube, Options(Style.PAIRS, hands=hands)) for cube in random_cubes(300)]
    assert mean(len(found.moves) for found in plans) <= most
    assert mean(map(commutators, plans)) <= 3.9
    assert max(map(commutators, plans)) == 4
    if hands == Hands.EASY:
        moves = [move for found in plans for move in found.moves]
        assert set(moves) <= set(FACE_TURNS)
        assert mean(move.letter == "B" for move in moves) <= 0.01


@pytest.mark.parametrize(
    "state",
    [
        "DLDFUFUULDRFLRUBRFFLBLFFRDUDRRUDBLBRRDLBLDUFFLBBRBUUDB",
        "UFURUDDFLDLLFRBRULFLBRFRFDBDBUBDLRFURURDLBDULFUFLBRBDB",
        "FDBFUBURRBLDBRBBRBFUDLFUFFLRUULDDDBUURLULFFDDLFRRBLRDL",
    ],
)
def test_pairs_take_four_commutators_also_where_few_openings_allow_it(state):
    assert commutators(solved(Cube.from_facelets(state), NEWCOMER)) <= 4


def test_pairs_for_fast_hands_cost_those_least():
    def mean_cost(style, hands):
        plans = [solved(cube, Options(style, hands=hands)) for cube in random_cubes(30)]
        return mean(sum(cost(step.moves, Hands.FAST) for step in each.steps) for each in plans)

    others = [(Style.PAIRS, Hands.EASY), (Style.PAIRS, Hands.FEWEST), (Style.GUIDED, Hands.FAST)]
    assert mean_cost(Style.PAIRS, Hands.FAST) < min(mean_cost(*other) for other in others)


@pytest.mark.parametrize("alg", ["[R F' R', U]", "[M', U2]", "[R U R', D]", "R U2 F'"])
def test_pairs_undo_one_step_in_one_step(alg):
    (step,) = solved(Cube.of(alg), Options(Style.PAIRS)).steps
    assert len(step.moves) <= len(parse(alg).moves)


def test_3style_takes_at_most_92_moves_on_average_with_the_fewest():
    options = Options(Style.THREE_STYLE, hands=Hands.FEWEST)
    assert mean(stm(solved(cube, options).moves) for cube in random_cubes(200)) <= 92


@pytest.mark.parametrize("slices", [True, False])
@pytest.mark.parametrize("style", SEARCHED)
def test_each_step_is_what_its_notation_and_kind_claim(style, slices):
    for cube in random_cubes(12, seed=1):
        first, *others = solved(cube, Options(style, slices, hands=Hands.FEWEST)).steps
        if first.kind == Kind.TURNS:
            assert set(first.alg.expand()) <= set(FACE_TURNS)
            assert len(first.moves) <= (4 if style in (Style.GUIDED, Style.PAIRS) else 1)
        else:
            others.append(first)
        for step in others:
            assert cancel(parse(str(step.alg)).expand()) == step.moves
            assert slices or set(step.moves) <= set(FACE_TURNS)
            body = step.alg.body if isinstance(step.alg, Conjugate) else step.alg
            assert body == T_PERMUTATION if step.kind == Kind.PARITY else type(body) is Commutator
            effect = Cube.of(spell(step.moves))
            assert CLAIMS[step.kind] == [
                (len(pieces.stickers.support) // pieces.kind.sides, len(pieces.permutation.support))
                for pieces in (effect.corners, effect.edges)
            ]


@pytest.mark.parametrize("style", Style)
def test_any_way_of_holding_works(style):
    for frame, cube in zip(FRAMES, random_cubes(24, seed=2), strict=True):
        found = solved(cube, Options(style, frame=frame))
        assert (found.start, found.frame, found.goal) == (cube, frame, SOLVED)


@pytest.mark.parametrize("style", Style)
def test_a_solved_cube_needs_no_steps(style):
    found = plan(SOLVED, Options(style))
    assert (found.steps, found.memo) == ((), "")


@pytest.mark.parametrize("twists", [(1, 2) * 4, (1,) * 7 + (2,)])
@pytest.mark.parametrize("style", SEARCHED)
def test_the_superflip_with_every_corner_twisted_takes_at_most_11(style, twists):
    cube = Cube.from_pieces(Pieces(CORNERS, Permutation(), twists), Cube.of(SUPERFLIP).edges)
    assert commutators(solved(cube, Options(style))) <= 11


def test_a_cube_within_four_turns_gets_just_those_turns():
    rng = Random(3)
    for length in [1, 2, 3, 4] * 15:
        if scramble := cancel(rng.choices(FACE_TURNS, k=length)):
            (step,) = solved(SOLVED.after(scramble), Options(frame=rng.choice(FRAMES))).steps
            assert step.kind == Kind.TURNS
            assert len(step.moves) <= len(scramble)


@pytest.mark.parametrize("alg", ["[M', U2]", "[R U R', D]", "[R' D R F D F', U]"])
def test_a_cube_one_commutator_from_solved_takes_no_more_moves(alg):
    assert stm(solved(Cube.of(alg)).moves) <= stm(parse(alg).moves)


@pytest.mark.parametrize("style", [Style.PURE, Style.STAGES])
def test_one_quarter_turn_opens_just_where_parity_is_odd(style):
    for cube in random_cubes(10, seed=4):
        turns = [s.alg for s in solved(cube, Options(style)).steps if s.kind == Kind.TURNS]
        assert len(turns) == cube.corners.permutation.parity
        assert all(isinstance(turn, Move) and turn.amount != 2 for turn in turns)


def test_stages_go_down_the_chain_of_subgroups():
    goals = {
        "corner positions": lambda cube: cube.corners.permutation == Permutation(),
        "corner twists": lambda cube: cube.corners == SOLVED.corners,
        "edge positions": lambda cube: cube.edges.permutation == Permutation(),
        "edge flips": lambda cube: cube.is_solved,
    }
    for cube in random_cubes(10, seed=5):
        labels = []
        for label, steps in groupby(plan(cube, Options(Style.STAGES)).steps, lambda s: s.label):
            cube = cube.after(move for step in steps for move in step.moves)
            if label:
                assert goals[label](cube)
                labels.append(label)
        assert labels == [label for label in goals if label in labels]
        assert "corner positions" in labels


def test_stages_do_each_of_the_112_cycles_of_corner_positions_in_8_moves():
    for a, b, c in combinations(range(8), 3):
        for cycle in ((a, b, c), (c, b, a)):
            corners = Pieces(CORNERS, Permutation.from_cycles(cycle), (0,) * 8)
            first = plan(Cube(corners.stickers), Options(Style.STAGES)).steps[0]
            assert (first.label, stm(first.moves)) == ("corner positions", 8)


def test_the_corner_scramble_of_stewarts_talk_takes_at_most_24_moves():
    cube = Cube.of("D2 U R2 D2 U' B2 R2 B2 R D' B2 D B2 R B2")
    assert stm(solved(cube, Options(Style.PURE)).moves) <= 24


@pytest.mark.parametrize(
    ("solution", "memo"),
    [
        ("[M', U2]", "Edges: UA."),  # UF to DF to UB
        ("[R' D' R, U]", "Corners: BP."),
        ("R U R' F' R U R' U' R' F R2 U' R' U'", "Edges: B. Corners: B."),  # Jb, the usual parity
        (SUPERFLIP, "Flipped: M E Q O K G S P F H N."),
    ],
)
def test_the_memo_is_in_speffz(solution, memo):
    assert solved(Cube.of(solution).inverse(), BLINDFOLD).memo == memo


@pytest.mark.parametrize(("corner", "edge"), [("UFR", "UF"), ("ulb", "DF"), ("RDF", "LU")])
def test_each_letter_pair_is_a_cycle_from_the_buffer(corner, edge):
    scheme = SPEFFZ[::-1].lower()
    options = Options(Style.THREE_STYLE, corner_buffer=corner, edge_buffer=edge, letters=scheme)
    buffers = {Kind.CORNERS: sticker_named(corner.upper()), Kind.EDGES: sticker_named(edge)}
    for cube in random_cubes(15, seed=6):
        found = solved(cube, options)
        for step in found.steps:
            if step.kind in buffers:
                effect = Cube.of(step.alg).stickers
                first = effect(buffers[step.kind])
                assert step.label == letter_of(first, scheme) + letter_of(effect(first), scheme)
                assert step.label in found.memo


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"corner_buffer": "UF"}, "one corner"),
        ({"corner_buffer": "UDR"}, "one corner"),
        ({"edge_buffer": "UU"}, "one edge"),
        ({"edge_buffer": ""}, "one edge"),
        ({"letters": "ABC"}, "this one has 3"),
        ({"letters": "A" + SPEFFZ[:-1]}, "'A' more than once"),
        ({"letters": "\x1b" + SPEFFZ[1:]}, "not a letter"),
    ],
)
def test_bad_options_are_refused(given, message):
    with pytest.raises(SmartcubeError, match=message):
        Options(**given)


@pytest.mark.parametrize("style", [Style.GUIDED, Style.PURE])
def test_the_corner_scramble_from_stewarts_talk_takes_24_moves(style):
    """The talk's solver took 26, and left four corners twisted."""
    found = solved(Cube.of("D2 U R2 D2 U' B2 R2 B2 R D' B2 D B2 R B2"), Options(style))
    assert (commutators(found), stm(found.moves)) == (3, 24)


def test_an_unsolvable_cube_is_refused():
    with pytest.raises(ImpossibleCubeError, match="an edge is flipped"):
        plan(Cube(Permutation.from_cycles(EDGES.stickers[0])))
