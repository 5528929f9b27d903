import json
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gui.navigation import Page
from gui.settings import Settings, SettingsStore, shown_settings
from gui.theme import colours
from gui.widgets.forms import Chooser
from smartcube.algs.letters import SCHEMES, SPEFFZ
from smartcube.cube import Frame
from smartcube.cube.geometry import sticker_named
from smartcube.solver.explain import STYLES
from smartcube.solver.plan import Style
from tests.tour.entering import paste
from tests.tour.settings import pick, type_letter

KANA = "あいうえおかきくけこさしすせそたちつてとなにぬね"
# As ca7a3c5 writes it.
VERSION_1 = Path(__file__).with_name("settings-1.ini").read_text("utf-8")


@pytest.fixture
def file(home, qapp):
    home.mkdir()
    return home / "settings.ini"


def stored(file):
    return json.loads(QSettings(str(file), QSettings.Format.IniFormat).value("choices"))


def store(file, **table):
    ini = QSettings(str(file), QSettings.Format.IniFormat)
    ini.setValue("choices", json.dumps(table))
    ini.sync()


def test_version_1_migrates_whole(file):
    file.write_text(VERSION_1, encoding="utf-8")
    SettingsStore().choose(sounds=False)
    current = SettingsStore().current
    options = current.options_for(Page.SOLVE)
    assert (options.style, options.slices, options.frame) == ("pure", False, Frame("D", "R"))
    assert (options.corner_buffer, options.edge_buffer, options.letters[0]) == ("UBL", "DF", "a")
    assert (current.guidance, current.scrambles, current.inspection) == ("hint", True, False)
    assert (current.theme, current.colour_blind, current.follows_gyro) == ("dark", True, False)
    assert (current.recent, current.geometry) == (("/a.jsonl",), b"\x01\xd9\xd0\xcb")
    assert (current.sounds, stored(file)["version"]) == (False, 3)


@pytest.mark.parametrize(
    ("old", "new"),
    [("pure", "fancy"), ("UBL", "UUU"), ("hint", "loud"), (r"\"D\"", r"\"Q\""), ("true", "[]")],
)
def test_an_unknown_value_costs_that_value_only(file, old, new):
    file.write_text(VERSION_1.replace(old, new), encoding="utf-8")
    settings = SettingsStore()
    options = settings.current.options_for(Page.SOLVE)
    assert (settings.current.theme, options.edge_buffer, options.slices) == ("dark", "DF", False)
    settings.choose(theme="light")
    assert new.replace("\\", "") in json.dumps(stored(file))


def test_a_newer_file_is_read_but_never_overwritten(file):
    text = '[General]\nchoices="{\\"version\\":4,\\"theme\\":\\"dark\\",\\"hologram\\":true}"\n'
    file.write_text(text, encoding="utf-8")
    settings = SettingsStore()
    settings.choose(colour_blind=True)
    assert (settings.current.theme, settings.current.colour_blind) == ("dark", True)
    assert file.read_text(encoding="utf-8") == text


def test_the_released_data_folder_keeps_its_settings(unpack_release, file):
    unpack_release("ca7a3c5", file.parent)
    current = SettingsStore().current
    assert (current.style, current.frame) == ("3style", Frame("D", "F"))
    assert (current.page, current.inspection) == (Page.TIMER, True)


@pytest.mark.parametrize(
    ("person", "guidance", "page", "is_blindfold"),
    [
        ("newcomer", "on", Page.SOLVE, False),
        ("newcomer", "off", Page.SOLVE, False),
        ("speedsolver", "off", Page.TIMER, False),
        ("blindfold", "on", Page.TIMER, True),
        (None, "off", Page.TIMER, False),
        (None, "hint", Page.SOLVE, False),
    ],
)
def test_version_2_opens_on_the_page_of_its_person(file, person, guidance, page, is_blindfold):
    store(file, version=2, person=person, guidance=guidance)
    SettingsStore().choose(sounds=False)
    current = SettingsStore().current
    assert (current.page, current.is_blindfold) == (page, is_blindfold)
    assert current.guidance == ("hint" if guidance == "hint" else "on")
    assert (current.slices, current.inspection, current.shows_clock) == (True, False, True)
    assert stored(file)["version"] == 3 and "person" not in stored(file)


