"""Plays deals on the workers of a Dask cluster."""

from __future__ import annotations

import contextlib
import logging
import time
import warnings
from concurrent.futures import CancelledError, Future
from importlib import import_module
from typing import Any

from boardwright.diagnostics import error
from boardwright.lab.run.experiment import Chunk, Experiment
from boardwright.lab.run.workers import CutShort, Workers, play_packed
from boardwright.version import __version__

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 1
_INSTALL = "install the same Boardwright, with `pip install '.[dask]'` in a clone, on every machine"


def _play(version: str, packed: bytes, start: int, stop: int) -> Chunk:
    if version != __version__:
        message = f"a worker has Boardwright {__version__}, and this is {version}"
        raise error("cluster", message, hint=_INSTALL)
    return play_packed(packed, start, stop)


def _is_not_a_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one when its scheduler goes, which we report in our own words."""
    return not record.exc_info


class Cluster(Workers):
    """Dask itself gives a lost worker's tasks to another. Workers may join at any time."""

    task_seconds = 0.5

    def __init__(self, experiment: Experiment, address: str, packed: bytes) -> None:
        try:
            dask = import_module("distributed")
        except ImportError:
            hint = "install it with `pip install '.[dask]'` in a clone of Boardwright"
            raise error("missing-extra", "playing on a cluster needs Dask", hint=hint) from None
        super().__init__(experiment)
        self.address, self.lost = address, (dask.KilledWorker,)
        # A client that failed to start must still be closed, or it holds up the program's exit.
        self.client = dask.Client.__new__(dask.Client)
        try:
            self.client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as problem:
            self.client.close()
            hint = "start one with `dask scheduler`, and give the address that it prints"
            message = f"no Dask scheduler answers at `{address}`: {problem}"
            raise error("cluster", message, hint=hint) from None
        logging.getLogger("distributed.client").addFilter(_is_not_a_traceback)
        # As a task, it is sent once, and the scheduler can make it again if its holders die.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            self.packed = self.client.submit(bytes, packed, pure=False)
        self.tasks: dict[Future[Chunk], Any] = {}
        self.counted_at = -float("inf")
        if not self.client.nthreads():
            advice = f"start some with `dask worker {address} --nworkers auto --nthreads 1`"
            warnings.warn(f"waiting for the cluster's first worker: {advice}", stacklevel=2)

    def room(self) -> int:
        if time.monotonic() - self.counted_at > _RECOUNT_SECONDS:
            with contextlib.suppress(Exception):  # the tasks tell if the scheduler has gone
                self.count = max(1, sum(self.client.nthreads().values()))
            self.counted_at = time.monotonic()
        return 3 * self.count

    def submit(self, start: int, stop: int) -> Future[Chunk]:
        future: Future[Chunk] = Future()
        try:
            task = self.client.submit(_play, __version__, self.packed, start, stop, pure=False)
        except Exception as problem:
            raise self._broken(problem) from problem
        self.tasks[future] = task
        return future

    def wait(self, future: Future[Chunk], seconds: float) -> None:
        """Outcomes are fetched here. Dask runs all done-callbacks in one thread for the whole
        program, where a fetch that outlived its client would block every later run."""
        if not future.done():
            with contextlib.suppress(Exception):  # a timeout, or what the task will tell below
                self.tasks[future].exception(timeout=seconds)
        for waiting, task in list(self.tasks.items()):
            if task.done():
                try:
                    waiting.set_result(task.result())
                except (CancelledError, OSError, ImportError, RuntimeError) as problem:
                    waiting.set_exception(self._broken(problem))
                except Exception as problem:
                    waiting.set_exception(problem)
                del self.tasks[waiting]

    def _broken(self, problem: BaseException) -> CutShort:
        cause = getattr(problem, "reason", None) or str(problem).strip().partition("\n")[0]
        message = f"the cluster at `{self.address}` failed: {cause}"
        hint = f"see that its scheduler still runs, and {_INSTALL}"
        return CutShort(error("cluster", message, hint=hint))

    def close(self) -> None:
        self.client.close()
        logging.getLogger("distributed.client").removeFilter(_is_not_a_traceback)
