"""Closing the terminal stops the server as Ctrl+C does."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows' console events. Log-off and shutdown come the same way as the window's close.
CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT = 2, 5, 6

_handlers: list[object] = []  # Windows may call one at any time, so none is ever freed


@contextmanager
def stopping_on_hangup(stop: Callable[[], None]) -> Iterator[None]:
    """The block must close the store: on Windows, the process ends as soon as it is left."""
    stopped = threading.Event()
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        routine = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
        _handlers.append(routine(console_handler(stop, stopped)))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as `nohup` leaves it
        # Asked now: a terminal that has hung up no longer says that it is one.
        terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

        def hang_up(*_: object) -> None:
            with open(os.devnull, "wb") as nowhere:
                for descriptor in terminals:
                    os.dup2(nowhere.fileno(), descriptor)  # or else each write would fail
            stop()

        signal.signal(signal.SIGHUP, hang_up)
    try:
        yield
    finally:
        stopped.set()


def console_handler(stop: Callable[[], None], stopped: threading.Event) -> Callable[[int], bool]:
    """Windows runs it on a thread of its own, and ends the process when it returns, or in 5 s."""

    def handle(event: int) -> bool:
        if event not in (CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT):
            return False  # Ctrl+C goes on to Python's own handler
        stop()
        stopped.wait()
        return True

    return handle
