"""Trains a policy by self-play. The kernel plays and finds the gradient, and this takes the steps.

The result depends only on the rules, the seed, the start and the number of games: gradients are
whole numbers, and a step uses only those operations on floats that every machine rounds alike."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from boardwright.agents.arena import TUNE, Arena, Player, per_point
from boardwright.agents.kernel.cells import ONE, Agent, Lesson, Outcome, P, Rows, Step, W
from boardwright.agents.policy import MadeFor, Policy
from boardwright.agents.settings import Learned
from boardwright.backends.driver import DriverMachine
from boardwright.backends.vectors import WIDTH
from boardwright.compiler.kernel.machine import mix
from boardwright.diagnostics import Note, RulesError, noting
from boardwright.runtime.batches import game_seeds
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.position import SEED_MASK, begin

STEP_GAMES = TUNE.get("batch", 32)
_FEWEST_A_WORKER = 4
_LONGEST_GAME = 3_000  # decisions; a game still going is judged by its scores
_SECONDS_A_GAME = 0.05  # on the Python back end
_HEAVIEST = 32_767 / ONE


class Progress(NamedTuple):
    """One step's games: how many, and their mean score and number of decisions."""

    games: int
    score: float
    decisions: float


class Trainer:
    def __init__(
        self, game: CompiledGame, games: int, seed: int, start: Policy | None, workers: int
    ) -> None:
        game.executor.select_tier(games * _SECONDS_A_GAME)
        self.games, self.done = games, 0
        self.game, self.start = game, start or Policy(MadeFor.of(game))
        self.seed = mix(seed & SEED_MASK, -1 - self.start.games)
        self.row_size = Outcome.SCORES + game.players
        self.arena = arena = Arena(game, [[Player(Learned(), self.start)]], self.row_size, True)
        self.names, (self.weights,) = arena.shared.names, arena.weights
        self.is_used = np.asarray(self.weights.any(axis=1))
        self.exact = self.weights.astype(np.float32) / ONE
        if start is None:
            self.exact[: arena.shared.first_pick] = self._first_weights(arena.shared.first_pick)
            self.weights[:] = np.rint(self.exact * ONE)
        self.squares = np.zeros_like(self.exact)
        self.momenta = np.zeros_like(self.exact)
        self.ages = np.zeros(len(self.names), np.float32)
        self.scale, self.advantage, self.steps = self.start.scale, 1.0, 0
        count = max(1, min(workers, STEP_GAMES // _FEWEST_A_WORKER))
        room = Lesson.SIZE + STEP_GAMES * self.row_size
        self.machines = [arena.machine(room) for _ in range(count)]

    def _first_weights(self, count: int) -> NDArray[np.float32]:
        """Small, and random by name."""
        keys = np.array([zlib.crc32(name.encode()) for name in self.names[:count]], np.uint64)
        counts: Any = keys[:, None] * np.uint64(WIDTH) + np.arange(WIDTH, dtype=np.uint64)
        noise = np.asarray(mix(self.seed, counts) >> 47).astype(np.float32)
        weights = (noise / 32_768 - 1) * np.float32(TUNE.get("init", 0.05))
        weights[: Rows.VALUES + self.game.players] = 0
        weights[Rows.BIAS] = TUNE.get("bias", 0.25)
        return weights.astype(np.float32)

    def run(self) -> Iterator[Progress]:
        games = self.games
        with ThreadPoolExecutor(len(self.machines)) as pool:
            for done in range(0, games, STEP_GAMES):
                seeds = game_seeds(self.seed, done, min(games, done + STEP_GAMES))
                part = done / games
                outcomes = self._play(np.array(seeds, np.int64), pool, part)
                self._rescale(outcomes)
                rate = TUNE.get("rate", 0.01) * (1 - TUNE.get("decay", 0.9) * part)
                self._step(rate)
                scores, decisions = outcomes[:, Outcome.SCORES :], outcomes[:, Outcome.DECISIONS]
                self.done += len(seeds)
                yield Progress(len(seeds), float(scores.mean()), float(decisions.mean()))

    def _play(
        self, seeds: NDArray[np.int64], pool: ThreadPoolExecutor, part: float
    ) -> NDArray[np.int64]:
        lesson = {
            Lesson.TRACE: TUNE.get("trace", 0.9),
            Lesson.ACTOR: 1 / self.advantage,
            Lesson.CRITIC: TUNE.get("critic", 1.0) / self.advantage,
            Lesson.ENTROPY: TUNE.get("entropy", 0.05) * (1 - TUNE.get("edecay", 0.5) * part),
        }
        self.arena.tables[self.arena.first_agent + Agent.PER_POINT] = per_point(self.scale)

        def play(machine: DriverMachine, share: NDArray[np.int64]) -> NDArray[np.int32]:
            room = self.arena.room(machine, P.ROWS)
            room[: Lesson.SIZE] = [*(round(ONE * part) for part in lesson.values()), _LONGEST_GAME]
            rows = room[Lesson.SIZE :].reshape(-1, self.row_size)[: len(share)]
            rows[:, Outcome.SEED], rows[:, Outcome.HIGH_SEED] = share & 0x7FFFFFFF, share >> 31
            if (played := machine.calls["learn"](len(share))) < len(share):
                self._explain(machine, int(share[played]))
            return rows

        first, *others = zip(self.machines, np.array_split(seeds, len(self.machines)), strict=True)
        futures = [pool.submit(play, *other) for other in others]
        return np.concatenate([play(*first), *(f.result() for f in futures)], dtype=np.int64)

    def _explain(self, machine: DriverMachine, seed: int) -> NoReturn:
        """Plays the game on the tape again, in which a rule has failed."""
        picks, step = [], int(machine.memory[W.LAST_STEP])
        while step:
            picks.append(int(machine.memory[step + Step.CHOSEN]))
            step = int(machine.memory[step + Step.BEFORE])
        try:
            position = begin(self.game, seed)
            while (count := len(position.offered())) == 1 or (count and picks):
                position = position.after(picks.pop() if count > 1 else 0)
            position.scores()
        except RulesError as problem:
            raise noting(problem, Note("as a policy was trained")) from None
        raise AssertionError("a game failed only in training")

    def _rescale(self, outcomes: NDArray[np.int64]) -> None:
        """Keeps rewards and advantages near 1, whatever the game's points are like."""
        self.steps += 1
        scores = outcomes[:, Outcome.SCORES :].astype(object)
        scores = 16 * scores - 14 * np.roll(scores, 1, axis=1) * (self.game.players > 1)
        count = scores.size
        spread = (count * int((scores * scores).sum()) - int(scores.sum()) ** 2) / (16 * count) ** 2
        part = max(0.01, 1 / self.steps) if not self.start.games else 0.01
        self.scale = math.sqrt(max(1, (1 - part) * self.scale * self.scale + part * spread))
        square = int(outcomes[:, Outcome.ADVANTAGE].sum()) * 16 / len(outcomes) / ONE / ONE
        part = max(0.1, 1 / self.steps)
        self.advantage = math.sqrt(
            max(0.001, (1 - part) * self.advantage * self.advantage + part * square)
        )

    def _step(self, rate: float) -> None:
        """RMSProp, on the rows that these games used."""
        count = len(self.names)
        flags = [self.arena.room(machine, P.TOUCHED)[:count] for machine in self.machines]
        rows = np.flatnonzero(sum(flags[1:], flags[0]))
        total = np.zeros((len(rows), WIDTH), np.int32)
        for machine, touched in zip(self.machines, flags, strict=True):
            slopes = self.arena.room(machine, P.GRADIENTS)[: count * WIDTH].reshape(-1, WIDTH)
            total += slopes.take(rows, axis=0)
            slopes[rows] = 0
            touched[:] = 0
        slope: Any = total.astype(np.float32)
        b2 = np.float32(TUNE.get("b2", 0.01))
        ages = self.ages[rows] = self.ages[rows] * (1 - b2) + b2
        squares = self.squares.take(rows, axis=0)
        squares += (slope * slope - squares) * (b2 / ages)[:, None]
        self.squares[rows] = squares
        if b1 := TUNE.get("b1", 0):
            m = self.momenta.take(rows, axis=0)
            m += (slope - m) * np.float32(1 - b1)
            self.momenta[rows] = slope = m
        step = slope / (np.sqrt(squares) + np.float32(TUNE.get("eps", 1.0) * ONE))
        rates = (
            np.where(rows < self.arena.shared.first_pick, TUNE.get("hrate", 0.15), 1.0)
            * rate
            * min(1, self.steps / TUNE.get("warm", 10))
        )
        rates[rows < Rows.VALUES + self.game.players] *= TUNE.get("vrate", 1.0)
        exact = self.exact.take(rows, axis=0)
        if wd := TUNE.get("wd", 0):
            exact *= np.float32(1 - wd * rate)
        exact += step * rates.astype(np.float32)[:, None]
        np.clip(exact, -_HEAVIEST, _HEAVIEST, out=exact)
        self.exact[rows] = exact
        self.weights[rows] = np.rint(exact * ONE)
        self.is_used[rows] = True

    def policy(self) -> Policy:
        rows = np.flatnonzero(self.is_used)
        names = [self.names[row] for row in rows]
        trained = self.start.games + self.done
        return Policy(MadeFor.of(self.game), trained, self.scale, names, self.weights[rows])
