from tests.gui.test_window import drop


def titles(user):
    tabs = user.window.tabs
    return [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)]


def test_each_person_sees_their_tabs_and_any_other_on_request(user):
    user.click("A speedsolver")
    assert titles(user) == ["Solve", "Practise", "History"]
    user.click("A blindfold solver")
    assert titles(user) == ["Solve", "Practise", "History", "Algorithms"]
    user.choose("Replay")
    assert (titles(user)[-1], user.window.replay.page.isVisible()) == ("Replay", True)


def test_a_dropped_workbook_goes_to_the_algorithms(user, tmp_path):
    (tmp_path / "mine.xlsx").write_bytes(b"PK")
    drop(user, tmp_path / "mine.xlsx")
    assert user.window.algorithms.page.isVisible()
    user.wait(lambda: user.sees("mine.xlsx"))
