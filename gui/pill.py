"""The cube as one pill: its name, sync and battery, the menu that changes it, and its news."""

from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy

from gui.app import App
from gui.commands import CUBE, Command
from gui.live import Source
from gui.navigation import SolveOrdinary
from gui.panels.sync import SyncNews, TurnTicker, sync_news
from gui.theme import colours, on_theme_change, px
from gui.widgets.basics import CardButton, Tone, label, set_tone
from gui.widgets.forms import confirm
from gui.widgets.icons import icon_picture
from gui.widgets.layouts import row
from gui.widgets.notices import Toast
from smartcube.activities.base import Visibility
from smartcube.cube import SOLVED, Cube
from smartcube.session.link import LinkPhase
from smartcube.session.messages import DropCorrection, Match, ResetFirmware, UndoMatch
from smartcube.session.view import LinkStatus
from smartcube.solves.text import joined
from smartcube.tracking.tracker import Sync

LOW_BATTERY = 15
_BATTERIES = ((LOW_BATTERY, "warning"), (40, "low"), (70, "medium"), (90, "high"), (256, "full"))
_PHASES = {
    LinkPhase.IDLE: "No cube",
    LinkPhase.SCANNING: "Looking for a cube…",
    LinkPhase.CONNECTING: "Connecting…",
    LinkPhase.NEEDS_MAC: "Needs its MAC address",
    LinkPhase.VERIFYING: "Reading the cube…",
    LinkPhase.RECONNECTING: "Reconnecting…",
    LinkPhase.FAILED: "Not connected",
}
_RESET = (
    "This overwrites what the cube remembers, for every app, with the solved state. "
    "Go on only if the cube in your hands is solved."
)


