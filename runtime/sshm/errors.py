"""The error raised for anything wrong with what a user gave us."""


class InputError(ValueError):
    """Bad input. The message names the place and the cause, so it needs no traceback."""
