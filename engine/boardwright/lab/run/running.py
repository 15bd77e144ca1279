"""Shares out the deals of an experiment, and adds up what comes back."""

from __future__ import annotations

import contextlib
import operator
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from boardwright import interrupts, limits
from boardwright.agents.policies import cores
from boardwright.agents.specs import AgentLike, seat_agents
from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError, WrongUse, error
from boardwright.lab.metrics.lineup import FEWEST_POLICIES, POLICIES, Lineup
from boardwright.lab.run.experiment import Chunk, Experiment, Run
from boardwright.lab.run.rows import Outcomes
from boardwright.lab.run.training import trained
from boardwright.lab.run.workers import CutShort, Processes, Threads, Workers, pack
from boardwright.runtime.batches import Batches, game_seeds
from boardwright.runtime.position import fresh_seed

_TRIAL_SECONDS = 0.02
_TRIAL_DECISIONS = 2_000
_AGENT_COST = 1_000  # an agent's decision, in random ones
_WORTH_PROCESSES = 2.0  # seconds of play
_MOST_ROWS_A_TASK = 10_000
_LOSSES_IN_A_ROW = 3


def make_experiment(
    rule_sets: Sequence[Game],
    games: int,
    agents: AgentLike | Sequence[AgentLike],
    seed: int | None,
    max_decisions: int | None,
    keeps_rows: bool,
    policies: int = POLICIES,
) -> Experiment:
    _check_players(*rule_sets)
    games = _positive("games", games)
    last = None if max_decisions is None else _positive("max_decisions", max_decisions)
    lineup = Lineup(
        seat_agents(agents, rule_sets[0].players), _positive("policies", policies, FEWEST_POLICIES)
    )
    return Experiment(tuple(rule_sets), lineup, games, fresh_seed(seed), last, keeps_rows)


def _check_players(first: Game, *others: Game) -> None:
    for other in others:
        if other.players != first.players:
            ours, theirs = (compiled(game).rules.player_counts for game in (first, other))
            shared = [count for count in ours if count in theirs]
            message = (
                f"the first game has {first.players} players, and the second has {other.players}"
            )
            hint = f"ask for {shared[0]} players" if shared else "simulate each of them apart"
            raise error("player-count", message, hint=hint)


def check_where(jobs: int | None, scheduler: str | None) -> None:
    if jobs is not None:
        _positive("jobs", jobs)
    if scheduler is not None and not scheduler.strip():
        raise WrongUse("give the scheduler's address, such as tcp://127.0.0.1:8786")


def _positive(name: str, value: int, least: int = 1) -> int:
    if not hasattr(value, "__index__") or value < least:
        raise WrongUse(f"`{name}` must be a whole number from {least}, not {value!r}")
    return operator.index(value)


@dataclass
class _Task:
    start: int
    stop: int
    future: Future[Chunk]


def play(
    experiment: Experiment,
    jobs: int | None,
    scheduler: str | None,
    on_chunk: Callable[[Chunk], object],
) -> Run:
    """Chunks reach `on_chunk` in the order of their deals. Ctrl-C, or the loss of the workers,
    ends the run with what it has."""
    check_where(jobs, scheduler)
    experiment = trained(experiment, jobs)
    seconds_in_python = _time_in_python(experiment)
    experiment.warm_up(seconds_in_python)  # first, so that workers find the code cached
    run = Run(experiment, experiment.play(0, 0).totals)
    workers = _make_workers(experiment, jobs, scheduler, seconds_in_python)
    tasks: deque[_Task] = deque()

    def take(task: _Task) -> None:
        with interrupts.held_back():  # or the rows and the figures might disagree
            tasks.remove(task)
            chunk = task.future.result()
            run.totals += chunk.totals
            run.native |= chunk.native
            on_chunk(chunk)

    began = time.perf_counter()
    try:
        for task in _finished_in_order(experiment, workers, tasks):
            take(task)
    except KeyboardInterrupt:
        run.interrupted = True
        for task in [t for t in tasks if t.future.done() and not t.future.exception()]:
            take(task)
    except CutShort as stop:
        if stop.failure and not run.totals.tallies[0].games:
            raise stop.failure from None
        run.interrupted, run.failure = True, stop.failure
    finally:
        run.seconds = time.perf_counter() - began
        workers.close()
    return run