class CubePill(CardButton):
    def __init__(self, app: App) -> None:
        dot, words, battery = QLabel(), label(role="small"), QLabel()
        super().__init__("Cube", row(dot, words, battery, spacing=6), None, margin=0)
        self._app, self._dot, self.words, self._battery = app, dot, words, battery
        self._shown: object = None
        self._news: SyncNews | None = None
        self._ticker = TurnTicker()
        self.toast = Toast("News of the cube", self._ticker)
        self.setProperty("role", "pill")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        set_tone(words, "text")
        menu = QMenu(self)
        self._about = menu.addAction("")
        self._about.setEnabled(False)
        for command in (each for each in Command if each.value.place == CUBE):
            if command.value.starts_group:
                menu.addSeparator()
            menu.addAction(app.menus[command])
        self.setMenu(menu)
        self._offer_commands()
        self.toast.changed.connect(self._draw)
        app.live.changed.connect(self._show)
        app.settings.changed.connect(self._show)
        on_theme_change(self, self._draw)
        self._show()

    def _offer_commands(self) -> None:
        app, live = self._app, self._app.live

        def reset() -> None:
            confirm(self, _RESET, "Reset the cube", lambda: live.send(ResetFirmware()))

        def take_ordinary(cube: Cube) -> None:
            app.go(SolveOrdinary(cube))

        app.menus.on(Command.ORDINARY, lambda: app.enter_cube(None, take_ordinary))
        app.menus.on(Command.DEMO, app.start_demo)
        app.menus.on(Command.DISCONNECT, self._put_away)
        app.menus.on(Command.SAY_SOLVED, lambda: live.send(Match(SOLVED.facelets)))
        app.menus.on(Command.MATCH, lambda: app.enter_cube(live.view.cube, self._match))
        app.menus.on(Command.DROP_CORRECTION, lambda: live.send(DropCorrection()))
        app.menus.on(Command.RESET_FIRMWARE, reset)
        app.menus.on(Command.RECENTRE, live.recentre)

    def _put_away(self) -> None:
        if self._app.live.source is Source.NONE:
            self._app.put_ordinary_away()
        self._app.live.stop()

    def _match(self, cube: Cube) -> None:
        self._app.live.send(Match(cube.facelets))
        # Or else the simulated person would see that the screen is wrong, and put it back.
        self._app.live.control(lambda demo, now: demo.repaint(cube, now))

    def _show(self) -> None:
        live, menus, view = self._app.live, self._app.menus, self._app.live.view
        is_connected = live.has_cube and view.link.phase is LinkPhase.CONNECTED
        for command in (Command.SAY_SOLVED, Command.MATCH, Command.RESET_FIRMWARE):
            menus[command].setEnabled(is_connected)
        has_ordinary = self._app.settings.current.ordinary is not None
        menus[Command.DISCONNECT].setEnabled(live.source is not Source.NONE or has_ordinary)
        menus[Command.DROP_CORRECTION].setEnabled(view.is_corrected)
        menus[Command.RECENTRE].setEnabled(live.gyro.is_present)
        self._about.setText(_about(view.link).replace("&", "&&"))
        self._about.setVisible(live.source is Source.SMART and bool(self._about.text()))
        # What a repair found would tell a blindfold solver about the cube.
        is_secret = view.scene.visibility is not Visibility.ALL and not view.scene.position
        self._tell(sync_news(view, is_secret), is_secret)
        self._draw()

    def _tell(self, news: SyncNews | None, is_secret: bool) -> None:
        live, before, self._news = self._app.live, self._news, news
        has_gap = self._ticker.show_entries(live.view.recent)
        self._ticker.setVisible(has_gap and not is_secret and not live.view.scene.position)
        if news == before or (news and before and news.ms is not None and news.ms == before.ms):
            return
        if news is None:
            self.toast.dismiss()
        elif news.offer is UndoMatch:
            self.toast.tell(news.text, news.tone, ("Undo", lambda: live.send(UndoMatch())), 12_000)
        elif news.offer is DropCorrection:
            drop = self._app.menus[Command.DROP_CORRECTION].trigger
            self.toast.tell(news.text, news.tone, ("Drop the correction", drop), None)
        elif news.ms is None:
            self.toast.tell(news.text, news.tone, lasts_ms=None)
        else:
            self.toast.tell(news.text, news.tone)

    def _status(self) -> tuple[str, Tone | None]:
        live, link = self._app.live, self._app.live.view.link
        is_elsewhere = live.source is Source.SCREEN and live.page is not self._app.page
        if live.source is Source.NONE or is_elsewhere:
            return "Ordinary cube" if self._app.settings.current.ordinary else "No cube", None
        if live.source is Source.SCREEN:
            return "Cube on screen", None
        name = "Demo" if live.is_demo else link.device.name[:20] if link.device else ""
        tone: Tone = "warning"
        if link.phase is not LinkPhase.CONNECTED:
            state, tone = _PHASES[link.phase], "warning" if live.view.cube else "muted"
        elif live.view.sync is not Sync.SYNCED:
            state = "Checking"
        elif self._news and self._news.is_repair and not self.toast.isHidden():
            state = "Repaired"
        else:
            state, tone = "In sync", "good"
        return joined(name, state), tone

    def _draw(self) -> None:
        live, c, (text, tone) = self._app.live, colours(), self._status()
        battery = live.view.link.battery if live.source is Source.SMART else None
        if (shown := (text, tone, battery, c, px(100))) == self._shown:
            return
        self._shown = shown
        self.words.setText(text)
        self.setAccessibleDescription(text)
        set_tone(self, tone or "text")
        self._inside.setContentsMargins(px(14), 0, px(14), 0)
        self._dot.setVisible(tone is not None)
        self._dot.setPixmap(icon_picture("circle-fill", getattr(c, tone or "text"), px(12)))
        self._battery.setVisible(battery is not None)
        if battery:
            level = next(name for below, name in _BATTERIES if battery.percent < below)
            ink = c.error if battery.percent < LOW_BATTERY else c.text
            name = f"battery-{'charging' if battery.charging else level}"
            self._battery.setPixmap(icon_picture(name, ink, px(21)))
        self.setToolTip(f"Battery {battery.percent}%" if battery else "")
        self.updateGeometry()


def _about(link: LinkStatus) -> str:
    firmware = link.hardware.firmware_version if link.hardware else ""
    facts = (
        f"Battery {link.battery.percent}%" if link.battery else "",
        firmware and f"firmware {firmware[:20]}",
        f"{link.rejected} unreadable packets" if link.rejected > 1 else "",
    )
    return joined(*facts)
