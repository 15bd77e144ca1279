"""Many games at once, as arrays with a row for each game."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from boardwright import limits
from boardwright.backends.machine import Fault, Machine
from boardwright.compiler.kernel.machine import SHARE, mix
from boardwright.compiler.layout import cells, timeline
from boardwright.diagnostics import RulesError
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Call
from boardwright.runtime.position import SEED_MASK, Position, begin

Numbers = NDArray[np.int64]


def game_seeds(seed: int, start: int, stop: int) -> list[int]:
    """The seeds of some games of a run. They have 47 bits, which a spreadsheet keeps whole."""
    counts: Any = np.arange(start + 1, stop + 1, dtype=np.uint64)
    seeds: list[int] = np.asarray(mix(seed & SEED_MASK, counts) >> 16).tolist()
    return seeds


@dataclass(frozen=True)
class Batch:
    """The first axis is the game. Seats count from 0, and an unfinished game's results are 0.
    Seats are the players alone."""

    seeds: Numbers
    finished: NDArray[np.bool_]
    decisions: Numbers
    turns: Numbers
    opener: Numbers  # the seat that was first in turn order
    categories: Numbers  # by seat and category
    tiebreaks: Numbers  # by seat and tie-break
    splits: NDArray[np.int32]  # by seat: as `Result.split`
    taken: NDArray[np.int32]  # by `Batches.action_names`
    drawn: NDArray[np.int32]  # by seat and `Batches.items`: draws from a shuffled pile
    expected: NDArray[np.float64]  # likewise: how many such draws would be usual
    chosen: NDArray[np.int32]  # likewise: 1 if the seat picked it from a menu
    metrics: NDArray[np.int32]  # by seat and metric
    events: NDArray[np.int32]  # by event
    timeline: NDArray[np.int32]  # see `layout.timeline`; no columns unless it was traced
    is_scorable: bool = True  # if not, the scoring failed in mid-game, and nothing was traced

    @cached_property
    def scores(self) -> Numbers:
        return np.asarray(self.categories.sum(axis=2))

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """Each seat's part of the win: all of it, for everyone who meets `scoring.wins`."""
        return np.asarray((self.splits > 0) / np.maximum(1, self.splits))


class Batches:
    """Without `counting`, a batch has no columns in `taken` and the arrays after it."""

    def __init__(self, game: CompiledGame, counting: bool = True) -> None:
        self.game, self.executor, self.counting = game, game.executor, counting
        self.addresses, tallies = self.executor.program.addresses, self.executor.program.tallies
        self.items = tallies.items if counting else []
        names = [game.actions.counted_name(*counted) for counted in tallies.counted]
        self.action_names = list(dict.fromkeys(names)) if counting else []
        self._columns = [self.action_names.index(name) for name in names] if counting else []
        self._study = cells.ROW_RESULTS + self.addresses.result_count
        self.row_size = self._study + self.addresses.study_size * counting

    def random(
        self,
        seeds: Sequence[int] | Numbers,
        max_decisions: int | None = None,
        checked: int = 0,
        traced: bool = False,
    ) -> Batch:
        """The games that `random` agents play. The first `checked` test their invariants at every
        decision, and the rest at the end. The GIL is free while native code plays."""
        last, machine = min(max_decisions or limits.DECISIONS, 2**31 - 1), self._machine(len(seeds))
        wide = np.asarray(seeds, np.int64)
        for cell, half in enumerate((wide & 0x7FFFFFFF, wide >> 31), cells.ROW_SEED):
            machine.load_column(half, self.addresses.end + cell, self.row_size)
        with contextlib.suppress(Fault):  # that game is played again below, to explain it
            machine.call_interruptibly(
                "random_games", len(seeds), last, checked, self.level(traced)
            )
        rows = self._rows(machine)
        status = rows[:, cells.ROW_STATUS]
        if cells.UNPLAYED in status[-1:]:  # a batch stops at the first game that fails
            if traced:
                return replace(self.random(seeds, max_decisions, checked), is_scorable=False)
            failed = int(wide[status == cells.UNPLAYED][0])
            self.explain(begin(self.game, failed).played_randomly(last))
        return self.of_rows(wide, rows, traced)

    def level(self, traced: bool) -> int:
        """What `COUNTING` is in these games."""
        return timeline.TRACING if traced and self.counting else int(self.counting)

    def explain(self, end: Position) -> NoReturn:
        """Raises what stopped a batch at a game that itself plays to its end."""
        scores = end.scores()
        try:
            self.executor.call(self.executor.machine(), end.snapshot.cells, Call("read_metrics"))
        except RulesError as problem:
            raise end.with_seed(problem) from None
        raise AssertionError(f"a game failed only in a batch: {scores}")

    def of(self, positions: Sequence[Position], traced: bool = False) -> Batch:
        """Seeded games that others have played, from `Game.new_state`."""
        machine, row = self._machine(len(positions)), self.addresses.end
        for position in positions:
            machine.load(self.executor.start)
            machine.load([0] * self.addresses.study_size, self.addresses.tally)
            machine.memory[cells.COUNTING] = self.level(traced)
            try:
                for step in position.history.calls()[1:]:
                    machine.calls[step.call.name](*step.call.arguments)
                row = machine.calls["write_row"](row)
            except Fault:
                if traced:
                    return replace(self.of(positions), is_scorable=False)
                self.explain(position)
        seeds = np.array([position.seed for position in positions], np.int64)
        return self.of_rows(seeds, self._rows(machine), traced)

    def _machine(self, games: int) -> Machine:
        machine = self.executor.new_machine(games * self.row_size)
        machine.load(self.executor.start, self.addresses.start)
        return machine

    def _rows(self, machine: Machine) -> NDArray[np.int32]:
        memory = np.asarray(machine.memory, np.int32)
        return memory[self.addresses.end :].reshape(-1, self.row_size)

    def of_rows(self, seeds: Numbers, rows: NDArray[np.int32], traced: bool = False) -> Batch:
        games, players, addresses = len(rows), self.game.players, self.addresses
        width = addresses.result_width
        results = rows[:, cells.ROW_RESULTS :][:, : players * width].reshape(games, players, width)
        figures = results[:, :, :-1].astype(np.int64, order="F")  # sums over seats run faster
        taken = np.zeros((games, len(self.action_names)), np.int32, order="F")
        for count, column in enumerate(self._columns, self._study + 1):
            taken[:, column] += rows[:, count]
        starts = addresses.events, addresses.metrics, addresses.timeline, addresses.drawn
        cuts = [self._study + start - addresses.tally for start in starts]
        _, events, metrics, course, by_item = np.split(rows, cuts, axis=1)
        drawn, expected, chosen = by_item.reshape(games, 3, players, len(self.items)).swapaxes(0, 1)
        return Batch(
            seeds=seeds,
            finished=rows[:, cells.ROW_STATUS] == cells.FINISHED,
            decisions=rows[:, cells.ROW_DECISIONS].astype(np.int64),
            turns=rows[:, cells.ROW_TURNS].astype(np.int64),
            opener=rows[:, cells.ROW_OPENER].astype(np.int64) - 1,
            categories=figures[:, :, : addresses.categories],
            tiebreaks=figures[:, :, addresses.categories :],
            splits=np.asfortranarray(results[:, :, -1]),
            taken=taken,
            drawn=drawn,
            expected=expected / SHARE,
            chosen=chosen,
            metrics=metrics.reshape(games, players, metrics.shape[1] // players),
            events=events,
            timeline=course if traced else course[:, :0],
        )
