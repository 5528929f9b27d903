import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from smartcube.algs.letters import SPEFFZ
from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.alg import motion
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.words import place_words
from smartcube.solver.explain import (
    Part,
    explain,
    explain_current,
    explain_plan,
    highlight,
    parts_by_move,
    parts_of,
    place_in_memo,
)
from smartcube.solver.guide import Guide
from smartcube.solver.plan import BlindMethod, Hands, Kind, Options, Plan, Step, Style
from smartcube.solver.planner import plan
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
        "The yellow-green-orange corner goes from top back right to bottom front left, "
        "which solves it.",
        "The white-green-red corner goes from bottom front left to top front right, "
        "which solves it.",
        "The white-blue-red corner goes from top front right to top back right, which solves it.",
        "In order: insertion (R' D R), interchange (U), undo insertion (R' D' R), "
        "undo interchange (U').",
        "The insertion and the interchange overlap only at top front right. "
        "Three pieces pass through that place, and so they cycle. "
        "Any other piece meets at most one of the two, whose undoing puts it back.",
    ]


def test_the_ua_permutation_moves_the_edges_that_it_is_known_to():
    told = explain(step("[M2 U: [M, U2]]", Kind.EDGES))
    arrows = {(sticker_name(tail), sticker_name(head)) for tail, head in told.arrows}
    assert arrows == {("UF", "UR"), ("UR", "UL"), ("UL", "UF")}
    assert {sticker_name(place) for place in told.stickers} == {"UF", "FU", "UR", "RU", "UL", "LU"}
    assert "overlap in 2 places (top back, top front)" in told.why


def test_a_letter_pair_is_told_from_the_buffer_in_its_own_letters():
    told = explain(step("[M', U2]", Kind.EDGES, "ua"), letters="abcdefghijklmnopqrstuvwx")
    assert told.title == "Cycle three edges: ua"
    assert [journey.action for journey in told.journeys] == [
        "goes from UF (c) to DF (u)",
        "goes from DF (u) to UB (a)",
        "goes from UB (a) to UF (c)",
    ]


def test_a_twist_names_each_direction_and_the_part_that_does_it():
    told = explain(step("[(R' D' R D)2, U]", Kind.TWIST), letters=SPEFFZ)
    actions = {journey.action for journey in told.journeys}
    assert actions == {"at UFR (C) twists anticlockwise", "at UBR (B) twists clockwise"}
    assert "overlap only at top front right. The insertion turns one piece" in told.why
    assert "The insertion turns one piece" in explain(step("[U, (R' D' R D)2]", Kind.TWIST)).why


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("[R U R', D]", "insertion", "interchange"),
        ("[D, R U R']", "interchange", "insertion"),
        ("[M', U2]", "insertion", "interchange"),
    ],
)
def test_the_shorter_part_is_the_interchange_wherever_it_comes(text, first, second):
    assert list(parts_of(parse(text))) == [first, second, f"undo {first}", f"undo {second}"]


def test_a_wide_overlap_is_explained_by_what_cancels():
    told = explain(step("[D' R' U' L', B2]", Kind.EDGES))
    assert "overlap in 8 places" in told.why
    assert (
        "undoing the insertion does just what the interchange alone does to all but 3" in told.why
    )
    inverse = explain(step("[B2, D' R' U' L']", Kind.EDGES))
    assert "undoing the interchange does just what the insertion alone does" in inverse.why


def test_a_flip():
    told = explain(step("[R' E' R2 E2 R', U]", Kind.FLIP))
    assert told.lines()[:2] == ["The edge at top right flips.", "The edge at top back flips."]


def test_parity_swaps_two_corners_and_two_edges():
    told = explain(step(f"[U: {T_PERMUTATION}]", Kind.PARITY))
    swapped = {frozenset(map(sticker_name, arrow)) for arrow in told.arrows}
    assert swapped == {frozenset({"UB", "UF"}), frozenset({"UBR", "UBL"})}
    assert list(told.parts) == ["setup", "algorithm", "undo setup"]
    assert "No number of 3-cycles" in told.why


def test_plain_turns_light_nothing_and_only_an_opening_gives_a_reason():
    turns = step("R U", Kind.TURNS)
    opening, _ = explain_plan(solving(turns, step("[R' D R, U]")))
    assert (opening.stickers, opening.move_parts) == (frozenset(), ((), ()))
    assert opening.why.startswith("Plain turns move many pieces")
    odd, _ = explain_plan(solving(step("R", Kind.TURNS), step("[R' D R, U]")))
    assert "two corners swapped" in odd.why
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
    named = owners.replace("A", "insertion").replace("B", "interchange")
    assert ",".join(map("+".join, explain(step(text)).move_parts)) == named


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
    assert str(journey).startswith("The yellow-green-orange corner goes from top front right")
    assert not journey.solves


