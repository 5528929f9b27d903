"""How Ctrl-C and the system's requests to end are heard."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from types import FrameType

Handler = Callable[[int, FrameType | None], object] | signal.Handlers

_INTERRUPTED = 128 + signal.SIGINT
_TERMINATIONS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
ENDINGS = [signal.SIGINT, *_TERMINATIONS]


@contextmanager
def handled(numbers: list[signal.Signals], handler: Handler) -> Iterator[None]:
    """A signal that the program was started deaf to, as by `nohup`, stays ignored."""
    if current_thread() is not main_thread():  # Only the main thread hears signals.
        numbers = []
    heard = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in heard}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


@contextmanager
def ending_at_once() -> Iterator[None]:
    """For imports: they leave nothing to tidy, and may swallow or garble a KeyboardInterrupt."""
    with handled(ENDINGS, signal.SIG_DFL):
        yield


@contextmanager
def ending_tidily() -> Iterator[None]:
    """SIGTERM and a closed terminal do what Ctrl-C does, so every `finally` runs for them too."""
    status = _INTERRUPTED

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal status
        status = 128 + number
        on_ctrl_c = signal.getsignal(signal.SIGINT)  # asyncio has its own, which cancels the task.
        if not callable(on_ctrl_c):
            raise KeyboardInterrupt
        on_ctrl_c(signal.SIGINT, frame)

    try:
        with handled(_TERMINATIONS, interrupt):
            yield
    except KeyboardInterrupt:
        raise SystemExit(status) from None
    except SystemExit as end:  # Typer turns a KeyboardInterrupt into one.
        raise SystemExit(status if end.code == _INTERRUPTED else end.code) from None
