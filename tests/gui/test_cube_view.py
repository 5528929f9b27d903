import math
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gui.application import app_icon
from gui.cube.arrows import turn_paths
from gui.cube.geometry import MIDDLES, OUTWARDS, PIECES, Camera, rotation
from gui.cube.hints import mirrored_places, sticker_spots
from gui.cube.mouse import Viewpoint, dragged_turn
from gui.cube.painting import Fill, paint_cube
from gui.theme import apply_theme, colours
from gui.widgets.net import NetView
from gui.widgets.stage import Stage
from protocols.events import Orientation
from smartcube.cube import SOLVED, Cube, Frame, Move, parse
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.marks import Marks

SCRAMBLED = Cube.random(Random(4))
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(qtbot):
    view = Stage()
    qtbot.addWidget(view)
    view.resize(400, 400)
    view.set_state(SOLVED)
    view.show()
    return view


def spot(view, name):
    return QPoint(*map(round, view.camera.project(MIDDLES[sticker_named(name)])))


def letter_of(colour):
    def distance(face):
        return math.dist(colour.getRgb(), colours().stickers[face].getRgb())

    return min("URFDLB", key=distance)


def drag(qtbot, view, start, end):
    qtbot.mousePress(view, LEFT, pos=start)
    qtbot.mouseMove(view, (start + end) / 2)
    qtbot.mouseMove(view, end)
    qtbot.mouseRelease(view, LEFT, pos=end)


def test_the_pixels_show_the_cube_as_it_is_held(view):
    frame = Frame("D", "R")
    view.set_state(SCRAMBLED, frame)
    image = view.grab().toImage()
    spots = view.camera.project(MIDDLES[:27]).round().astype(int).tolist()
    seen = "".join(letter_of(image.pixelColor(*at)) for at in spots)
    assert seen == SCRAMBLED.picture(frame)[:27]


def test_no_cube_is_grey(view):
    view.set_state(None)
    assert view.picture is None
    assert view.grab().toImage().pixelColor(spot(view, "F")).saturationF() < 0.25