def test_a_person_is_taken_to_their_page_only_once(user, home):
    user.close()
    store(home / "settings.ini", version=2, person="speedsolver", guidance="off")
    user.restart()
    assert user.window.rail.buttons[Page.TIMER].isChecked()
    user.go("Settings")
    user.restart()
    assert user.app.page is Page.SETTINGS


def test_the_page_works_over_a_newer_file_and_leaves_it_alone(user, home):
    user.close()
    store(file := home / "settings.ini", version=4, zoom=1.05, corner_buffer="urf", hologram=True)
    before = file.read_bytes()
    user.restart()
    user.go("Settings")
    user.click("Sounds")
    assert user.sees("A newer smartcube") and not user.app.settings.current.sounds
    assert user.page.controls["corner_buffer"].placeholderText() == "urf"
    user.close()
    assert file.read_bytes() == before


@pytest.fixture
def page(user):
    user.go("Settings")
    return user.page


def test_every_declared_setting_has_a_control_that_applies_at_once(user, page):
    for name, shown in shown_settings().items():
        if name == "letters":
            continue
        if shown.only_with:
            user.app.settings.choose(**dict([shown.only_with]))
        control, before = page.controls[name], getattr(user.app.settings.current, name)
        wanted = next(each for each in shown.choices or (True, False) if each != before)
        if isinstance(control, QLineEdit):
            wanted = {"floating_edges": "UB UR", "floating_corners": "UFL UBR"}[name]
            QTest.keyClicks(control, wanted.lower().replace(" ", ", "))
            QTest.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, Chooser):
            pick(user, control, shown.choices[wanted])
        else:
            user.click(shown.choices[wanted] if shown.choices else shown.title, control.parent())
        assert getattr(SettingsStore().current, name) == wanted, name
    assert colours().colour_blind


def test_a_method_hides_what_it_has_no_use_for_and_brings_its_own_buffer(user, page):
    user.click("M2", page.controls["edge_method"])
    user.click("Old Pochmann", page.controls["corner_method"])
    user.click("LUB", page.controls["pochmann_buffer"])
    hidden = {name for name, control in page.controls.items() if not control.isVisible()}
    assert hidden == {
        "edge_buffer",
        "floating_edges",
        "corner_buffer",
        "floating_corners",
        "parity_swap",
    }
    buffers = SettingsStore().current.options_for(Page.TIMER).buffers
    assert buffers == (sticker_named("DF"), sticker_named("LUB"))


def test_a_floating_buffer_that_is_none_is_named_and_leaving_the_page_keeps_good_ones(user, page):
    field = page.controls["floating_edges"]
    field.setFocus()
    QTest.keyClicks(field, "UB UFR")
    assert not user.sees("There is no edge")
    user.press("Return")
    assert user.sees("There is no edge 'UFR'.") and field.text() == "UB UFR"
    assert SettingsStore().current.floating_edges == ""
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    user.go("Timer")
    assert SettingsStore().current.floating_edges == "UB UF"


def test_three_styles_are_offered_each_with_what_it_is_for(user, page):
    offered = [style for style in Style if user.sees(STYLES[style].purpose)]
    assert offered == [Style.THREE_STYLE, Style.LEARN, Style.PAIRS]


def test_a_change_made_elsewhere_is_shown_even_if_it_is_not_offered(user, page):
    for style in Style:
        user.app.settings.choose(style=style)
        assert page.controls["style"].buttons[style].isChecked()
        assert user.sees(STYLES[style].purpose)
    user.press("Ctrl++")
    assert page.controls["zoom"].currentText() == "110%"


