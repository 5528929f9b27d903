"""Scenarios that users of smart cubes have reported."""

import pytest

from protocols.operations import Write
from protocols.registry import PROTOCOLS
from smartcube.activities.base import Finished
from smartcube.cube import SOLVED, Cube, Move
from smartcube.session.link import Packet
from smartcube.session.messages import DropCorrection, Match, ResetFirmware
from smartcube.simulation.faults import Fault
from tests.rig import Rig, replayed

every_model = pytest.mark.parametrize("model", PROTOCOLS)
SCRAMBLE = "R U F' D L B' U R' D F L' U'"
SOLUTION = "U L F' D' R U' B L' D' F U' R'"


def deaf(rig):
    """From now on the cube answers no request."""
    rig.radio.perform = lambda effect, now: None


@pytest.mark.parametrize("model", ["gan-gen3", "gan-gen4"])
def test_turns_lost_across_the_counter_wrap_are_recovered(model):
    rig = Rig(model, counter=253)
    rig.turn("R U")
    rig.turn("L' F", Fault.LOSS, ms=50)
    rig.turn("B")
    assert rig.moves == "R U L' F B"
    assert rig.sources == ["reported", "reported", "recovered", "recovered", "reported"]
    assert rig.view.note.text == "2 turns were lost and recovered."


@pytest.mark.parametrize("model", ["gan-gen2", "moyu32", "qiyi", "giiker", "heykube"])
def test_a_gap_that_the_next_packet_closes_is_no_resync(model):
    rig = Rig(model)
    rig.turn("R")
    rig.turn("U", Fault.LOSS)
    rig.turn("F")
    assert (rig.moves, rig.sources[1]) == ("R U F", "recovered")
    assert (rig.report["resyncs"], rig.syncs) == ([], {"synced"})


@pytest.mark.parametrize("model", [m for m in PROTOCOLS if m != "gan-gen1"])
def test_a_snapshot_that_overtakes_its_turn_raises_no_alarm(model):
    rig = Rig(model)
    rig.turn("R")
    late = rig.cube.turn(Move("U"), rig.now)
    for request in rig.session.cube.tracker.host.request_state():
        rig.feed(*(Packet(*packet) for packet in rig.cube.perform(request, rig.now)))
    assert rig.view.cube == Cube.of("R U")
    rig.run(40)
    rig.feed(*(Packet(*packet) for packet in late))
    rig.run(3000)
    assert (rig.moves, rig.sources) == ("R U", ["reported", "reported"])
    assert (rig.report["resyncs"], rig.syncs) == ([], {"synced"})


@pytest.mark.parametrize("model", ["gan-gen2", "gan-gen4", "moyu32", "qiyi", "gocube", "moyu-mhc"])
def test_a_lost_last_turn_still_ends_the_solve(model):
    rig = Rig(model, Cube.of(SCRAMBLE))
    rig.turn(SOLUTION[:-3])
    rig.turn("R'", Fault.LOSS)
    rig.run(rig.cube.protocol.state_poll_ms + 1200)
    (finished,) = rig.emitted(Finished)
    assert finished.solve.estimated
    assert " ".join(turn.move for turn in finished.solve.turns) == SOLUTION
    assert finished.solve.ms == pytest.approx(2200, abs=100)


def test_with_no_answer_it_stays_unsure_and_keeps_the_last_sure_state():
    rig = Rig("gan-gen2")
    deaf(rig)
    rig.turn("R")
    rig.turn("U F D L B U F D L", Fault.LOSS, ms=20)
    rig.turn("B")
    assert (rig.view.sync, rig.view.cube) == ("uncertain", Cube.of("R"))
    assert len(rig.report["resyncs"]) == 1


def test_an_unanswered_history_request_falls_through_to_inference():
    rig = Rig("gan-gen4")  # It sends a snapshot every second, unasked.
    deaf(rig)
    rig.turn("R")
    rig.turn("U F' D D L' B", Fault.LOSS, ms=20)
    rig.turn("R'")
    rig.run(1600)
    assert rig.view.cube == Cube.of(rig.moves) == rig.cube.believed
    assert rig.sources == ["reported", *["inferred"] * 6, "reported"]
    assert "a tie" in rig.view.note.text  # D D, or D' D'.


def test_the_counter_gives_a_gap_its_length_even_if_a_shorter_word_exists():
    rig = Rig("gan-gen4")
    deaf(rig)
    rig.turn("R U U'", Fault.LOSS, ms=20)
    rig.turn("F")
    rig.run(1600)
    assert rig.sources == [*["inferred"] * 3, "reported"]


def test_two_gaps_with_no_history_are_shown_as_gaps():
    rig = Rig("gan-gen4")
    deaf(rig)
    for lost, heard in (("R", "U"), ("F", "D")):
        rig.turn(lost, Fault.LOSS, ms=20)
        rig.turn(heard, ms=20)
    rig.run(1600)
    assert (rig.view.sync, rig.view.cube) == ("synced", Cube.of("R U F D"))
    shown = [str(entry.turn.move) if entry.turn else "?" for entry in rig.view.recent[1:]]
    assert shown == ["?", "U", "?", "D"]


@pytest.mark.parametrize("model", ["gocube", "moyu-mhc"])
def test_arrival_times_place_a_gap_where_it_happened(model):
    # A single U just before the first R would explain the state as well, but there was no time.
    rig = Rig(model)
    rig.turn("F D R")
    rig.turn("R' U R", Fault.LOSS)
    rig.turn("B L")
    rig.run(3000)
    assert rig.view.cube == Cube.of(rig.moves) == rig.cube.believed
    assert rig.moves == "F D R R' U R B L"


