"""How a command gives up."""


class Failure(Exception):
    """Shown as one line, with no traceback."""
