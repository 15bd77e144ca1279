"""Finds the policy that an agent's settings name: in a file, in the cache, or by training it.

A trained one depends only on the rules and the settings. Its root is trained on the game's base
with the default options, and then goes on with the rules themselves, even if those are the base.
So a variant needs only the short second stage, and is trained just as much as its base."""

from __future__ import annotations

import contextlib
import hashlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from boardwright.agents.policy import MadeFor, Policy, check_made_for, policy_from, read_policy
from boardwright.agents.settings import Learned, Restriction
from boardwright.agents.specs import AgentSpec
from boardwright.agents.tables.restrictions import restriction_table
from boardwright.agents.trials import Schooling
from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError
from boardwright.files import cache as disk
from boardwright.files.document import load_document
from boardwright.runtime.batches import Batches, game_seeds
from boardwright.runtime.compiled import CompiledGame

_ROOT_DECISIONS = 6_000_000  # in as many random games as a root is trained on
_FEWEST_GAMES, _MOST_GAMES = 4_000, 200_000
_SECOND_STAGE = 6  # has one game for so many of the first
_RETRAINING = 3  # times as many, where it must find a way round a restriction


class Stopped(Exception):
    """Training was asked to stop."""


def cores() -> int:
    from loky import cpu_count  # unlike that of `os`, it heeds a container's quota

    return int(cpu_count())


@cache
def _recipe() -> str:
    """Whatever changes how the engine plays or learns changes what a seed gives."""
    engine = Path(__file__).parents[1]
    sources = sorted(
        path for part in ("agents", "compiler") for path in (engine / part).rglob("*.py")
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


@lru_cache(maxsize=16)
def usual_games(game: CompiledGame) -> int:
    """How many games a root is trained on: more where they are short."""
    game.executor.select_tier(0.1)  # enough to use code that is already compiled
    trial = Batches(game, counting=False).random(game_seeds(0, 0, 8), 2_000)
    games = _ROOT_DECISIONS * len(trial.decisions) // max(1, int(trial.decisions.sum()))
    return int(float(f"{min(max(games, _FEWEST_GAMES), _MOST_GAMES):.2g}"))


@lru_cache(maxsize=16)
def _base_of(game: CompiledGame) -> CompiledGame:
    """The game itself, if its base cannot be played by as many."""
    bases = game.document.bases
    if bases or MadeFor.of(game).settings:
        with contextlib.suppress(RulesError):
            document = load_document(bases[-1]) if bases else game.document
            base = CompiledGame(document, game.players, {}, game.executor.backend)
            usual_games(base)
            return base
    return game


@dataclass(frozen=True)
class Stage:
    """Some games of training, after those of another stage."""

    game: CompiledGame
    seed: int
    games: int
    restriction: Restriction | None = None
    before: Stage | None = None

    @cached_property
    def key(self) -> str:
        earlier = self.before.key if self.before else _recipe()
        text = repr(
            ("policy", earlier, MadeFor.of(self.game), self.seed, self.games, self.restriction)
        )
        return hashlib.sha256(text.encode()).hexdigest()

    def cached(self) -> Policy | None:
        content = disk.read(self.key)
        return _parsed(content) if content else None


@lru_cache(maxsize=16)
def _parsed(content: bytes) -> Policy:
    return policy_from(content, "in the cache")


def stage_of(settings: Learned, game: CompiledGame) -> Stage:
    base = game if settings.afresh else _base_of(game)
    games = settings.games or usual_games(base) + usual_games(base) // _SECOND_STAGE
    seed, later = settings.seed or 0, games // (_SECOND_STAGE + 1)
    root = Stage(base, seed, games - later, settings.restriction if settings.afresh else None)
    if settings.restriction and not settings.afresh:
        later *= _RETRAINING
    return Stage(game, seed, later, settings.restriction, root)


def is_ready(spec: AgentSpec, game: Game) -> bool:
    """Whether `prepare` would not train."""
    if spec.policy or not (settings := spec.policy_settings):
        return True
    return bool(settings.file or stage_of(settings, compiled(game)).cached())


def prepare(
    wanted: Sequence[tuple[AgentSpec, Game]],
    jobs: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    stop: threading.Event | None = None,
) -> list[AgentSpec]:
    """The specs, each with its policy for its game. If any must be trained, this thread tells
    `on_progress` how many games are done, and of how many. Raises `Stopped` once `stop` is set."""
    policies: dict[int, Policy] = {}
    stages: dict[int, Stage] = {}
    for index, (spec, game) in enumerate(wanted):
        if spec.policy or not spec.is_built_in:
            continue
        if restriction := spec.settings.restriction:  # a wrong name is told before any training
            restriction_table(compiled(game), restriction)
        if not (settings := spec.policy_settings):
            continue
        if settings.file:
            policies[index] = read_policy(settings.file)
            check_made_for(policies[index], compiled(game), settings.file)
        else:
            stages[index] = stage_of(settings, compiled(game))
    if stages:
        course = Course(list(stages.values()), jobs, stop)
        found = course.finish(lambda: on_progress and on_progress(course.done, course.total))
        policies |= zip(stages, found, strict=True)
    return [
        replace(spec, policy=policies[index]) if index in policies else spec
        for index, (spec, _) in enumerate(wanted)
    ]


class Course:
    """Trains those stages that are not cached, side by side."""

    def __init__(
        self, stages: Sequence[Stage], jobs: int | None, stop: threading.Event | None = None
    ) -> None:
        self.stages, self.jobs, self.stop = stages, jobs, stop
        self.halt = threading.Event()
        self.counts: list[int] = []  # of games, which any thread may add to
        self.policies: dict[str, Policy] = {}
        self.later = self._missing(stages)
        self.roots = self._missing([stage.before for stage in self.later if stage.before])
        self.games = {stage.key: stage.games for stage in self.roots + self.later}

    def _missing(self, stages: Sequence[Stage]) -> list[Stage]:
        distinct = {stage.key: stage for stage in stages}
        for key, stage in distinct.items():
            if policy := stage.cached():
                self.policies[key] = policy
        return [stage for key, stage in distinct.items() if key not in self.policies]

    @property
    def done(self) -> int:
        return sum(self.counts)

    @property
    def total(self) -> int:
        return sum(self.games.values())

    def finish(self, report: Callable[[], object]) -> list[Policy]:
        for stages in filter(None, (self.roots, self.later)):
            self._train(stages, report)
        return [self.policies[stage.key] for stage in self.stages]

    def _train(self, stages: list[Stage], report: Callable[[], object]) -> None:
        jobs = self.jobs or cores()
        report()
        with ThreadPoolExecutor(min(jobs, len(stages))) as pool:
            try:
                pending = {pool.submit(self._run, s, -(-jobs // len(stages))) for s in stages}
                while pending:
                    finished, pending = wait(pending, 0.1, FIRST_EXCEPTION)
                    for future in finished:
                        future.result()
                    if self.stop and self.stop.is_set():
                        raise Stopped
                    report()
            except BaseException:
                self.halt.set()
                raise

    def _run(self, stage: Stage, workers: int) -> None:
        start = self.policies[stage.before.key] if stage.before else None
        trainer = Schooling(stage.game, stage.games, stage.seed, start, workers, stage.restriction)
        for count in trainer.run():
            self.games[stage.key] = trainer.games
            self.counts.append(count)
            if self.halt.is_set():
                return
        policy = trainer.policy()
        disk.write(stage.key, policy.to_bytes())
        self.policies[stage.key] = policy
