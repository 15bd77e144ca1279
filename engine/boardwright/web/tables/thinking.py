"""Agents think and train in processes of their own, which can be stopped at any point."""

from __future__ import annotations

import asyncio
import os
import pickle
import signal
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from boardwright import interrupts
from boardwright.agents.match import Seated
from boardwright.agents.policies import cores, prepare
from boardwright.agents.specs import AgentSpec
from boardwright.agents.tables.restrictions import restriction_table
from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import error
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.pickling import pack, unpack
from boardwright.session.questions import Question, question_of
from boardwright.session.seats import OPPONENT
from boardwright.web.tables import background

_Result = TypeVar("_Result")
_FEWEST_WORKERS, _MOST_WORKERS = 2, 4
_IDLE_SECONDS = 600
_SECONDS_TO_FINISH = 3  # for a thought that nobody wants any more


class _Worker:
    """One process, started when it is first needed, with one job at a time."""

    def __init__(self, niceness: int) -> None:
        self.niceness, self.turn = niceness, asyncio.Lock()
        self.pool: Any = None
        self.jobs = 0

    async def run(self, job: Callable[..., _Result], *arguments: Any) -> _Result:
        self.jobs += 1
        try:
            return await self._run(job, *arguments)
        finally:
            self.jobs -= 1

    async def _run(self, job: Callable[..., _Result], *arguments: Any) -> _Result:
        for _ in range(2):  # a process that was killed gets one more try
            await self.turn.acquire()
            try:
                future = asyncio.wrap_future(self._submit(job, *arguments))
            except BaseException as problem:
                self.close()
                self.turn.release()
                if isinstance(problem, BrokenExecutor):
                    continue
                raise
            try:
                result: _Result = await asyncio.shield(future)
                return result
            except BrokenExecutor:
                self.close()
            finally:
                background.start(self._release(future))
        raise error("agent-failed", "the agent's process ended while it was thinking")

    def _submit(self, job: Callable[..., object], *arguments: Any) -> Any:
        from loky import ProcessPoolExecutor

        with interrupts.hidden_from_children():
            self.pool = self.pool or ProcessPoolExecutor(
                1, timeout=_IDLE_SECONDS, initializer=_begin, initargs=(os.getpid(), self.niceness)
            )
            return self.pool.submit(job, *arguments)

    async def _release(self, future: asyncio.Future[Any]) -> None:
        future.add_done_callback(lambda done: done.cancelled() or done.exception())
        if not future.done():
            await asyncio.wait([future], timeout=_SECONDS_TO_FINISH)
        if not future.done():
            self.close()
        self.turn.release()

    def close(self) -> None:
        if pool := self.pool:
            self.pool = None
            pool.shutdown(kill_workers=True)


class Thinkers:
    """An agent of the user's keeps to one process, and so keeps its memory. Others take any."""

    def __init__(self, backend: str) -> None:
        count = min(max(cores() - 1, _FEWEST_WORKERS), _MOST_WORKERS)
        self.backend, self.tutor = backend, _Worker(niceness=10)
        self.workers = [_Worker(niceness=5) for _ in range(count)]
        self._places = weakref.WeakKeyDictionary[object, _Worker]()
        self._recipes = weakref.WeakKeyDictionary[Game, bytes]()

    async def choose(self, table: object, state: State, agent: str) -> str:
        """The name of the action that the agent takes."""
        worker = self._free_worker()
        if not AgentSpec(agent).is_built_in:
            worker = self._places.setdefault(table, worker)
        job = self._recipe(state.game), pack(position_of(state)), _Agent(id(table), agent)
        return await worker.run(_choose, *job)

    async def hint(self, question: Question) -> list[int]:
        """Places among the question's choices."""
        job = self._recipe(question.state.game), pack(position_of(question.state))
        return await self._free_worker().run(_hint, *job)

    async def train(self, game: Game, agent: str) -> None:
        """Until its policy is in the cache."""
        await self.tutor.run(_train, self._recipe(game), agent)

    def _free_worker(self) -> _Worker:
        return min(self.workers, key=lambda worker: worker.jobs)

    def _recipe(self, game: Game) -> bytes:
        """Unlike a pickled game, it names its bases, which a variant's policy grows from."""
        if game not in self._recipes:
            inner = compiled(game)
            recipe = inner.document, inner.players, inner.settings, self.backend
            self._recipes[game] = pickle.dumps(recipe)
        return self._recipes[game]

    def close(self) -> None:
        for worker in self.tutor, *self.workers:
            worker.close()


def check_agents(game: Game, specs: list[AgentSpec]) -> None:
    """Finds a wrong policy file, or a wrong name in `avoid`, before the game begins."""
    for spec in (spec for spec in specs if spec.is_built_in):
        if spec.policy_settings and spec.policy_settings.file:
            prepare([(spec, game)])
        elif spec.settings.restriction:
            restriction_table(compiled(game), spec.settings.restriction)


class _Agent(NamedTuple):
    table: int
    name: str


def _begin(server: int, niceness: int) -> None:
    def end_with_the_server() -> None:
        while os.getppid() == server:
            time.sleep(0.5)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(niceness)
        threading.Thread(target=end_with_the_server, daemon=True).start()


@lru_cache(maxsize=8)
def _game(recipe: bytes) -> Game:
    return Game(CompiledGame(*pickle.loads(recipe)))


def _state(recipe: bytes, packed: tuple[Any, ...]) -> State:
    return State(game := _game(recipe), unpack(compiled(game), *packed))


@lru_cache(maxsize=256)
def _seated(agent: _Agent, rules: int, seed: int | None, seat: int) -> Seated:
    """`rules` tells editions apart, since an agent keeps the policy that it has found."""
    return Seated(AgentSpec(agent.name), seed, seat)


def _choose(recipe: bytes, packed: tuple[Any, ...], agent: _Agent) -> str:
    state = _state(recipe, packed)
    seated = _seated(agent, hash(recipe), position_of(state).seed, state.current_player)
    return seated.choose(state).name


def _hint(recipe: bytes, packed: tuple[Any, ...]) -> list[int]:
    question = question_of(_state(recipe, packed))
    best = question.answer_of(Seated(AgentSpec(OPPONENT), 0, question.seat))
    return [*map(question.choices.index, best)]


def _train(recipe: bytes, agent: str) -> None:
    prepare([(AgentSpec(agent), _game(recipe))], max(1, cores() - 1))
