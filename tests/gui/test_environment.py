import ctypes
import os
import sys

import pytest

from gui.environment import has_display, restore_environment, window_problem


@pytest.fixture
def machine(monkeypatch):
    def set_up(lacking=(), platform="linux", **variables):
        def load(library):
            if library.startswith(lacking):
                raise OSError(library)

        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.setattr(ctypes, "CDLL", load)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_up


def test_the_machine_that_runs_these_tests_can_open_a_window():
    assert window_problem() is None


@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "xcb", "WAYLAND_DISPLAY": "w"}])
def test_no_display_is_named(machine, variables):
    machine(**variables)
    assert not has_display()
    assert "no display" in window_problem()


@pytest.mark.parametrize(
    "setting",
    [
        {"DISPLAY": ":0"},
        {"platform": "darwin", "lacking": "lib"},
        {"QT_QPA_PLATFORM": "offscreen", "lacking": "libxcb"},
        {"QT_QPA_PLATFORM": "wayland;xcb", "DISPLAY": ":0"},
        {"WAYLAND_DISPLAY": "w", "DISPLAY": ":0", "lacking": "libxcb"},
    ],
)
def test_one_complete_platform_is_enough(machine, setting):
    machine(**setting)
    assert has_display()
    assert window_problem() is None


def test_exactly_the_missing_packages_are_named(machine):
    machine(("libEGL", "libxcb-icccm"), DISPLAY=":0")
    assert window_problem().endswith("`sudo apt install libegl1 libxcb-icccm4`.")


BUNDLES = {"LD_LIBRARY_PATH": "/app", "QT_PLUGIN_PATH": "/app/plugins", "HOME": "/me"}
AFRESH = {"HOME": "/me", "PYINSTALLER_RESET_ENVIRONMENT": "1"}


@pytest.mark.parametrize(
    ("frozen", "first", "expected"),
    [
        (True, b"LD_LIBRARY_PATH=/app\0", AFRESH),
        (
            True,
            b"LD_LIBRARY_PATH=/app:/a=b\0LD_LIBRARY_PATH_ORIG=/a=b\0QT_PLUGIN_PATH=/kde\0",
            AFRESH | {"LD_LIBRARY_PATH": "/a=b", "QT_PLUGIN_PATH": "/kde"},
        ),
        (False, b"", BUNDLES),
    ],
)
def test_the_bundles_children_get_the_persons_own_paths(
    monkeypatch, tmp_path, frozen, first, expected
):
    (tmp_path / "environ").write_bytes(first)
    variables = dict(BUNDLES)
    with monkeypatch.context() as patch:
        patch.setattr("gui.environment._FIRST_ENVIRONMENT", tmp_path / "environ")
        patch.setattr(sys, "platform", "linux")
        patch.setattr(sys, "frozen", frozen, raising=False)
        patch.setattr(os, "environ", variables)
        restore_environment()
    assert variables == expected
