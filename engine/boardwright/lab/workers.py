"""Where deals are played: in this thread, in others, or in other processes."""

from __future__ import annotations

import math
import pickle
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from boardwright.diagnostics import WrongUse
from boardwright.lab.plan import Part, Plan

_IDLE_SECONDS = 60  # after which a worker whose run was killed goes too
_OPENING = threading.Lock()


class Workers:
    """Plays in the caller's thread. Its subclasses play elsewhere."""

    task_seconds = 0.1
    lost: tuple[type[BaseException], ...] = ()  # what a future raises if its worker has died

    def __init__(self, plan: Plan, count: int = 1) -> None:
        self.plan, self.count = plan, count

    def room(self) -> int:
        """How many tasks to have under way."""
        return 1

    def submit(self, start: int, stop: int) -> Future[Part]:
        future: Future[Part] = Future()
        future.set_result(self.plan.play(start, stop))
        return future

    def recover(self) -> None:
        """Gets ready to play on after a worker was lost."""

    def close(self) -> None:
        """Stops all work."""


class Threads(Workers):
    """For native batches, which do not hold the GIL."""

    def __init__(self, plan: Plan, count: int) -> None:
        super().__init__(plan, count)
        self.pool = ThreadPoolExecutor(count)

    def room(self) -> int:
        return 3 * self.count

    def submit(self, start: int, stop: int) -> Future[Part]:
        return self.pool.submit(self.plan.play, start, stop)

    def close(self) -> None:
        self.pool.shutdown(wait=False, cancel_futures=True)


class Processes(Workers):
    """Unlike `multiprocessing`, loky does not run the caller's script again in each worker."""

    lost = (BrokenExecutor,)

    def __init__(self, plan: Plan, count: int) -> None:
        super().__init__(plan, min(count, 60) if sys.platform == "win32" else count)
        self.packed = pack(plan)
        self.pool = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            self.count,
            timeout=_IDLE_SECONDS,
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
            env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )

    def room(self) -> int:
        return 3 * self.count

    def submit(self, start: int, stop: int) -> Future[Part]:
        future: Future[Part] = Future()
        try:
            future = self.pool.submit(play_packed, self.packed, start, stop)
        except BrokenExecutor as problem:
            future.set_exception(problem)
        return future

    def recover(self) -> None:
        self.close()
        self.pool = self._start()

    def close(self) -> None:
        self.pool.shutdown(kill_workers=True)


def pack(plan: Plan) -> bytes:
    """The plan with its rules and agents, and which rule sets are worth compiling."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((plan, [g._engine.is_native for g in plan.rule_sets])))
    except (pickle.PicklingError, TypeError) as problem:
        message = f"an agent cannot be sent to another process ({problem}): use one job"
        raise WrongUse(message) from problem


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Plan:
    sent: tuple[Plan, list[bool]] = pickle.loads(packed)
    plan, native = sent
    for game, worth_compiling in zip(plan.rule_sets, native, strict=True):
        game._engine.expect(math.inf if worth_compiling else 0)
    plan.play(0, 0)  # compiles now, which would otherwise be timed as play
    return plan


def play_packed(packed: bytes, start: int, stop: int) -> Part:
    with _OPENING:  # a worker of a cluster may have several threads
        plan = _unpack(packed)
    return plan.play(start, stop)