@every_model
def test_a_cube_turned_while_it_was_away_is_read_again(model):
    rig = Rig(model)
    rig.turn("R")
    rig.turn("U F D L B' R U F' D L", Fault.DISCONNECTION, ms=50)
    assert rig.view.sync == "uncertain"
    rig.run(5000)
    assert (rig.view.sync, rig.view.cube) == ("synced", rig.cube.believed)
    assert rig.report["resyncs"][0]["cause"] == "the connection was lost"


@every_model
@pytest.mark.parametrize("start", ["", "U"])
def test_the_first_turn_shows(model, start):
    rig = Rig(model, Cube.of(start))
    rig.turn("U'")
    assert (rig.moves, rig.view.cube) == ("U'", Cube.of(f"{start} U'"))


def test_a_link_that_died_silently_is_hung_up():
    rig = Rig("giiker")
    rig.radio.rates = {Fault.LOSS: 1}
    rig.run(5500)
    assert (rig.view.link.phase, rig.view.sync) == ("reconnecting", "uncertain")


def test_a_missed_turn_is_named_and_the_solve_is_mended():
    rig = Rig(state=Cube.of(SCRAMBLE))
    rig.turn("U L F'")
    rig.turn("D'", Fault.MISS)
    rig.turn("R U' B L' D' F U' R'")
    rig.feed(Match(SOLVED.facelets))
    assert "missed the turn D' after F', 8 turns ago" in rig.view.note.text
    (finished,) = rig.emitted(Finished)
    assert " ".join(turn.move for turn in finished.solve.turns) == SOLUTION
    rig.turn("R")
    rig.run(4000)
    assert (rig.view.cube, rig.report["resyncs"]) == (Cube.of("R"), [])
    assert replayed(rig.inputs) == rig.report


def test_two_neighbours_in_the_wrong_order_are_named():
    rig = Rig()
    rig.turn("R F U D L")
    rig.feed(Match(Cube.of("R U F D L").facelets))
    assert "sent F U where you turned U F, 2 turns ago" in rig.view.note.text
    assert rig.moves == "R U F D L"


@every_model
def test_a_correction_holds_through_later_turns_and_snapshots(model):
    rig, reassembled = Rig(model), Cube.of(SCRAMBLE)
    rig.turn("R")
    rig.feed(Match(reassembled.facelets))
    rig.turn("U F")
    rig.run(6000)
    assert (rig.view.cube, rig.report["resyncs"]) == (reassembled * Cube.of("U F"), [])


def test_a_correction_is_questioned_when_the_firmware_says_solved():
    rig = Rig(state=Cube.of("R"))
    rig.feed(Match(SOLVED.facelets))
    assert not rig.view.correction_looks_stale
    rig.cube.firmware.facelets = SOLVED.facelets  # Another app has reset it.
    rig.run(4000)
    assert rig.view.correction_looks_stale
    rig.feed(DropCorrection())
    assert (rig.view.cube, rig.view.is_corrected) == (SOLVED, False)


@every_model
def test_only_the_reset_action_changes_the_firmware(model):
    rig = Rig(model, Cube.of(SCRAMBLE))
    rig.feed(Match(SOLVED.facelets))
    rig.run(6000)
    assert rig.cube.believed == Cube.of(SCRAMBLE)
    rig.feed(ResetFirmware())
    rig.run(500)
    rig.turn("R")
    assert rig.cube.believed == rig.view.cube == Cube.of("R")
    assert (rig.view.sync, rig.view.is_corrected, rig.emitted(Finished)) == ("synced", False, [])


def test_an_idle_cube_is_polled_and_a_busy_one_is_not():
    rig = Rig()
    rig.effects.clear()
    rig.turn("(R U)15")
    assert rig.emitted(Write) == []
    rig.run(6200)
    assert len(rig.emitted(Write)) == 4


@every_model
def test_a_reset_that_never_arrives_keeps_the_correction(model):
    rig = Rig(model, Cube.of(SCRAMBLE))
    rig.feed(Match(SOLVED.facelets))
    rig.session.handle(ResetFirmware(), rig.now)  # Its effects are not carried out.
    rig.run(7000)
    assert (rig.view.cube, rig.view.sync, rig.view.is_corrected) == (SOLVED, "synced", True)
    assert "did not take the reset" in rig.view.note.text


@pytest.mark.parametrize("model", ["gocube", "moyu-mhc"])
@pytest.mark.parametrize("order", [[0, 2, 3, 1], [0, 1, 2, 1, 3], [0, 1, 2, 3, 0]])
def test_a_late_or_repeated_turn_with_no_counter_invents_nothing(model, order):
    rig = Rig(model)
    packets = [rig.cube.turn(Move(face), rig.now + at) for at, face in enumerate("RUFD")]
    for at in order:
        rig.feed(*(Packet(*packet) for packet in packets[at]))
    rig.run(3500)
    assert (rig.moves, rig.report["resyncs"], rig.view.sync) == ("R U F D", [], "synced")


def test_turns_that_undo_themselves_while_the_cube_is_away_are_still_a_gap():
    rig = Rig("moyu32")
    rig.turn("(R U R' U')6", Fault.DISCONNECTION, ms=20)
    rig.run(5000)
    assert (len(rig.report["resyncs"]), rig.view.cube) == (1, SOLVED)


def test_a_counter_that_has_gone_almost_right_round_is_not_taken_for_a_late_packet():
    rig = Rig("moyu32")
    rig.turn("(R U)115", Fault.LOSS, ms=6)
    rig.turn("F D")
    assert rig.view.cube == rig.cube.believed