def test_scrolling_over_a_chooser_chooses_nothing(user, page):
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *plain, False)
    QApplication.sendEvent(page.controls["hands"], wheel)
    assert user.app.settings.current.hands is None


def test_tab_takes_each_group_in_order_and_the_corners_before_the_edges(user, page):
    page.controls["style"].buttons[Style.PAIRS].setFocus()
    stops = []
    while page.isAncestorOf(focused := QApplication.focusWidget()):
        stops.append(focused)
        user.press("Tab")
    fields = list(page.letters.fields.values())
    assert stops[stops.index(page.letters.scheme) :][:49] == [page.letters.scheme, *fields]
    shown = [control for control in page.controls.values() if control.isVisible()]
    assert all({it, *it.findChildren(QWidget)} & set(stops) for it in shown)


def letter_at(user, sticker):
    return user.app.settings.current.options_for(Page.TRAIN).letter_of(sticker_named(sticker))


def test_a_typed_letter_replaces_the_old_one(user, page):
    type_letter(user, "UR", "Y")
    assert (letter_at(user, "UR"), letter_at(user, "UBR")) == ("Y", "B")
    user.wait(QApplication.focusWidget().hasSelectedText)
    QTest.keyClicks(QApplication.focusWidget(), "Z")
    user.press("Tab")
    QTest.keyClicks(QApplication.focusWidget(), "Y")
    assert (letter_at(user, "UR"), letter_at(user, "UF")) == ("Z", "Y")
    assert page.letters.scheme.currentText() == "My own"


def test_a_letter_used_twice_is_refused_by_its_stickers_until_it_is_mended(user, page):
    type_letter(user, "UR", "A")
    user.click("Sounds")
    assert user.sees("UB and UR both have A.") and letter_at(user, "UR") == "B"
    type_letter(user, "UB", "Sz")
    assert (letter_at(user, "UR"), letter_at(user, "UB")) == ("A", "Sz")
    assert not user.sees("both have")
    type_letter(user, "UB", "much-too-long")
    assert user.sees("which is not a letter")
    type_letter(user, "UB", "")
    user.press("Backspace")
    assert user.sees("UB has no letter.")


def test_pasted_letters_fill_one_kind_and_outlast_a_look_at_speffz(user, page):
    pick(user, page.letters.scheme, "Chichu")
    type_letter(user, "UBL", "")
    paste(user, KANA)
    own = user.app.settings.current.options_for(Page.TRAIN)
    assert (own.letters, own.edge_letters) == (KANA, SCHEMES["Chichu"][1])
    pick(user, page.letters.scheme, "Speffz")
    assert (SettingsStore().current.letters, SettingsStore().current.edge_letters) == (SPEFFZ, "")
    user.restart()
    pick(user, user.page.letters.scheme, "My own")
    assert user.app.settings.current.options_for(Page.TRAIN) == own


def test_the_style_that_version_2s_coach_left_behind_is_not_the_guides(file):
    store(file, version=2, style="learn", guidance="hint")
    current = SettingsStore().current
    assert (current.style, current.guidance) == (Settings().style, "on")


@pytest.mark.parametrize(("stored", "style"), [("guided", "pairs"), ("stages", "stages")])
def test_version_2s_shortest_style_is_still_the_shortest_and_any_other_stays(file, stored, style):
    store(file, version=2, style=stored)
    assert SettingsStore().current.style is Style(style)


@pytest.mark.parametrize(("slices", "hands"), [(None, "easy"), (False, "easy"), (True, "fewest")])
def test_solve_uses_pairs_that_are_easy_until_slices_are_asked_for(slices, hands):
    options = Settings(slices=slices).options_for(Page.SOLVE)
    assert (options.style, options.hands_in_use, options.slices) == ("pairs", hands, bool(slices))
