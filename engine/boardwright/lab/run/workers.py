"""Where deals are played: in this thread, in others, or in other processes."""

from __future__ import annotations

import pickle
import signal
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, Future, wait
from functools import lru_cache
from queue import SimpleQueue
from typing import Any

from boardwright import interrupts
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.lab.run.experiment import Chunk, Experiment

_IDLE_SECONDS = 60  # after which a worker whose run was killed goes too
_CLOSING_SECONDS = 2
_OPENING = threading.Lock()
_RECEIVED: list[bytes] = []  # in a worker process: its experiment, which with policies is large


class CutShort(Exception):
    """The run cannot go on, but the games so far are sound."""

    def __init__(self, failure: RulesError | None = None) -> None:
        super().__init__(failure)
        self.failure = failure


class Workers:
    """Plays in the caller's thread. Its subclasses play elsewhere."""

    task_seconds = 0.1
    lost: tuple[type[BaseException], ...] = ()  # what a future raises if its worker has died

    def __init__(self, experiment: Experiment, count: int = 1) -> None:
        self.experiment, self.count = experiment, count

    def room(self) -> int:
        """How many tasks to have under way."""
        return 1

    def submit(self, start: int, stop: int) -> Future[Chunk]:
        future: Future[Chunk] = Future()
        future.set_result(self.experiment.play(start, stop))
        return future

    def wait(self, future: Future[Chunk], seconds: float) -> None:
        wait([future], seconds)

    def recover(self) -> None:
        """Gets ready to play on after a worker was lost."""

    def close(self) -> None:
        """Stops all work."""


class Threads(Workers):
    """For native batches, which do not hold the GIL. A `ThreadPoolExecutor` would keep the program
    alive after Ctrl-C for as long as a game runs, and a faulty game may never end."""

    def __init__(self, experiment: Experiment, count: int) -> None:
        super().__init__(experiment, count)
        self.queue: SimpleQueue[tuple[Future[Chunk], int, int] | None] = SimpleQueue()
        self.closed = False
        self.threads = [threading.Thread(target=self._work, daemon=True) for _ in range(count)]
        for thread in self.threads:
            thread.start()

    def _work(self) -> None:
        while (task := self.queue.get()) and not self.closed:
            future, start, stop = task
            try:
                future.set_result(self.experiment.play(start, stop))
            except Exception as problem:
                future.set_exception(problem)

    def room(self) -> int:
        return 3 * self.count

    def submit(self, start: int, stop: int) -> Future[Chunk]:
        future: Future[Chunk] = Future()
        self.queue.put((future, start, stop))
        return future

    def close(self) -> None:
        self.closed, deadline = True, time.monotonic() + _CLOSING_SECONDS
        for _ in self.threads:
            self.queue.put(None)
        for thread in self.threads:
            thread.join(max(0, deadline - time.monotonic()))


class Processes(Workers):
    """Unlike `multiprocessing`, loky does not run the caller's script again in each worker."""

    lost = (BrokenExecutor,)

    def __init__(self, experiment: Experiment, count: int, packed: bytes) -> None:
        super().__init__(experiment, min(count, 60) if sys.platform == "win32" else count)
        self.packed = packed
        self.pool = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            self.count,
            timeout=_IDLE_SECONDS,
            initializer=_receive,
            initargs=(self.packed,),
            env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )

    def room(self) -> int:
        return 3 * self.count

    def submit(self, start: int, stop: int) -> Future[Chunk]:
        future: Future[Chunk] = Future()
        try:
            with interrupts.held_back(), interrupts.hidden_from_children():
                future = self.pool.submit(_play_received, start, stop)
        except BrokenExecutor as problem:
            future.set_exception(problem)
        return future

    def recover(self) -> None:
        self.close()
        self.pool = self._start()

    def close(self) -> None:
        self.pool.shutdown(kill_workers=True)


def pack(experiment: Experiment, seconds_in_python: float) -> bytes:
    """The experiment with its rules and agents, and how much work it is."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((experiment, seconds_in_python)))
    except (pickle.PicklingError, TypeError) as problem:
        message = f"an agent cannot be sent to another process ({problem}): use one job"
        raise WrongUse(message) from problem


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Experiment:
    sent: tuple[Experiment, float] = pickle.loads(packed)
    experiment, seconds_in_python = sent
    experiment.warm_up(seconds_in_python)
    return experiment


def play_packed(packed: bytes, start: int, stop: int) -> Chunk:
    with _OPENING:  # a worker of a cluster may have several threads
        experiment = _unpack(packed)
    return experiment.play(start, stop)


def _receive(packed: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _RECEIVED[:] = [packed]


def _play_received(start: int, stop: int) -> Chunk:
    return play_packed(_RECEIVED[0], start, stop)
