"""Several processes on one port.

Each worker holds one end of a pipe, and stops when the other end closes. So it stops both when
the parent asks and when the parent dies, also on systems with no signals.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from arkadia_server.cli.hangup import stopping_on_hangup

log = logging.getLogger(__name__)

RESTART_SECONDS = 1  # between two starts of a worker, so that one which cannot start does not spin
STOP_SECONDS = 20  # how long a stopping worker may take to finish its requests
TICK_SECONDS = 0.1
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

# Runs until the event is set. It is pickled, so it is a module's function or a partial of one.
Work = Callable[[threading.Event], None]

_context = multiprocessing.get_context("spawn")


class Worker:
    def __init__(self, work: Work) -> None:
        theirs, self.stop_pipe = _context.Pipe(duplex=False)
        self.process = _context.Process(target=_work_until_closed, args=(work, theirs))
        self.process.start()
        self.started = time.monotonic()
        theirs.close()


def supervise(work: Work, count: int, stop: threading.Event, on_stop: Callable[[], None]) -> None:
    """Keep `count` workers running until a signal comes or `stop` is set, then drain them."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop.set())
    workers: list[Worker] = []
    try:
        workers.extend(Worker(work) for _ in range(count))
        while not stop.is_set():
            workers[:] = [_restart_if_dead(worker, work) for worker in workers]
            time.sleep(TICK_SECONDS)
    finally:
        on_stop()
        _stop(workers)


def _restart_if_dead(worker: Worker, work: Work) -> Worker:
    process = worker.process
    if process.is_alive() or time.monotonic() < worker.started + RESTART_SECONDS:
        return worker
    log.warning("worker %s ended with code %s; starting another", process.pid, process.exitcode)
    worker.stop_pipe.close()
    return Worker(work)


def _stop(workers: list[Worker]) -> None:
    for worker in workers:
        worker.stop_pipe.close()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))
        worker.process.kill()


def _work_until_closed(work: Work, stop_pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too
    stop = threading.Event()

    def watch() -> None:
        wait([stop_pipe])
        stop.set()
        time.sleep(STOP_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    with stopping_on_hangup(stop.set):
        work(stop)