@pytest.mark.parametrize("text", ["[U/M']", "[M: [U/M']]", "[r U r', E2']", "[R2' U: [S, R2']]"])
def test_the_forms_in_peoples_sheets_are_explained(text):
    (told,) = explain_plan(solving(step(text, Kind.EDGES)))
    assert len(told.move_parts) == len(parse(text).moves)
    assert "overlap" in told.why


def test_edges_may_have_letters_of_their_own():
    options = Options(edge_letters=SPEFFZ.lower())
    plan = replace(solving(step("[M', U2]", Kind.EDGES), step("[R' D R, U]")), memo="ua")
    edges, corners = (" ".join(told.lines()) for told in explain_plan(plan, options.scheme))
    assert "UF (c)" in edges
    assert "UFR (C)" in corners


def test_only_a_3_style_plan_is_told_in_letters():
    plan = solving(step("[M', U2]", Kind.EDGES))
    assert "(C)" not in " ".join(explain_current(Guide.start(plan)).lines())
    assert "UF (C)" in " ".join(explain_current(Guide.start(replace(plan, memo="UA"))).lines())


@given(strategies.frames, strategies.cubes)
def test_a_piece_has_one_name_however_it_lies(frame, cube):
    for journey in explain(step("[R' D R, U]"), frame, cube=cube).journeys:
        assert re.match("The (white|yellow)-(green|blue)-(red|orange) corner", str(journey))


def test_a_step_says_what_it_is_for_or_gives_its_own_reason():
    plain = step("[R' D R, U]")
    assert explain(plain).purpose.startswith("Three corners trade places")
    assert explain(replace(plain, reason="It is in the way.")).purpose == "It is in the way."


def test_a_commutator_of_pairs_names_its_overlap_and_all_six_pieces():
    (told,) = explain_plan(solving(step("[R F' R', U]", Kind.PAIRS)))
    assert "overlap only at the top front left corner and the top front edge." in told.why
    assert sorted(len(journey.centres) for journey in told.journeys) == [2, 2, 2, 3, 3, 3]
    assert all(journey.solves for journey in told.journeys)


@pytest.mark.parametrize("hands", Hands)
def test_the_overlap_that_is_named_is_true_whether_or_not_its_pieces_are_neighbours(hands):
    rng, are_neighbours = Random(0), set()
    for _ in range(40):
        for told in explain_plan(plan(Cube.random(rng), Options(Style.PAIRS, hands=hands))):
            if len(told.journeys) == 6:
                a, b = (motion(told.parts[part]) for part in (Part.INSERTION, Part.INTERCHANGE))
                corner, edge = (
                    place_words(*set(kind.moved_by(a)) & set(kind.moved_by(b)))
                    for kind in (CORNERS, EDGES)
                )
                assert f"at the {corner} corner and the {edge} edge." in told.why
                are_neighbours.add(set(edge.split()) <= set(corner.split()))
    assert are_neighbours == {True, False}


def test_an_interchange_keeps_its_move_when_the_insertion_ends_on_its_axis():
    owners = parts_by_move(parts_of(parse("[F L' U' L, L']")))
    assert [part for (part,) in owners] == [
        *["insertion"] * 3,
        "interchange",
        *["undo insertion"] * 3,
        "undo interchange",
    ]


def test_the_move_of_a_pairs_insertion_that_cancels_is_named():
    why = explain(step("[F L' U' L, L']", Kind.PAIRS)).why
    assert why.endswith("The insertion's last L cancels, so you skip it.")


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"corners_first": True, "floating_edges": "UB UR UL", "parity_swap": "UF UR"},
        {"edge_method": BlindMethod.M2, "corners_first": True},
        {"corner_method": BlindMethod.OLD_POCHMANN, "corner_buffer": "UBL"},
        {
            "edge_method": BlindMethod.M2,
            "corner_method": BlindMethod.OLD_POCHMANN,
            "corner_buffer": "UBL",
        },
    ],
)
def test_each_letter_of_a_memo_is_that_of_one_step(choices):
    for seed in range(6):
        made = plan(Cube.random(Random(seed)), Options(style=Style.THREE_STYLE, **choices))
        marked = []
        for at, each in enumerate(made.steps):
            places = [place for word in place_in_memo(made, at) for place in word]
            assert sorted(made.memo[place] for place in places) == sorted(each.label)
            marked += places
        assert len(set(marked)) == len(marked)
