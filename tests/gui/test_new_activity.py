"""A new activity is its module, its panel and one line in a list. Here is one, in a copy."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
ACTIVITY = """
from smartcube.activities.base import Action, Activity, Decision, Leave, Request, Scene

class Tally(Action, frozen=True, tag="tally"):
    pass

class AddOne(Action, frozen=True, tag="add-one"):
    label, key = "Add one", "Ctrl+T"

class AddTen(Action, frozen=True, tag="add-ten"):
    label = "Add ten"

class Added(Decision, frozen=True, tag="added"):
    amount: int

class SlowTen(Request, frozen=True):
    def answer(self, seed, own):
        return Added(10)

class TallyScene(Scene, frozen=True, kw_only=True):
    total: int

class Tallying(Activity):
    name, begun_by = "tally", (Tally,)
    total, wanted = 0, None

    def scene(self, settings):
        return TallyScene(actions=(AddOne, AddTen, Leave), total=self.total)

    def apply(self, decision, cube):
        self.total += decision.amount if isinstance(decision, Added) else 0

    def act(self, action, context):
        self.wanted = SlowTen() if isinstance(action, AddTen) else self.wanted
        return [Added(1)] if isinstance(action, AddOne) else []

    def request(self, context):
        return self.wanted

    def receive(self, answer, context):
        self.wanted = None
        return [answer]
"""
PANEL = """
from gui.panels.base import Panel
from gui.widgets.basics import label

class TallyPanel(Panel):
    def __init__(self, context):
        super().__init__(context)
        self.banner = label()

    def show_view(self, view):
        self.banner.setText(f"Total {view.scene.total}")
"""
USE = """
from gui.navigation import Page
from smartcube.activities.tally import Tally
from smartcube.session.timeline import Timeline
from smartcube.storage.recording import read_inputs
from tests.gui.driving import User

def test_it(qtbot, home):
    user = User()
    user.app.begin(Page.TRAIN, Tally())
    user.wait(lambda: user.sees("Total 0"))
    user.press("Ctrl+T")
    user.choose("Add one")
    user.click("Add ten")
    user.wait(lambda: user.sees("Total 12"))
    user.window.close()
    (recording,) = (home / "recordings").iterdir()
    assert Timeline(read_inputs(recording)).seek(1e9)[1].scene.total == 12
"""


def test_a_new_activity_gets_its_keys_menu_buttons_requests_and_replay(tmp_path):
    for package in ("gui", "smartcube", "protocols"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "tests/gui").mkdir(parents=True)
    for name in ("__init__.py", "conftest.py", "gui/__init__.py", "gui/driving.py"):
        shutil.copy(ROOT / "tests" / name, tmp_path / "tests" / name)
    (tmp_path / "smartcube/activities/tally.py").write_text(ACTIVITY)
    (tmp_path / "gui/panels/tally.py").write_text(PANEL)
    registry = tmp_path / "smartcube/activities/registry.py"
    registry.write_text(registry.read_text().replace('"blindfold",', '"blindfold", "tally",'))
    (tmp_path / "tests/test_tally.py").write_text(USE)
    command = [sys.executable, "-m", "pytest", "-q", "tests/test_tally.py"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in ran.stdout, ran.stdout
