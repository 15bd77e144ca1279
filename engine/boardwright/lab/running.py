"""Shares out the deals of a plan, and adds up what comes back."""

from __future__ import annotations

import contextlib
import operator
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from boardwright.agents.specs import AgentLike, seat_agents
from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError, WrongUse, error
from boardwright.lab import ctrl_c
from boardwright.lab.lineup import Lineup
from boardwright.lab.plan import Part, Plan, Totals
from boardwright.lab.rows import Results
from boardwright.lab.workers import Processes, Threads, Workers, pack
from boardwright.runtime.batches import Batches, game_seeds
from boardwright.runtime.position import fresh_seed

_PYTHON_DECISIONS_A_SECOND = 50_000
_AGENT_COST = 1_000  # an agent's decision, in random ones
_WORTH_PROCESSES = 2.0  # seconds of play
_MOST_ROWS_A_TASK = 10_000
_LOSSES_IN_A_ROW = 3


def make_plan(
    rule_sets: Sequence[Game],
    games: int,
    agents: AgentLike | Sequence[AgentLike],
    seed: int | None,
    max_decisions: int | None,
    keeps_results: bool,
) -> Plan:
    games = _positive("games", games)
    last = None if max_decisions is None else _positive("max_decisions", max_decisions)
    lineup = Lineup(seat_agents(agents, rule_sets[0].players))
    return Plan(tuple(rule_sets), lineup, games, fresh_seed(seed), last, keeps_results)


def _positive(name: str, value: int) -> int:
    if not hasattr(value, "__index__") or value < 1:
        raise WrongUse(f"`{name}` must be a whole number from 1, not {value!r}")
    return operator.index(value)


@dataclass
class Run:
    """What has been played of a plan. `seconds` leaves out loading and compiling."""

    plan: Plan
    totals: Totals
    seconds: float = 0.0
    native: bool = False
    interrupted: bool = False
    results: list[list[Results]] = field(default_factory=list)


@dataclass
class _Task:
    start: int
    stop: int
    future: Future[Part]


def play(
    plan: Plan, jobs: int | None, scheduler: str | None, on_part: Callable[[Part], object]
) -> Run:
    """Parts reach `on_part` in the order of their deals. Ctrl-C ends the run with what it has."""
    jobs = None if jobs is None else _positive("jobs", jobs)
    if scheduler is not None and not scheduler.strip():
        raise WrongUse("give the scheduler's address, such as tcp://127.0.0.1:8786")
    seconds_in_python = _guess_seconds(plan)
    plan.warm_up(seconds_in_python)  # before any worker starts, so that they find the code cached
    run = Run(plan, plan.play(0, 0).totals)
    workers = _hire(plan, jobs, scheduler, seconds_in_python)
    tasks: deque[_Task] = deque()

    def take(task: _Task) -> None:
        with ctrl_c.held_back():  # or the rows and the figures might disagree
            tasks.remove(task)
            part = task.future.result()
            run.totals += part.totals
            run.native |= part.native
            on_part(part)

    began = time.perf_counter()
    try:
        for task in _finished_in_order(plan, workers, tasks):
            take(task)
    except KeyboardInterrupt:
        run.interrupted = True
        for task in [t for t in tasks if t.future.done() and not t.future.exception()]:
            take(task)
    finally:
        run.seconds = time.perf_counter() - began
        workers.close()
    return run


def play_keeping_rows(plan: Plan, jobs: int | None, scheduler: str | None) -> Run:
    """For programs, which Ctrl-C must stop as usual."""
    results: list[list[Results]] = []
    run = play(plan, jobs, scheduler, lambda part: results.extend(part.results))
    if run.interrupted:
        raise KeyboardInterrupt
    run.results = results
    return run


def _finished_in_order(plan: Plan, workers: Workers, tasks: deque[_Task]) -> Iterator[_Task]:
    """Only a few tasks are under way at a time, and they are sized by how long the last took."""
    sent, size, losses = 0, 1, 0
    while sent < plan.deals or tasks:
        while sent < plan.deals and len(tasks) < workers.room():
            fair_share = -(-(plan.deals - sent) // workers.count)
            stop = min(plan.deals, sent + min(size, max(fair_share, size // 8)))
            tasks.append(_Task(sent, stop, workers.submit(sent, stop)))
            sent = stop
        first = tasks[0]
        workers.wait(first.future, 0.5)  # on Windows, a wait cannot hear Ctrl-C
        if not first.future.done():
            continue
        if isinstance(first.future.exception(), workers.lost):
            losses += 1
            if losses == _LOSSES_IN_A_ROW:
                raise _keeps_dying(plan, first)
            workers.recover()
            for task in tasks:
                if task.future.done() and isinstance(task.future.exception(), workers.lost):
                    task.future = workers.submit(task.start, task.stop)
            continue
        part, losses = first.future.result(), 0
        size = round(part.deals * min(16, workers.task_seconds / max(part.seconds, 1e-6))) or 1
        if plan.keeps_results:
            size = min(size, _MOST_ROWS_A_TASK)
        yield first


def _keeps_dying(plan: Plan, task: _Task) -> RulesError:
    seed = game_seeds(plan.seed, task.start, task.start + 1)[0]
    message = f"workers died {_LOSSES_IN_A_ROW} times in a row, near the game with seed {seed}"
    hint = "an agent may be crashing or running out of memory: try it with `--jobs 1`"
    return error("worker-lost", message, hint=hint)


def _guess_seconds(plan: Plan) -> float:
    """How long the plan would take on the Python back end."""
    cost = plan.games * (1 if plan.lineup.is_random else _AGENT_COST)
    first, decisions = plan.rule_sets[0], 100.0
    compiled(first).executor.select_tier(
        min(0.1, cost / 1_000)
    )  # enough to use code that is already compiled
    with contextlib.suppress(RulesError):  # the run itself reports it, for one of its own games
        trial = Batches(compiled(first), counting=False).random(game_seeds(plan.seed, 0, 3), 2_000)
        decisions = 1 + float(trial.decisions.mean())
    return len(plan.rule_sets) * cost * decisions / _PYTHON_DECISIONS_A_SECOND


def _hire(plan: Plan, jobs: int | None, scheduler: str | None, seconds: float) -> Workers:
    if scheduler is not None:
        from boardwright.lab.cluster import Cluster

        return Cluster(plan, scheduler, pack(plan, seconds))
    count = min(jobs or _cores(), plan.deals)
    if count > 1 and plan.lineup.is_random and plan.is_native:
        return Threads(plan, count)
    if count > 1 and (jobs or seconds > _WORTH_PROCESSES):
        return Processes(plan, count, pack(plan, seconds))
    return Workers(plan)


def _cores() -> int:
    from loky import cpu_count  # unlike that of `os`, it heeds a container's quota

    return int(cpu_count())
