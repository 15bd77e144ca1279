"""Ctrl-C and `kill`: never lost, and kept from landing where they would leave things half done."""

from __future__ import annotations

import _thread
import contextlib
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_ECHO_SECONDS = 5.0
_RETRY_SECONDS = 0.01
_under_way: dict[int, float] = {}  # the signals that are stopping the work, and since when


def heed() -> None:
    """For a process of our own, which `kill` and a closed window then stop as Ctrl-C does."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # `nohup` has its way
            signal.signal(number, _stop)
    report = sys.unraisablehook

    def retry(dropped: sys.UnraisableHookArgs) -> None:
        """Python drops whatever is raised in a finalizer, and would drop it in this hook too."""
        if isinstance(dropped.exc_value, KeyboardInterrupt):
            number = _under_way.popitem()[0] if _under_way else signal.SIGINT
            # Unlike a `Thread`, this takes no lock that the interrupted code may hold.
            _thread.start_new_thread(send, (number, _RETRY_SECONDS))
        else:
            report(dropped)

    sys.unraisablehook = retry


def is_under_way() -> bool:
    """C code that is interrupted may raise an error of its own instead."""
    return any(map(_is_recent, _under_way))


def send(number: int, seconds: float = 0) -> None:
    """From another thread to the main one, where it also ends any wait."""
    time.sleep(seconds)
    if sys.platform == "win32":
        signal.raise_signal(number)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, number)


def _is_recent(number: int) -> bool:
    return number in _under_way and time.monotonic() - _under_way[number] < _ECHO_SECONDS


def _stop(number: int, frame: object) -> None:
    """`timeout` sends its signal twice, and the echo must not cut short what is being kept."""
    if number == signal.SIGINT or not _is_recent(number):
        _under_way[number] = time.monotonic()
        raise KeyboardInterrupt


def catchable() -> list[int]:
    """Only the main thread may handle signals."""
    return _SIGNALS if threading.current_thread() is threading.main_thread() else []


def beside(call: Callable[[], int], stop: Callable[[], None]) -> int:
    """Native code cannot hear Ctrl-C, so it runs beside the main thread, which can, and which then
    asks it to `stop`."""
    if not catchable():
        return call()
    future = Future[int]()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call())
            except BaseException as problem:
                future.set_exception(problem)

    try:
        _thread.start_new_thread(work, ())  # a pool takes several times as long to start
        return future.result()
    finally:
        if not (future.cancel() or future.done()):
            stop()
            future.exception()


@contextlib.contextmanager
def held_back() -> Iterator[None]:
    """Until the block ends. So are the signals that the command line treats as Ctrl-C."""
    handlers = {number: own for number in catchable() if callable(own := signal.getsignal(number))}
    held = []
    for number in handlers:
        signal.signal(number, lambda *arguments: held.append(arguments))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if held:
        handlers[held[0][0]](*held[0])


@contextlib.contextmanager
def hidden_from_children() -> Iterator[None]:
    """A terminal sends Ctrl-C to workers too, and one that is still starting would print a
    traceback. A new process inherits the signals that are blocked."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
