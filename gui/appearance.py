"""The View menu's part in how the window looks: theme, zoom and full screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.commands import Command
from gui.menus import Menus
from gui.settings import ZOOMS, SettingsStore
from gui.theme import Mode, apply_theme, scale_to

_THEMES: dict[Mode, str] = {"system": "System theme", "light": "Light theme", "dark": "Dark theme"}
_ZOOM_STEP = 0.1


def restyle(window: QWidget, settings: SettingsStore) -> None:
    current = settings.current
    apply_theme(current.theme, current.colour_blind)
    scale_to(window.size(), current.zoom)


def offer_appearance(menus: Menus, window: QWidget, settings: SettingsStore) -> None:
    def zoom(by: float) -> None:
        wanted = round(settings.current.zoom + by, 1)
        settings.choose(zoom=min(max(wanted, ZOOMS[0]), ZOOMS[1]))

    def toggle_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    menus.on(Command.FULL_SCREEN, toggle_full_screen)
    menus.on(Command.ZOOM_IN, lambda: zoom(_ZOOM_STEP))
    menus.on(Command.ZOOM_OUT, lambda: zoom(-_ZOOM_STEP))
    menus.choice(
        Command.THEME,
        _THEMES,
        lambda: settings.current.theme,
        lambda mode: settings.choose(theme=mode),
    )
    menus.switch(
        Command.COLOUR_BLIND,
        lambda: settings.current.colour_blind,
        lambda is_on: settings.choose(colour_blind=is_on),
    )
    menus.switch(
        Command.GYRO,
        lambda: settings.current.follows_gyro,
        lambda is_on: settings.choose(follows_gyro=is_on),
    )
