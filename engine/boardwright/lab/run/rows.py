"""A row for each game, as Python data or as CSV."""

from __future__ import annotations

import csv
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from boardwright.api import Game, compiled
from boardwright.diagnostics import printable
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.stats.sums import Numbers
from boardwright.runtime.batches import Batch
from boardwright.runtime.names import text

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


@dataclass(frozen=True)
class Outcomes:
    """What a row needs of a batch, whose games are numbered from `first`."""

    first: int
    seeds: Numbers
    finished: NDArray[np.bool_]
    decisions: Numbers
    turns: Numbers
    opener: Numbers
    shares: NDArray[np.float64]
    categories: Numbers
    metrics: NDArray[np.int32]
    events: NDArray[np.int32]

    @classmethod
    def of(cls, batch: Batch, first: int) -> Outcomes:
        names = list(cls.__dataclass_fields__)[1:]
        return cls(first, *(getattr(batch, name).copy() for name in names))

    @classmethod
    def joined(cls, parts: Sequence[Outcomes]) -> Outcomes:
        names = list(cls.__dataclass_fields__)[1:]
        columns = (np.concatenate([getattr(part, name) for part in parts]) for name in names)
        return cls(parts[0].first, *columns)


class _Names:
    """What each rule set calls its columns of one kind."""

    def __init__(self, of_each: Sequence[Sequence[str]]) -> None:
        self.of_each, self.every = of_each, list(dict.fromkeys(itertools.chain(*of_each)))


class Rows:
    """With `labels`, a first column under that `heading` says which rule set a row is of."""

    def __init__(
        self, games: Sequence[Game], lineup: Lineup, heading: str = "", labels: Sequence[Any] = ()
    ) -> None:
        self.games, self.labels = games, list(labels)
        turns = range(len(lineup.rotations))
        self.agents = [lineup.flag(turn, at) for at in range(lineup.policies) for turn in turns]
        self.categories = _Names([game.categories for game in games])
        rules = [compiled(game).rules for game in games]
        self.metrics = _Names([[metric.name for metric in each.metrics] for each in rules])
        self.events = _Names([list(each.symbols.events) for each in rules])
        self.seats = seats = range(max(game.players for game in games))
        self.header = [
            *([heading] if labels else []),
            *("game", "seed", "agents", "finished", "decisions", "turns", "first_seat"),
            *(f"win_{seat}" for seat in seats),
            *(f"score_{seat}" for seat in seats),
            *(f"score_{seat}_{name}" for seat in seats for name in self.categories.every),
            *(f"metric_{seat}_{name}" for seat in seats for name in self.metrics.every),
            *(f"event_{name}" for name in self.events.every),
        ]

    def of(self, outcomes: Sequence[Outcomes]) -> Iterator[tuple[Any, ...]]:
        """Game by game, with the rule sets side by side."""
        tables = [self._table(index, each) for index, each in enumerate(outcomes)]
        return (row for together in zip(*tables, strict=True) for row in together)

    def dicts(self, kept: Iterable[Sequence[Outcomes]]) -> list[dict[str, Any]]:
        rows = (row for outcomes in kept for row in self.of(outcomes))
        return [dict(zip(self.header, row, strict=True)) for row in rows]

    def _table(self, index: int, outcomes: Outcomes) -> Iterator[tuple[Any, ...]]:
        count = len(outcomes.seeds)
        numbers = range(outcomes.first, outcomes.first + count)
        unfinished = np.flatnonzero(~outcomes.finished).tolist()

        def outcome(values: NDArray[Any]) -> list[Any]:
            column: list[Any] = values.tolist()
            for game in unfinished:
                column[game] = None
            return column

        def named(values: NDArray[Any], names: _Names) -> Iterator[list[Any]]:
            """By game, seat and name. Other rule sets may have more names, or more seats."""
            own = names.of_each[index]
            for seat, name in itertools.product(self.seats, names.every):
                is_known = name in own and seat < values.shape[1]
                yield outcome(values[:, seat, own.index(name)]) if is_known else [None] * count

        single = _Names([[""]] * len(self.games))
        events = named(outcomes.events[:, None], self.events)
        facts = outcomes.finished, outcomes.decisions, outcomes.turns, outcomes.opener
        return zip(
            *([[self.labels[index]] * count] if self.labels else []),
            numbers,
            outcomes.seeds.tolist(),
            [self.agents[number % len(self.agents)] for number in numbers],
            *(fact.tolist() for fact in facts),
            *named(outcomes.shares[:, :, None], single),
            *named(outcomes.categories.sum(axis=2, keepdims=True), single),
            *named(outcomes.categories, self.categories),
            *named(outcomes.metrics, self.metrics),
            *itertools.islice(events, len(self.events.every)),
            strict=True,
        )


def comparison_rows(games: Sequence[Game], lineup: Lineup) -> Rows:
    return Rows(games, lineup, "rules", ["a", "b"])


def sweep_rows(games: Sequence[Game], lineup: Lineup, option: str) -> Rows:
    values = [game.options[option] for game in games]
    labels = [value if type(value) is int else text(value) for value in values]
    return Rows(games, lineup, f"option_{option}", labels)


def plain_cell(value: Any) -> Any:
    """Text that no spreadsheet takes for a formula, even one that splits cells at semicolons."""
    if not isinstance(value, str):
        return value
    pieces = printable(value).split(";")
    return ";".join("'" * p.lstrip(' "').startswith(_FORMULA_STARTS) + p for p in pieces)


class CsvWriter:
    """Takes over `rows`, and makes its texts safe."""

    def __init__(self, file: IO[str], rows: Rows) -> None:
        self.rows, self.writer = rows, csv.writer(file)
        rows.labels = [plain_cell(label) for label in rows.labels]
        rows.agents = [plain_cell(agents) for agents in rows.agents]
        if not str([rows.header, rows.labels, rows.agents]).isascii():
            file.write("\ufeff")  # without it, Excel does not read UTF-8
        self.writer.writerow(map(plain_cell, rows.header))

    def write(self, outcomes: Sequence[Outcomes]) -> None:
        self.writer.writerows(self.rows.of(outcomes))
