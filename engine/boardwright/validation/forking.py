"""Runs generators side by side, in copies of this process. A new process would take as long to
import the engine as the work takes."""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NoReturn, TypeVar

_Item = TypeVar("_Item")


def spare_cores() -> int:
    """Forking is safe only on Linux, and only while no other thread may hold a lock."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 0
    return len(os.sched_getaffinity(0)) - 1


@contextlib.contextmanager
def ahead(work: Iterator[_Item]) -> Iterator[Iterator[_Item]]:
    """The same items, worked out meanwhile by a child. If that fails in any way, the work is done
    here, so an exception is raised where it belongs."""
    reading, writing = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = -1
    if not child:
        os.close(reading)
        _serve(work, writing)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as pipe:
            yield _received(work, pipe)
    finally:
        if child > 0:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _serve(work: Iterator[object], writing: int) -> NoReturn:
    try:
        with os.fdopen(writing, "wb") as pipe:
            for item in work:
                pipe.write(pickle.dumps([item]))
                pipe.flush()
            pipe.write(pickle.dumps([]))
    finally:
        os._exit(0)  # the parent's buffers and exit handlers are not ours to run


def _received(work: Iterator[_Item], pipe: BinaryIO) -> Iterator[_Item]:
    count = 0
    try:
        while sent := pickle.load(pipe):
            count += 1
            yield sent[0]
    except (EOFError, pickle.UnpicklingError):
        yield from islice(work, count, None)
