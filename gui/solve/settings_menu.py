"""The settings in the Solve menu."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.commands import Command
from gui.menus import Menus
from gui.settings import Settings, SettingsStore
from smartcube.algs.cost import Hands

_HANDS = {
    Hands.EASY: "Easy: face turns only",
    Hands.FEWEST: "Fewest moves",
    Hands.FAST: "Fast: for finger tricks",
}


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
