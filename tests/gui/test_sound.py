import sys
import wave

import pytest

from gui import sound
from tests.gui.driving import pause

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no player.")


@pytest.fixture
def hear(qtbot, tmp_path, monkeypatch):
    """Beeps twice with these players and their exit statuses, and gives what each was asked."""

    def beep(**statuses):
        log = tmp_path / "log"
        log.touch()
        for name, status in statuses.items():
            player = tmp_path / name.replace("_", "-")
            player.write_text(f'#!/bin/sh\necho "{name} $1" >> "{log}"\nexit {status}\n')
            player.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("SMARTCUBE_HOME", str(tmp_path / "it's $HOME"))
        sound.beep(2)

        def asked():
            return dict(line.split(" ", 1) for line in log.read_text().splitlines())

        qtbot.waitUntil(lambda: any(statuses[name] == 0 for name in asked()), timeout=60_000)
        pause(200)  # For a second player, which must not follow
        return asked()

    return beep


def test_pulseaudio_is_heard_though_pw_play_is_installed(hear):
    asked = hear(pw_play=1, paplay=0, aplay=0)
    assert list(asked) == ["paplay"]
    with wave.open(asked["paplay"]) as file:
        assert 0.3 < file.getnframes() / file.getframerate() < 0.4


def test_a_player_with_no_server_gives_way_to_the_next(hear):
    assert list(hear(paplay=1, pw_play=1, aplay=0)) == ["paplay", "pw_play", "aplay"]
