"""Walks a JSON file a value at a time, so that its size costs no memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from smartcube.errors import SmartcubeError
from smartcube.storage.library.imported import MAX_RECORD

_CHUNK = 2**16
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self._lines_passed = 0

    def peek(self) -> str:
        """The first character of what comes next, or "" at the end."""
        if (first := self._text[self._at : self._at + 1]) and not first.isspace():
            return first
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                damaged = self._damaged(error.pos)
                if len(self._text) - self._at > MAX_RECORD:
                    size = f"{MAX_RECORD:,} characters"
                    raise SmartcubeError(f"{damaged}, or has a part of over {size}") from None
                if not self._read_more():
                    raise damaged from None
            except (RecursionError, ValueError):
                raise SmartcubeError("its JSON is nested too deeply or has a vast number") from None
            else:
                # A number at the end of what has been read may have more digits to come.
                if end < len(self._text) - 2 or not self._read_more():
                    self._at = end
                    return value

    def items(self) -> Iterator[Any]:
        """The values of the array that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def keys(self) -> Iterator[str]:
        """Those of the object that comes next. Take each one's value before asking for the next."""
        for _ in self._members("{", "}"):
            key = str(self.value())
            self.take(":")
            yield key

    def take(self, expected: str) -> None:
        if self.peek() != expected:
            raise self._damaged(self._at)
        self._at += len(expected)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self.take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self.take(closing)

    def _read_more(self) -> bool:
        if more := self._file.read(max(_CHUNK, len(self._text) - self._at)):
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _damaged(self, at: int) -> SmartcubeError:
        line = self._lines_passed + self._text.count("\n", 0, at) + 1
        near = self._text[max(at - 20, 0) : at + 20]
        return SmartcubeError(f"its JSON is cut short or damaged in line {line}, near {near!r}")
