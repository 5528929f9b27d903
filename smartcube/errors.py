"""The one kind of error that is meant for a person to read."""


class SmartcubeError(Exception):
    """Something the user can put right. The message is one sentence that names the cause."""
