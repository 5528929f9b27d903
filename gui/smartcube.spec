"""How PyInstaller makes the double-click app. `make bundle` runs it."""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata
from PySide6.QtGui import QGuiApplication

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

from gui.application import icon_picture
from gui.help import NOTICES
from gui.widgets.icons import icon_files
from smartcube import __version__
from tools.bundle.contents import UNUSED_MODULES, is_used, linked_libraries, without_spare_libraries
from tools.bundle.notices import PACKAGES, notices

# These import their own parts from compiled code, where PyInstaller cannot follow.
COMPILED = ("dbus_fast", "msgspec", "python_calamine")
BLUETOOTH_USE = "smartcube uses Bluetooth to follow the turns of your smart cube."

# Our own packages go whole, since some of their modules and files are found only at run time.
ours = [
    path.relative_to(ROOT)
    for package in PACKAGES
    for path in (ROOT / package).rglob("*")
    if path.is_file()
]
modules = [
    ".".join(path.with_suffix("").parts)
    for path in ours
    if path.suffix == ".py" and not path.name.startswith("__")
]
modules += [name for library in COMPILED for name in collect_submodules(library)]
data = [
    (str(ROOT / path), str(path.parent))
    for path in ours
    if path.suffix not in (".py", ".pyc", ".spec")
]
data += [(str(path), "qtawesome/fonts") for path in icon_files()]
icon = str(Path(workpath, "smartcube.png"))
qt = QGuiApplication(["smartcube", "-platform", "offscreen"])
icon_picture(1024).save(icon)

found = Analysis(
    [str(ROOT / "gui" / "main.py")],
    pathex=[str(ROOT)],
    # The metadata has the versions that `doctor` prints.
    datas=data + copy_metadata("smartcube", recursive=True),
    hiddenimports=modules,
    excludes=UNUSED_MODULES,
)
files = list(filter(is_used, found.binaries + found.datas))
if sys.platform == "linux":
    files = without_spare_libraries(files, linked_libraries)
notice_file = Path(workpath, NOTICES.name)
notice_file.write_text(notices([*files, *found.pure, *found.scripts]), "utf-8")
files.append((NOTICES.name, str(notice_file), "DATA"))

program = EXE(
    PYZ(found.pure), found.scripts, name="smartcube", icon=icon, console=False, exclude_binaries=True
)
folder = COLLECT(program, files, name="smartcube")
shutil.copy(notice_file, Path(DISTPATH, "smartcube"))  # Where it is seen, beside the program

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="smartcube.app",
        icon=icon,
        version=__version__,
        bundle_identifier="smartcube",
        # Without this, macOS aborts the app when it first uses Bluetooth.
        info_plist={"NSBluetoothAlwaysUsageDescription": BLUETOOTH_USE},
    )
elif sys.platform == "linux":  # A program holds no icon there, so a launcher needs the file.
    shutil.copy(icon, Path(DISTPATH, "smartcube"))
