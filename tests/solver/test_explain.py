import pytest
from hypothesis import given

from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.solver.explain import explain, explain_current, explain_plan, highlight, instruction
from smartcube.solver.explain_parts import parts_by_move, parts_of
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, Plan, Step
from tests import strategies

T_PERMUTATION = "R U R' U' R' F R2 U' R' U' R U R' F'"


def step(text, kind=Kind.CORNERS, label=""):
    return Step(kind, parse(text), label)


def solving(
    *steps,
):
    """The plan in which these steps solve the cube."""
    effect = Plan(SOLVED, steps).goal
    return Plan(effect.inverse(), steps)


def test_a_corner_cycle_in_words():
    (told,) = explain_plan(solving(step("[R' D R, U]")))
    assert told.title == "Cycle three corners"
    assert told.lines() == [
        "The orange-green-yellow corner at UBR (B) goes to LDF (G), which solves it.",
        "The white-green-red corner at LDF (G) goes to UFR (C), which solves it.",
        "The white-red-blue corner at UFR (C) goes to UBR (B), which solves it.",
        "In order: A (R' D R), B (U), undo A (R' D' R), undo B (U').",
        "A and B overlap only at UFR. Three pieces pass through that place, and so they cycle. "
        "Any other piece meets at most one of the two, whose undoing puts it back.",
    ]


def test_the_ua_permutation_moves_the_edges_that_it_is_known_to():
    told = explain(step("[M2 U: [M, U2]]", Kind.EDGES))
    arrows = {(sticker_name(tail), sticker_name(head)) for tail, head in told.arrows}
    assert arrows == {("UF", "UR"), ("UR", "UL"), ("UL", "UF")}
    assert {sticker_name(place) for place in told.stickers} == {"UF", "FU", "UR", "RU", "UL", "LU"}
    assert "overlap in 2 places (UB, UF)" in told.why


def test_a_letter_pair_is_told_from_the_buffer_in_its_own_letters():
    told = explain(step("[M', U2]", Kind.EDGES, "ua"), letters="abcdefghijklmnopqrstuvwx")
    assert told.title == "Cycle three edges: ua"
    assert [journey.action for journey in told.journeys] == [
        "at UF (c) goes to DF (u)",
        "at DF (u) goes to UB (a)",
        "at UB (a) goes to UF (c)",
    ]


def test_a_twist_names_each_direction_and_the_part_that_does_it():
    told = explain(step("[(R' D' R D)2, U]", Kind.TWIST))
    actions = {journey.action for journey in told.journeys}
    assert actions == {"at UFR (C) twists anticlockwise", "at UBR (B) twists clockwise"}
    assert "overlap only at UFR. A turns one piece" in told.why


def test_a_wide_overlap_is_explained_by_what_cancels():
    told = explain(step("[D' R' U' L', B2]", Kind.EDGES))
    assert "overlap in 8 places" in told.why
    assert "all but 3 pieces" in told.why


def test_a_flip():
    told = explain(step("[R' E' R2 E2 R', U]", Kind.FLIP))
    assert told.lines()[:2] == ["The edge at UR (B) flips.", "The edge at UB (A) flips."]


def test_parity_swaps_two_corners_and_two_edges():
    told = explain(step(f"[U: {T_PERMUTATION}]", Kind.PARITY))
    swapped = {frozenset(map(sticker_name, arrow)) for arrow in told.arrows}
    assert swapped == {frozenset({"UB", "UF"}), frozenset({"UBR", "UBL"})}
    assert list(told.parts) == ["setup", "algorithm", "undo setup"]
    assert "even permutation" in told.why


def test_plain_turns_light_nothing_and_only_an_opening_gives_a_reason():
    turns = step("R U", Kind.TURNS)
    opening, _ = explain_plan(solving(turns, step("[R' D R, U]")))
    assert (opening.stickers, opening.move_parts) == (frozenset(), ((), ()))
    assert opening.why.startswith("Plain turns move many pieces")
    odd, _ = explain_plan(solving(step("R", Kind.TURNS), step("[R' D R, U]")))
    assert "odd permutation" in odd.why
    assert [told.lines() for told in explain_plan(solving(turns))] == [[]]


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ("[R: [R D R', U]]", "setup+A,A,A,B,undo A,undo A,undo A,undo B,undo setup"),
        ("[R': [R D R', U]]", "A,A,B,undo A,undo A,undo A,undo B,undo setup"),
        ("[U D: [U, M]]", "setup+A,setup,B,undo A,undo B,undo setup,undo setup"),
    ],
)
def test_moves_that_merge_belong_to_both_parts(text, owners):
    assert ",".join(map("+".join, explain(step(text)).move_parts)) == owners


@given(strategies.algs)
def test_the_parts_make_up_any_algorithm(alg):
    parts = parts_of(alg)
    assert sum(parts.values(), ()) == alg.expand()
    for move, owners in zip(alg.moves, parts_by_move(parts), strict=True):
        assert all(move.letter in {made.letter for made in parts[owner]} for owner in owners)


@given(strategies.frames, strategies.cubes)
def test_the_light_travels_with_the_pieces(frame, cube):
    plan = Plan(cube, (step("[M2 U: [M, U2]]", Kind.EDGES),), frame)
    guide = Guide.start(plan)
    told = explain_current(guide)
    assert highlight(guide) == (told.stickers, told.arrows)

    def colours(guide):
        picture, (lit, arrows) = guide.cube.picture(guide.frame), highlight(guide)
        return sorted(picture[p] for p in lit), [(picture[a], picture[b]) for a, b in arrows]

    at_first = colours(guide)
    for turn in frame.follow(plan.moves)[0]:
        for quarter in turn.quarters():
            assert colours(guide) == at_first
            guide = guide.turned(quarter)
    assert highlight(guide) == (frozenset(), ())


def test_colours_follow_the_way_the_cube_is_held():
    told = explain(step("[R' D R, U]"), Frame("D", "F"), cube=Cube.of(""))
    (journey,) = (each for each in told.journeys if each.source == sticker_named("UFR"))
    assert str(journey).startswith("The yellow-green-orange corner at UFR (C) goes to")
    assert not journey.solves


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        ("R'", "Turn the red face anticlockwise."),
        ("u2", "Turn the white face and its slice half way round."),
        ("M", "Turn the middle slice clockwise, seen from orange."),
        ("y F", "Hold white up, red front, then turn the red face clockwise."),
        ("", ""),
    ],
)
def test_the_next_move_in_words(shown, words):
    assert instruction(Guide.start(solving(step(shown, Kind.TURNS)))) == words
