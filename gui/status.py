"""Connection, battery and sync, always in sight at the foot of the window."""

from PySide6.QtWidgets import QStatusBar

from gui.theme import Role, label, set_role
from smartcube.session.link import LinkPhase
from smartcube.session.view import LinkStatus, View
from smartcube.tracking.tracker import Sync

LOW_BATTERY = 15
_PHASES = {
    LinkPhase.IDLE: "No smart cube is connected",
    LinkPhase.SCANNING: "Looking for cubes…",
    LinkPhase.CONNECTING: "Connecting…",
    LinkPhase.NEEDS_MAC: "Needs the cube's MAC address",
    LinkPhase.VERIFYING: "Reading the cube…",
    LinkPhase.CONNECTED: "Connected",
    LinkPhase.RECONNECTING: "Reconnecting…",
    LinkPhase.FAILED: "Not connected",
}
_SYNC: dict[Sync, tuple[str, Role]] = {
    Sync.WAITING: ("", "muted"),
    Sync.SYNCED: ("● In sync", "good"),
    Sync.UNCERTAIN: ("◐ Not sure: checking", "warning"),
}


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.link, self.battery, self.sync = label(role="muted"), label(role="muted"), label()
        self.addWidget(self.link, 1)
        for part in (self.battery, self.sync):
            self.addPermanentWidget(part)
        for part in (self.link, self.battery, self.sync):
            part.setContentsMargins(10, 0, 6, 2)
        self.show_view(View())

    def show_view(self, view: View, mode: str = "") -> None:
        text, role = _SYNC[view.sync]
        self.sync.setText(text)
        set_role(self.sync, role)
        self.link.setText("  ·  ".join(filter(None, (mode, *_described(view.link)))))
        if battery := view.link.battery:
            charging = ", charging" if battery.charging else ""
            self.battery.setText(f"Battery {battery.percent}%{charging}")
            set_role(self.battery, "warning" if battery.percent < LOW_BATTERY else "muted")
        else:
            self.battery.clear()


def _described(link: LinkStatus) -> tuple[str, ...]:
    firmware = link.hardware.firmware_version if link.hardware else ""
    return (
        _PHASES[link.phase],
        link.device.name[:40] if link.device else "",
        firmware and f"firmware {firmware}",
        f"{link.rejected} unreadable packets" if link.rejected > 1 else "",
    )