def play_keeping_rows(experiment: Experiment, jobs: int | None, scheduler: str | None) -> Run:
    """For programs, which Ctrl-C must stop as usual."""
    outcomes: list[list[Outcomes]] = []
    run = play(experiment, jobs, scheduler, lambda chunk: outcomes.extend(chunk.outcomes))
    if run.failure:
        played = f"{run.totals.tallies[0].games:,} of {experiment.games:,} games"
        message = f"these figures are of only {played}: {run.failure.diagnostics[0].message}"
        warnings.warn(message, stacklevel=3)
    elif run.interrupted:
        raise KeyboardInterrupt
    run.outcomes = outcomes
    return run


def _finished_in_order(
    experiment: Experiment, workers: Workers, tasks: deque[_Task]
) -> Iterator[_Task]:
    """Only a few tasks are under way at a time, and they are sized by how long the last took."""
    sent, size, losses = 0, 1, 0
    while sent < experiment.deals or tasks:
        while sent < experiment.deals and len(tasks) < workers.room():
            fair_share = -(-(experiment.deals - sent) // workers.count)
            stop = min(experiment.deals, sent + min(size, max(fair_share, size // 8)))
            tasks.append(_Task(sent, stop, workers.submit(sent, stop)))
            sent = stop
        first = tasks[0]
        workers.wait(first.future, 0.5)  # on Windows, a wait cannot hear Ctrl-C
        if not first.future.done():
            continue
        if isinstance(first.future.exception(), workers.lost):
            losses += 1
            if losses == _LOSSES_IN_A_ROW:
                raise CutShort(_keeps_dying(experiment, first))
            workers.recover()
            for task in tasks:
                if task.future.done() and isinstance(task.future.exception(), workers.lost):
                    task.future = workers.submit(task.start, task.stop)
            continue
        chunk, losses = first.future.result(), 0
        size = round(chunk.deals * min(16, workers.task_seconds / max(chunk.seconds, 1e-6))) or 1
        if experiment.keeps_rows:
            size = min(size, _MOST_ROWS_A_TASK)
        yield first


def _keeps_dying(experiment: Experiment, task: _Task) -> RulesError:
    seed = game_seeds(experiment.seed, task.start, task.start + 1)[0]
    message = f"workers died {_LOSSES_IN_A_ROW} times in a row, near the game with seed {seed}"
    hint = "an agent may be crashing or running out of memory: try it with `--jobs 1`"
    return error("worker-lost", message, hint=hint)


def _time_in_python(experiment: Experiment) -> float:
    """How many seconds the experiment would take on the Python back end, to judge by a few
    random games. The cost of a decision differs a thousandfold between games."""
    cost = experiment.games * (1 if experiment.lineup.is_random else _AGENT_COST)
    game, last = compiled(experiment.rule_sets[0]), experiment.max_decisions or limits.DECISIONS
    executor, batches = game.executor, Batches(game, counting=False)
    # A tenth of a second is enough to use a small game's cached code.
    executor.select_tier(cost / 1_000 if executor.has_library else min(0.1, cost / 1_000))
    games, each = 1, 0.0
    with contextlib.suppress(RulesError):  # the run itself reports it, for one of its own games
        batches.random([], 1)  # compiling is not play
        while True:
            began = time.process_time()
            trial = batches.random(
                game_seeds(experiment.seed, 0, games), min(last, _TRIAL_DECISIONS)
            )
            spent = time.process_time() - began
            cut_by = 1 if trial.finished.all() else max(1, last / _TRIAL_DECISIONS)
            each = spent * executor.speed * cut_by / games
            if spent > _TRIAL_SECONDS or 4 * games > cost:
                break
            games *= 4
    return len(experiment.rule_sets) * cost * each


def _make_workers(
    experiment: Experiment, jobs: int | None, scheduler: str | None, seconds: float
) -> Workers:
    if scheduler is not None:
        from boardwright.lab.run.cluster import Cluster

        return Cluster(experiment, scheduler, pack(experiment, seconds))
    count = min(jobs or cores(), experiment.deals)
    if count > 1 and experiment.lineup.is_built_in and experiment.is_native:
        return Threads(experiment, count)
    if count > 1 and (jobs or seconds > _WORTH_PROCESSES):
        return Processes(experiment, count, pack(experiment, seconds))
    return Workers(experiment)
