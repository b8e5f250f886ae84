"""The error that ends a command."""


class Failure(Exception):
    """Shown as one line, with no traceback."""
