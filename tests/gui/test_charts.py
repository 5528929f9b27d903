import pytest
from PySide6.QtCore import QPoint, Qt

from gui.theme import apply_theme, colours
from gui.widgets.charts import Block, Chart, Curve, Dot, Plot, round_numbers

DOTS = [Dot(1, 2, "first"), Dot(5, 8, "second"), Dot(9, 99, "beyond the top")]


@pytest.fixture
def chart(qtbot):
    apply_theme("light")
    made = Chart("Times")
    qtbot.addWidget(made)
    made.resize(500, 300)
    made.show_plot(Plot("Seconds", (0, 10), (0, 10), DOTS, [Curve("ao5", [(0, 5), (10, 5)])]))
    yield made
    apply_theme("light")


@pytest.mark.parametrize(
    ("low", "high", "least_step", "texts"),
    [
        (11.2, 20.4, 0, ["12", "14", "16", "18", "20"]),
        (0.05, 0.45, 0, ["0.1", "0.2", "0.3", "0.4"]),
        (0, 2, 1, ["0", "1", "2"]),
        (0, 20_000, 1, ["0", "5,000", "10,000", "15,000", "20,000"]),
        (7, 7, 1, ["7"]),
    ],
)
def test_an_axis_has_round_numbers(low, high, least_step, texts):
    assert [text for _, text in round_numbers(low, high, 5, least_step)] == texts


def test_a_click_chooses_the_nearest_dot_within_reach(qtbot, chart):
    chosen = []
    chart.chosen.connect(chosen.append)
    for x, y in (5, 8), (5, 1), (9, 10):
        at = chart.pixel(x, y).toPoint() + QPoint(4, 3)
        qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=at)
    assert chosen == [1, 2]


def test_the_arrows_go_from_dot_to_dot_and_enter_chooses(qtbot, chart):
    for _ in range(5):
        qtbot.keyClick(chart, Qt.Key.Key_Left)
    qtbot.keyClick(chart, Qt.Key.Key_Right)
    with qtbot.waitSignal(chart.chosen) as chosen:
        qtbot.keyClick(chart, Qt.Key.Key_Return)
    assert (chosen.args, chart.accessibleDescription()) == ([1], "second")


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_a_chart_follows_the_theme(chart, mode):
    apply_theme(mode)
    assert chart.grab().toImage().pixelColor(chart.pixel(3, 5).toPoint()) == colours().primary


@pytest.mark.parametrize("size", [1, 400])
def test_nothing_to_draw_and_no_room_do_no_harm(chart, size):
    chart.resize(size, size)
    flat = Plot("", (1, 1), (3, 3), DOTS, [Curve("", [])], [Block(0, 0, 0, 0, colours().text)])
    for plot in Plot(), flat:
        chart.show_plot(plot)
        assert not chart.grab().isNull()