def test_in_mid_turn_every_sticker_that_a_ray_reaches_is_painted_on_top(qapp):
    rng, checked = Random(2), 0
    fills = [Fill(QColor.fromHsv(6 * place, 255, 255), 1) for place in range(54)]
    for _ in range(40):
        camera = Camera(Viewpoint(rng.uniform(0, 4), rng.uniform(-1, 1)).matrix, (150, 150), 50)
        axis, angles = rng.randrange(3), [rng.choice([0, rng.random()]) for _ in range(3)]
        image = QImage(300, 300, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            paint_cube(painter, camera, fills, axis=axis, angles=angles)
        turns = [rotation(axis, angle) for angle in angles]
        for place in range(54):
            turn = turns[int(PIECES[place, axis]) + 1]
            point = turn @ MIDDLES[place]
            ray = point + np.linspace(0.002, 0.4, 200)[:, None] * (camera.eye - point)
            blocked = any(
                ((abs(local).max(1) < 1.6) & (abs(local[:, axis] - layer) < 0.6)).any()
                for layer, local in zip((-1, 0, 1), (ray @ each for each in turns), strict=True)
                if angles[layer + 1] != angles[int(PIECES[place, axis]) + 1]
            )
            if not blocked and camera.facing(point, turn @ OUTWARDS[place]) > 0.2:
                pixel = image.pixelColor(*camera.project(point).astype(int).tolist())
                assert abs(math.remainder(pixel.hue() - 6 * place, 360)) <= 2
                checked += 1
    assert checked > 400


def test_turns_animate_and_then_the_timer_stops(view, qtbot):
    view.show_turns(parse("R U").expand(), Cube.of("R U"), HOME)
    assert any(view.pose.angles)
    qtbot.waitUntil(lambda: not view.is_animating)
    assert view.picture == Cube.of("R U").facelets
    view.show_turns([], Cube.of("R U"), HOME)
    assert not view.is_animating


def test_play_finishes(view, qtbot):
    with qtbot.waitSignal(view.finished):
        view.play(SOLVED, parse("r M2 y U").expand(), ms_per_move=5)
    assert view.picture == Cube.of("r M2 y U").picture(HOME.follow(parse("r M2 y").expand())[1])


def test_a_new_state_drops_the_moves_that_have_not_finished(view, qtbot):
    with qtbot.assertNotEmitted(view.finished):
        view.play(Cube.of("R"), parse("U F").expand(), ms_per_move=60_000)
        view.set_state(Cube.of("R"))
        qtbot.waitUntil(lambda: not view.is_animating)
    assert view.picture == Cube.of("R").facelets


def test_a_highlight_rings_its_stickers_and_changes_no_colour(view):
    def middle_and_ring(name):
        at = MIDDLES[sticker_named(name)]
        spots = view.camera.project(np.array([at, np.add(at, (0.31, 0, 0))])).astype(int).tolist()
        return [view.grab().toImage().pixelColor(*each) for each in spots]

    marked, other = map(middle_and_ring, ("UFR", "UFL"))
    view.mark(Marks(ringed=frozenset({sticker_named("UFR")})))
    assert middle_and_ring("UFL") == other
    middle, ring = middle_and_ring("UFR")
    assert middle == marked[0]
    assert ring.value() < 100 < marked[1].value()


def test_one_kind_of_arrow_shows_at_a_time(view):
    plain = view.grab().toImage()
    view.mark(Marks(arrows=((8, 20),)))
    assert view.grab().toImage() != plain
    view.mark(Marks(arrows=((8, 20),), turn=Move("R")))
    with_both = view.grab().toImage()
    view.mark(Marks(turn=Move("R")))
    assert view.grab().toImage() == with_both


def test_only_a_hidden_side_with_a_mark_on_it_is_mirrored(view):
    def mirrored(*names):
        marks = Marks(numbered=tuple(map(sticker_named, names)))
        return {SOLVED.facelets[place] for place in mirrored_places(view.camera, marks)}

    assert mirrored() == mirrored("UFR", "RU") == set()
    assert mirrored("UFR", "DF", "LU") == {"D", "L"}


def test_a_click_names_its_sticker_and_what_does_not_matter_is_grey(view, qtbot):
    with qtbot.waitSignal(view.sticker_clicked) as clicked:
        qtbot.mouseClick(view, LEFT, pos=spot(view, "FUR"))
    assert clicked.args == [sticker_named("FUR")]
    view.mark(Marks(coloured=frozenset(clicked.args)))
    image = view.grab().toImage()
    assert letter_of(image.pixelColor(spot(view, "FUR"))) == "F"
    assert image.pixelColor(spot(view, "FUL")).saturationF() < 0.25


def test_every_hidden_sticker_has_a_hint_in_plain_view(view):
    view.set_state(SCRAMBLED)
    view.mark(Marks(ringed=frozenset(range(54))))
    image = view.grab().toImage()
    spots = sticker_spots(view.camera).round().astype(int).tolist()
    assert "".join(letter_of(image.pixelColor(*at)) for at in spots) == SCRAMBLED.facelets


def test_no_arrow_can_end_on_a_hint_that_the_cube_covers():
    spots = sticker_spots(Camera(Viewpoint(0, 0).matrix, (0, 0), 50))
    assert np.isnan(spots[sticker_named("B")]).all()
    assert not np.isnan(spots[sticker_named("F")]).any()


def test_the_colour_blind_setting_puts_letters_on_the_stickers(view):
    def has_ink():
        image = view.grab(QRect(spot(view, "U") - QPoint(6, 4), QSize(12, 8))).toImage()
        return any(image.pixelColor(x, y).value() < 100 for x in range(12) for y in range(8))

    apply_theme("light", colour_blind=True)
    lettered = has_ink()
    apply_theme("light")
    assert lettered
    assert not has_ink()


@pytest.mark.parametrize("letter", "URFDLBMES")
@pytest.mark.parametrize("amount", [1, 3])
def test_dragging_along_an_arrow_makes_its_move(view, letter, amount):
    move = Move(letter, amount)
    (path,) = turn_paths(view.camera, move)
    assert np.linalg.norm(path[-1] - path[0]) > 2 * view.camera.scale
    for at in (3, len(path) - 6):
        way = path[at + 1] - path[at]
        place = view.camera.sticker_at(*path[at])
        assert dragged_turn(view.camera, place, *(50 * way / np.linalg.norm(way))) == move


def test_a_half_turn_has_its_own_arrow(view):
    pictures = []
    for move in (None, Move("B"), Move("B", 2)):
        view.mark(Marks(turn=move))
        assert view.grab().toImage() not in pictures
        pictures.append(view.grab().toImage())


@pytest.mark.parametrize(
    ("start", "end", "move"),
    [("FDR", "FUR", "R"), ("FU", "FD", "M"), ("FUR", "FUL", "U"), ("UBR", "UBL", "B")],
)
def test_dragging_a_sticker_asks_for_one_turn(view, qtbot, start, end, move):
    asked = []
    view.turnable = True
    view.turn_requested.connect(asked.append)
    drag(qtbot, view, spot(view, start), spot(view, end))
    assert asked == [parse(move)]


@pytest.mark.parametrize(("turnable", "start"), [(True, (5, 5)), (False, (190, 200))])
def test_other_drags_look_round_and_a_double_click_comes_back(view, qtbot, turnable, start):
    view.turnable, before = turnable, spot(view, "F")
    with qtbot.assertNotEmitted(view.turn_requested):
        drag(qtbot, view, QPoint(*start), QPoint(*start) + QPoint(60, 0))
    assert spot(view, "F").x() > before.x() + 10
    qtbot.mouseDClick(view, LEFT, pos=QPoint(5, 5))
    assert spot(view, "F") == before


def test_a_cube_that_wakes_yellow_up_is_drawn_as_it_should_be_held(view):
    as_instructed = view.grab().toImage()
    view.set_orientation(Orientation(0, 0, 0, 1))
    view.set_orientation(Orientation(1, 0, 0, 0))  # The person turns it over, as they were told.
    assert (view.gyro.is_centred, view.is_animating) == (False, False)
    assert view.grab().toImage() == as_instructed
    view.recentre()
    assert view.gyro.is_centred
    assert view.grab().toImage() == as_instructed
    view.set_orientation(None)
    view.set_orientation(Orientation(0, 0, 0, 1))
    assert not view.gyro.is_centred


def test_the_gyro_is_followed_and_recentred(view, qtbot):
    front, half = spot(view, "F"), math.sqrt(0.5)
    view.set_orientation(Orientation(half, 0, 0, half))
    view.recentre()
    assert spot(view, "F") == front
    view.set_orientation(Orientation(half, 0.001, 0, half))
    assert not view.is_animating
    view.set_orientation(Orientation(0.5, 0.5, -0.5, 0.5))  # From there, the rotation y.
    qtbot.waitUntil(lambda: not view.is_animating)
    assert letter_of(view.grab().toImage().pixelColor(front)) == "R"
    # The gyro has felt the rotation, so being told of it as well must not turn the cube twice.
    view.set_state(SOLVED, HOME.after(Move("y")))
    assert letter_of(view.grab().toImage().pixelColor(front)) == "R"
    view.set_state(SOLVED)
    view.recentre()
    assert letter_of(view.grab().toImage().pixelColor(front)) == "F"


def test_the_net_shows_and_reports_every_sticker(qtbot):
    net, clicked = NetView(), []
    qtbot.addWidget(net)
    net.resize(400, 300)
    net.set_facelets(SCRAMBLED.facelets)
    net.sticker_clicked.connect(clicked.append)
    image = net.grab().toImage()
    spots = [net.sticker_rect(at).center().toPoint() for at in range(54)]
    for at in [QPoint(2, 2), *spots]:
        qtbot.mouseClick(net, LEFT, pos=at)
    assert clicked == list(range(54))
    assert "".join(letter_of(image.pixelColor(at)) for at in spots) == SCRAMBLED.facelets


def test_the_icon_is_a_cube_on_nothing(qapp):
    image = app_icon().pixmap(64).toImage()
    assert (image.pixelColor(0, 0).alpha(), image.pixelColor(32, 32).alpha()) == (0, 255)
