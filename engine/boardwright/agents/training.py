"""Trains a policy by self-play. The kernel plays and finds the gradient, and this takes the steps.

The result depends on the rules, the seed, the start and the number of games, and on nothing else.
The settings here serve every game, since rewards and advantages are kept near 1."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from boardwright.agents.arena import Arena
from boardwright.agents.kernel.cells import ONE, RIVAL, Agent, Lesson, Outcome, P, Rows, W
from boardwright.agents.optimiser import Optimiser
from boardwright.agents.players import Player, is_perfect, per_point
from boardwright.agents.policy import MadeFor, Policy
from boardwright.agents.settings import Learned, Restriction, settings_for
from boardwright.agents.tables.features import is_liking
from boardwright.backends.driver import DriverMachine
from boardwright.backends.vectors import WIDTH
from boardwright.compiler.kernel.machine import mix
from boardwright.diagnostics import Note, RulesError, noting
from boardwright.runtime.batches import Numbers, game_seeds
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.position import SEED_MASK, begin
from boardwright.runtime.stakes import stakes_of

STEP_GAMES = 32
TRACE = 0.9  # the λ of the returns
CRITIC = 1.0  # the weight of the values' errors in the hidden layer's gradient
# Each goes evenly from its first number to its second: from scratch, and from a trained policy.
RATES = (0.01, 0.001), (0.006, 0.0003)
ENTROPY = (0.1, 0.05), (0.05, 0.02)
# Without chance, self-play would soon repeat a few games. So it explores more, and begins at random
# for up to this part of a game's usual length.
PERFECT_ENTROPY, OPENING = ((0.3, 0.12), (0.12, 0.1)), 0.7
# A trained policy first forgets this much of its likings, if it has the games to learn them again:
# so many, and such a part of those that it has had.
FORGOTTEN, RELEARNING = 0.5, (640, 1 / 8)
FIRST_WEIGHTS, FIRST_BIAS = 0.1, 0.25
STRAIGHT = WIDTH // 2  # the numbers of a pick's rows that are not bent
_WARM_UP = 10  # steps
_FEWEST_A_WORKER = 4  # games in a step
_SECONDS_A_GAME = 0.05  # on the Python back end


class Trainer:
    def __init__(
        self,
        game: CompiledGame,
        games: int,
        seed: int,
        start: Policy | None = None,
        workers: int = 1,
        restriction: Restriction | None = None,
    ) -> None:
        game.executor.select_tier(games * _SECONDS_A_GAME)
        self.game, self.games, self.done, self.steps = game, games, 0, 0
        self.start, self.is_fresh = start or Policy(MadeFor.of(game)), start is None
        self.seed = mix(seed & SEED_MASK, -1 - self.start.games)
        self.scale, self.advantage, self.length = self.start.scale, 1.0, 0
        self.is_perfect = is_perfect(game)
        self.row_size = Outcome.SCORES + game.players
        player = Player(Learned(**settings_for(restriction)), self.start)
        self.arena = arena = Arena(game, [[player]], self.row_size, learning=True)
        self.names, (self.weights,) = arena.shared.names, arena.weights
        self.first_input = Rows.VALUES + game.players
        self.is_used = np.asarray(self.weights.any(axis=1))
        if self.is_fresh:
            self._draw_weights()
        else:
            self._loosen()
        self.optimiser = Optimiser(self.weights, self.first_input, arena.shared.first_pick)
        count = max(1, min(workers, STEP_GAMES // _FEWEST_A_WORKER))
        room = Lesson.SIZE + STEP_GAMES * self.row_size
        self.machines = [arena.machine(room) for _ in range(count)]

    def _draw_weights(self) -> None:
        """Small ones, which go by the features' names."""
        keys = np.array([zlib.crc32(name.encode()) for name in self.names], np.uint64)
        counts: Any = keys[:, None] * np.uint64(WIDTH) + np.arange(WIDTH, dtype=np.uint64)
        noise = np.asarray(mix(self.seed, counts) >> 47).astype(np.int64) - (1 << 15)
        self.weights[:] = noise * round(FIRST_WEIGHTS * ONE) >> 15
        self.weights[: self.first_input] = 0
        self.weights[self.arena.shared.first_pick :, :STRAIGHT] = 0
        self.weights[Rows.BIAS] = round(FIRST_BIAS * ONE)
        self.weights[Rows.BENDS, STRAIGHT:] = np.resize([1, -1], WIDTH - STRAIGHT)

    def _loosen(self) -> None:
        """A pick that a policy has given up is never tried, so an edit that makes it good would
        go unseen. All are loosened, and not the edited alone, so that a base is treated alike."""
        needed = max(RELEARNING[0], RELEARNING[1] * self.start.games)
        rows = [row for row, name in enumerate(self.names) if is_liking(name)]
        kept = 1 - FORGOTTEN * min(1, self.games / needed)
        self.weights[rows] = np.rint(self.weights[rows] * kept)

    def run(self) -> Iterator[int]:
        """Gives the number of games after each step."""
        with ThreadPoolExecutor(len(self.machines)) as pool:
            while self.done < self.games:
                seeds = game_seeds(self.seed, self.done, min(self.games, self.done + STEP_GAMES))
                outcomes = self._play(np.array(seeds, np.int64), pool)
                self.steps += 1
                self._rescale(outcomes)
                self._step(self._now(RATES) * min(1, self.steps / _WARM_UP))
                self.done += len(seeds)
                yield len(seeds)

    def _now(self, schedules: tuple[tuple[float, float], ...]) -> float:
        first, last = schedules[not self.is_fresh]
        return first + (last - first) * self.done / self.games

    def _play(self, seeds: Numbers, pool: ThreadPoolExecutor) -> Numbers:
        opening = OPENING * self.length * self.is_perfect
        entropy = self._now(PERFECT_ENTROPY if self.is_perfect else ENTROPY)
        lesson = TRACE, 1 / self.advantage, CRITIC / self.advantage, entropy
        self.arena.tables[self.arena.first_agent + Agent.PER_POINT] = per_point(self.scale)

        def play(machine: DriverMachine, share: Numbers) -> NDArray[np.int32]:
            room = self.arena.room(machine, P.ROWS)
            room[: Lesson.SIZE] = [*(round(ONE * part) for part in lesson), round(opening)]
            rows = room[Lesson.SIZE :].reshape(-1, self.row_size)[: len(share)]
            rows[:, Outcome.SEED], rows[:, Outcome.HIGH_SEED] = share & 0x7FFFFFFF, share >> 31
            if (played := machine.calls["learn"](len(share))) < len(share):
                self._explain(machine, int(share[played]))
            return rows

        first, *others = zip(self.machines, np.array_split(seeds, len(self.machines)), strict=True)
        futures = [pool.submit(play, *other) for other in others]
        return np.concatenate([play(*first), *(f.result() for f in futures)], dtype=np.int64)

    def _explain(self, machine: DriverMachine, seed: int) -> NoReturn:
        """Plays the game again in which a rule has failed."""
        try:
            position = begin(self.game, seed)
            for action in self.arena.room(machine, P.TAKEN)[: machine.memory[W.TAKEN_COUNT]]:
                position = position.after(position.find(action))
            position.scores()
        except RulesError as problem:
            raise noting(problem, Note("as a policy was trained")) from None
        raise AssertionError("a game failed only in training")

    def _rescale(self, outcomes: Numbers) -> None:
        """Follows the spread of the rewards, and that of the advantages."""
        scores, stakes = outcomes[:, Outcome.SCORES :], stakes_of(self.game)
        self.length = int(outcomes[:, Outcome.DECISIONS].sum()) // len(outcomes)
        rivals = np.roll(scores, 1, axis=1) * (not (stakes.is_common or stakes.has_condition))
        leads = (16 * scores - RIVAL * rivals).ravel().tolist()
        count = len(leads)
        variance = (count * sum(lead * lead for lead in leads) - sum(leads) ** 2) / count**2 / 256
        if stakes.has_condition:  # these rewards are squeezed towards 0, so their size counts
            variance += (sum(leads) / count / 16) ** 2
        self.scale = _follow(self.scale, variance, max(0.01, self.is_fresh / self.steps), 1)
        square = 16 * int(outcomes[:, Outcome.ADVANTAGE].sum()) / len(outcomes) / (ONE * ONE)
        self.advantage = _follow(self.advantage, square, max(0.1, 1 / self.steps), 0.001)

    def _step(self, rate: float) -> None:
        count = len(self.names)
        flags = [self.arena.room(machine, P.TOUCHED)[:count] for machine in self.machines]
        flags[0][: self.first_input] = 1
        rows = np.flatnonzero(sum(flags[1:], flags[0]))
        gradient = np.zeros((len(rows), WIDTH), np.int32)
        for machine, touched in zip(self.machines, flags, strict=True):
            slopes = self.arena.room(machine, P.GRADIENTS)[: count * WIDTH].reshape(-1, WIDTH)
            gradient += slopes.take(rows, axis=0)
            slopes[rows] = touched[:] = 0
        if gradient[Rows.BIAS, 0]:  # else nobody had a choice
            self.optimiser.step(rows, gradient, rate)
            self.is_used[rows[1:]] = True

    def policy(self) -> Policy:
        rows = np.flatnonzero(self.is_used)
        names, games = [self.names[row] for row in rows], self.start.games + self.done
        weights, previews = self.weights[rows], self.start.previews
        return Policy(MadeFor.of(self.game), games, self.scale, names, weights, previews)


def _follow(root: float, square: float, part: float, least: float) -> float:
    """A running root mean square."""
    return math.sqrt(max(least, (1 - part) * root * root + part * square))
