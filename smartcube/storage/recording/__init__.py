"""Recordings: a versioned header, then one JSON line for each input and each decision."""

from smartcube.storage.recording.reader import read_inputs
from smartcube.storage.recording.writer import Recorder

__all__ = ["Recorder", "read_inputs"]
