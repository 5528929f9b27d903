import subprocess
import sys

HOVERING = """
import sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar
from gui.widgets.charts import PreloadOnHover
from gui.theme import apply_theme

app = QApplication([])
apply_theme()
tabs = QTabBar()
tabs.addTab("Solve"), tabs.addTab("History")
tabs.show()
PreloadOnHover(tabs, 1)
for index, patience in (0, 80), (1, 2000):
    QTest.mouseMove(tabs.windowHandle(), tabs.tabRect(index).center())
    for _ in range(patience):
        if hasattr(sys.modules.get("pyqtgraph"), "mkQApp"):
            break
        app.processEvents()
        app.thread().msleep(10)
    print("pyqtgraph" in sys.modules)
"""


def test_only_the_tab_with_charts_starts_their_import():
    """In a process of its own, since other tests have imported pyqtgraph."""
    ran = subprocess.run([sys.executable, "-c", HOVERING], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split()) == (0, ["False", "True"])
