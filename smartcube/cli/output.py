"""How commands print, to a standard output that takes all that it is given or says why not."""

import errno
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from io import BufferedIOBase, TextIOWrapper
from typing import Any, BinaryIO, cast

import msgspec


def print_json(value: object) -> None:
    """One line of UTF-8 whatever the locale, flushed so that a script can follow along."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def tell(message: str) -> None:
    """A remark for the person, kept off standard output."""
    if sys.stderr is None:  # `print` would take that to mean standard output.
        return
    with suppress(OSError):  # There is nowhere left to say that this failed.
        print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Text from a user or a device, with nothing left that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for heading, fact in facts.items():
        print(f"{heading:{width}}  {fact}".replace("\n", "\n" + " " * (width + 2)))


class OutputError(Exception):
    """Not an OSError or a SmartcubeError, which a command would take for one about its files."""


class ReaderGoneError(OutputError):
    """The other end of the pipe has read all that it wants, as `head` does."""


@contextmanager
def checked_streams() -> Iterator[None]:
    """A program with no console has no streams at all, and gets stand-ins."""
    with ExitStack() as stack:
        if sys.stderr is None:
            nowhere = stack.enter_context(open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123
            stack.enter_context(redirect_stderr(nowhere))
        checked = TextIOWrapper(
            cast(BinaryIO, _Checked(sys.stdout.buffer if sys.stdout else None)),
            sys.stdout.encoding if sys.stdout else "utf-8",
            errors="replace",  # The code page of a pipe on Windows lacks most characters.
            newline="\n",
            line_buffering=bool(sys.stdout and sys.stdout.line_buffering),
            write_through=True,
        )
        with checked, redirect_stdout(checked):
            yield


class _Checked(BufferedIOBase):
    def __init__(self, target: BinaryIO | None) -> None:
        self._target = target

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._target is not None and self._target.isatty()

    def fileno(self) -> int:
        return self._target.fileno() if self._target else super().fileno()

    def write(self, data: Any, /) -> int:
        rest = memoryview(data)
        while rest:  # An unbuffered stream may take only a part, and raise nothing.
            if self._target is None:
                raise OutputError("Cannot write to standard output: it is closed.")
            with self._explained(self._target):
                rest = rest[self._target.write(rest) :]
        return len(data)

    def flush(self) -> None:
        if self._target:
            with self._explained(self._target):
                self._target.flush()

    @contextmanager
    def _explained(self, target: BinaryIO) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._target = None
            with suppress(OSError):  # Left open, it would fail again as Python exits.
                target.close()
            if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is Windows's word for it.
                raise ReaderGoneError from error
            raise OutputError(f"Cannot write to standard output: {error.strerror}.") from error
