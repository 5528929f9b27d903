"""The settings in the menus: the Solve menu's, and the View menu's theme, zoom and full screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.commands import Command
from gui.menus import Menus
from gui.settings import ZOOMS, Settings, SettingsStore
from gui.theme import Mode, apply_theme, scale_to
from smartcube.algs.cost import Hands

_THEMES: dict[Mode, str] = {"system": "System theme", "light": "Light theme", "dark": "Dark theme"}
_ZOOM_STEP = 0.1
_HANDS = {
    Hands.EASY: "Easy: face turns only",
    Hands.FEWEST: "Fewest moves",
    Hands.FAST: "Fast: for finger tricks",
}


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


def offer_settings(menus: Menus, window: QWidget, settings: SettingsStore) -> None:
    def switch(
        command: Command, name: str, part: Callable[[Settings], object], choose: Callable[..., None]
    ) -> None:
        menus.switch(
            command,
            lambda: bool(getattr(part(settings.current), name)),
            lambda is_on: choose(**{name: is_on}),
        )

    def open_blindfold_settings() -> None:
        from gui.algs.settings import BlindfoldSettings

        dialog = BlindfoldSettings(settings.current.session.options, window)
        dialog.options_changed.connect(lambda it: settings.choose_for_session(options=it))
        dialog.open()

    switch(Command.CLOCK, "shows_clock", lambda it: it, settings.choose)
    switch(Command.SOUNDS, "sounds", lambda it: it, settings.choose)
    switch(Command.SCRAMBLES, "scrambles", lambda it: it.session, settings.choose_for_session)
    switch(Command.INSPECTION, "inspection", lambda it: it.session, settings.choose_for_session)
    switch(Command.SLICES, "slices", lambda it: it.session.options, settings.choose_options)
    menus.choice(
        Command.HANDS,
        _HANDS,
        lambda: settings.current.session.options.hands_in_use,
        lambda hands: settings.choose_options(hands=hands),
    )
    menus.on(Command.BLINDFOLD_SETTINGS, open_blindfold_settings)
