"""The one kind of error that is meant for a person to read."""


class SmartcubeError(Exception):
    """Something the user can put right. The message is one sentence that names the cause."""

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle would call a subclass's `__init__` with the message, whatever it really takes.
        return _without_init, (type(self), self.args), self.__dict__


def _without_init(kind: type[SmartcubeError], args: tuple[object, ...]) -> SmartcubeError:
    return kind.__new__(kind, *args)
