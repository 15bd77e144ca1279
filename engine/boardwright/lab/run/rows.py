"""A row for each game, as Python data or as CSV."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


def _names_of(game: Game) -> dict[str, Sequence[str]]:
    """Of the columns that each seat has, and of the events."""
    rules = compiled(game).rules
    metrics = [metric.name for metric in rules.metrics]
    return {"categories": game.categories, "metrics": metrics, "events": [*rules.symbols.events]}


class Rows:
    """`labels` has first columns, by their headings, that say which rule set a row is of. There are
    columns for all that these games have, and any that share a file with them `beside`."""

    def __init__(
        self,
        games: Sequence[Game],
        lineup: Lineup,
        labels: Mapping[str, Sequence[Any]] | None = None,
        beside: Sequence[Game] = (),
    ) -> None:
        self.labels = dict(labels or {})
        turns = range(len(lineup.rotations))
        self.agents = [lineup.flag(turn, at) for at in range(lineup.policies) for turn in turns]
        self.own, every = [*map(_names_of, games)], [*map(_names_of, beside or games)]
        self.names = names = {
            part: list(dict.fromkeys(name for each in every for name in each[part]))
            for part in every[0]
        }
        self.seats = seats = range(max(game.players for game in beside or games))
        self.header = [
            *self.labels,
            *("game", "seed", "agents", "finished", "decisions", "turns", "first_seat"),
            *(f"win_{seat}" for seat in seats),
            *(f"score_{seat}" for seat in seats),
            *(f"score_{seat}_{name}" for seat in seats for name in names["categories"]),
            *(f"metric_{seat}_{name}" for seat in seats for name in names["metrics"]),
            *(f"event_{name}" for name in names["events"]),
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

        def by_seat(values: NDArray[Any]) -> Iterator[list[Any]]:
            for seat in self.seats:
                yield outcome(values[:, seat]) if seat < values.shape[1] else [None] * count

        def by_name(values: NDArray[Any], part: str) -> Iterator[list[Any]]:
            own = self.own[index][part]
            for name in self.names[part]:
                yield outcome(values[:, own.index(name)]) if name in own else [None] * count

        def by_both(values: NDArray[Any], part: str) -> Iterator[list[Any]]:
            for seat in self.seats:
                if seat < values.shape[1]:
                    yield from by_name(values[:, seat], part)
                else:
                    yield from [[None] * count] * len(self.names[part])

        facts = outcomes.finished, outcomes.decisions, outcomes.turns, outcomes.opener
        return zip(
            *([labels[index]] * count for labels in self.labels.values()),
            numbers,
            outcomes.seeds.tolist(),
            [self.agents[number % len(self.agents)] for number in numbers],
            *(fact.tolist() for fact in facts),
            *by_seat(outcomes.shares),
            *by_seat(outcomes.categories.sum(axis=2)),
            *by_both(outcomes.categories, "categories"),
            *by_both(outcomes.metrics, "metrics"),
            *by_name(outcomes.events, "events"),
            strict=True,
        )


def comparison_rows(games: Sequence[Game], lineup: Lineup) -> Rows:
    return Rows(games, lineup, {"rules": ["a", "b"]})


def sweep_rows(
    games: Sequence[Game], lineup: Lineup, varied: Sequence[str], beside: Sequence[Game]
) -> Rows:
    known = [{"players": game.players} | game.options for game in games]
    labels = {
        name if name == "players" else f"option_{name}": [
            own[name] if type(own[name]) is int else text(own[name]) for own in known
        ]
        for name in varied
    }
    return Rows(games, lineup, labels, beside)


def plain_cell(value: Any) -> Any:
    """Text that no spreadsheet takes for a formula, even one that splits cells at semicolons."""
    if not isinstance(value, str):
        return value
    pieces = printable(value).split(";")
    return ";".join("'" * p.lstrip(' "').startswith(_FORMULA_STARTS) + p for p in pieces)


class CsvWriter:
    """Takes over the `Rows` of some runs, which have one header, and makes their texts safe."""

    def __init__(self, file: IO[str], parts: Sequence[Rows]) -> None:
        self.writer = csv.writer(file)
        for rows in parts:
            rows.labels = {name: [*map(plain_cell, own)] for name, own in rows.labels.items()}
            rows.agents = [plain_cell(agents) for agents in rows.agents]
        if not str([(rows.header, rows.labels, rows.agents) for rows in parts]).isascii():
            file.write("\ufeff")  # without it, Excel does not read UTF-8
        self.writer.writerow(map(plain_cell, parts[0].header))

    def write(self, rows: Rows, outcomes: Sequence[Outcomes]) -> None:
        self.writer.writerows(rows.of(outcomes))
