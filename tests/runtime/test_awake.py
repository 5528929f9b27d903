import ctypes
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from queue import Queue
from types import SimpleNamespace
from unittest.mock import MagicMock

from smartcube.runtime.awake import KeepAwake


def test_the_screen_is_held_from_a_turn_until_a_rest_and_again_from_the_next():
    events = Queue()

    @contextmanager
    def inhibitor():
        events.put("held")
        yield
        events.put("let go")

    awake = KeepAwake(inhibitor, idle_seconds=0.01)
    assert events.empty()
    for _ in range(2):
        awake.poke()
        assert [events.get(timeout=10), events.get(timeout=10)] == ["held", "let go"]
    awake.close()
    assert events.empty()


def test_a_system_that_refuses_is_asked_again_after_a_rest():
    tries = Queue()

    def inhibitor():
        tries.put("tried")
        raise OSError

    awake = KeepAwake(inhibitor, idle_seconds=0.01)
    for _ in range(2):
        awake.poke()
        assert tries.get(timeout=10)
        threading.Event().wait(0.2)
    awake.close()


def test_windows_sets_and_clears_the_state_on_one_thread(monkeypatch):
    calls = Queue()

    def set_state(flags):
        calls.put((flags, threading.current_thread()))

    kernel32 = SimpleNamespace(SetThreadExecutionState=set_state)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    awake = KeepAwake()
    awake.poke()
    flags, thread = calls.get(timeout=10)
    awake.poke()
    awake.close()
    assert (flags, calls.get(timeout=10)) == (0x80000003, (0x80000000, thread))


def test_macos_runs_caffeinate_no_longer_than_the_app(monkeypatch):
    commands, process = Queue(), MagicMock()
    monkeypatch.setattr(subprocess, "Popen", lambda command: commands.put(command) or process)
    monkeypatch.setattr(sys, "platform", "darwin")
    awake = KeepAwake()
    awake.poke()
    assert commands.get(timeout=10) == ["/usr/bin/caffeinate", "-d", "-w", str(os.getpid())]
    awake.close()
    process.__enter__().terminate.assert_called_once()
