"""UUIDs, and the usual shape of a cube's service."""

from typing import NamedTuple


def short_uuid(number: int) -> str:
    return f"0000{number:04x}-0000-1000-8000-00805f9b34fb"


class Line(NamedTuple):
    """A service with one characteristic for each direction."""

    service: str
    notify: str
    write: str

    @property
    def services(self) -> dict[str, dict[str, tuple[str, ...]]]:
        return {
            self.service: {
                self.notify: ("notify",),
                self.write: ("write", "write-without-response"),
            }
        }
