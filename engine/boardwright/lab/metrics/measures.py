"""What is measured in each game, as whole numbers."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardwright.api import Game, compiled
from boardwright.compiler.kernel.machine import SHARE
from boardwright.lab.metrics.course import Course
from boardwright.lab.metrics.labels import PER_GAME, TABLE_WINS
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.stats.sums import Numbers, Sums, histogram
from boardwright.language.types import BOOL
from boardwright.runtime.batches import Batch, Batches
from boardwright.runtime.stakes import stakes_of

CHARTED = ("turns", "winning_score", "margin")


class Key(NamedTuple):
    """A measure, and the seat, name or item that it is of."""

    measure: str
    of: str = ""

    @property
    def metric(self) -> str:
        """Its name in a comparison."""
        group, _, figure = self.measure.partition(".")
        return ".".join(filter(None, [group, self.of, figure]))


@dataclass(frozen=True)
class Tally:
    """All that is kept of some games. Only deals whose games all finished are in the `sums`."""

    games: int
    unfinished: int
    decisions: int
    sums: Sums
    histograms: dict[str, Counter[int]]
    course: Course

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.games + other.games,
            self.unfinished + other.unfinished,
            self.decisions + other.decisions,
            self.sums + other.sums,
            {name: bins + other.histograms[name] for name, bins in self.histograms.items()},
            self.course + other.course,
        )


@dataclass(frozen=True)
class Deals:
    """`values` has a row for each measure, and a column for each deal. `policy` says which of the
    `policies` played it."""

    values: Numbers
    games: Numbers
    whole: NDArray[np.bool_]
    policy: Numbers
    policies: int

    def sums(self, kept: NDArray[np.bool_]) -> Sums:
        at = slice(None) if kept.all() else kept
        return Sums.of_groups(self.values[:, at], self.games[at], self.policy[at], self.policies)


class Measures:
    """`rows` finds a measure's row, and dividing by its `scales` gives its natural unit.

    Where all can lose, an even win rate is not known beforehand. An `edge` is then a win less the
    mean of the seats' wins. For a like reason `items.luck` and `items.rest` let an effect be taken
    from the mean result, once that is known."""

    def __init__(self, game: Game, lineup: Lineup) -> None:
        self.game, self.lineup, self.batches = game, lineup, Batches(compiled(game))
        self.items = {f"{item.kind.name}.{item.name}": item for item in self.batches.items}
        players, rules = game.players, compiled(game).rules
        self.is_condition = {metric.name: metric.value.type == BOOL for metric in rules.metrics}
        self.stakes = stakes_of(compiled(game))
        self.events = list(rules.symbols.events)
        self.parts = parts = math.lcm(*range(1, len(rules.scored) + 1))  # of a win, however shared
        self.rows: dict[Key, int] = {}
        self.scales: list[int] = []
        self._blocks: dict[str, slice] = {}
        for measure in PER_GAME:
            self._add(measure, [""], players if measure == "score" else 1)
        self._add(TABLE_WINS, [""], 1)
        for group in "seats", "positions":
            self._add(f"{group}.win_rate", map(str, range(players)), parts)
            self._add(f"{group}.mean_score", map(str, range(players)), 1)
        self._add("agents.win_rate", lineup.names, [parts * n for n in lineup.seat_counts])
        self._add("agents.mean_score", lineup.names, lineup.seat_counts)
        self._add("categories.mean", game.categories, players)
        self._add("categories.winner_mean", game.categories, parts)
        self._add("actions.mean", self.batches.action_names, 1)
        self._add("metrics.mean", self.is_condition, players)
        self._add("metrics.winner_mean", self.is_condition, parts)
        self._add("events.mean", self.events, 1)
        self._add("items.effect", self.items, SHARE * parts)
        self._add("items.drawn", self.items, 1)
        self._add("items.played", self.items, 1)
        self._add("items.won", self.items, parts)
        if self.stakes.can_all_lose:
            for group in "seats", "positions":
                self._add(f"{group}.edge", map(str, range(players)), parts * players)
            scales = [parts * players * n for n in lineup.seat_counts]
            self._add("agents.edge", lineup.names, scales)
        has_teams = self.stakes.has_condition and not self.stakes.is_common
        self.pairs = list(itertools.combinations(range(players), 2)) * has_teams
        self._add("pairs.parted", (f"{a} {b}" for a, b in self.pairs), 1)
        if not self.stakes.is_contest:
            self._add("items.luck", self.items, SHARE * parts)
            self._add("items.rest", self.items, SHARE * parts)

    def _add(self, measure: str, names: Iterable[str], scale: int | list[int]) -> None:
        start = len(self.rows)
        self.rows |= {Key(measure, name): row for row, name in enumerate(names, start)}
        self.scales += scale if isinstance(scale, list) else [scale] * (len(self.rows) - start)
        self._blocks[measure] = slice(start, len(self.rows))

    def is_share(self, key: Key) -> bool:
        """Whether it is of a metric that is a condition, or an effect on the win rate."""
        if key.measure == "items.effect":
            return not self.stakes.is_score
        return key.measure.startswith("metrics.") and self.is_condition.get(key.of, False)

    def of_games(self, batch: Batch) -> Numbers:
        """A row for each measure and a column for each game. The batch starts with a deal."""
        games, players = batch.shares.shape
        values = np.empty((len(self.rows), games), np.int64)
        out = {measure: values[block] for measure, block in self._blocks.items()}
        scores, wins = out["seats.mean_score"], out["seats.win_rate"]
        scores[:], wins[:] = batch.scores.T, np.rint(batch.shares.T * self.parts)

        best, second = scores[0], scores[0] if players == 1 else scores.min(axis=0)
        for score in scores[1:]:
            best, second = np.maximum(best, score), np.maximum(second, np.minimum(best, score))
        splits = batch.splits.max(axis=1)
        shared, out[TABLE_WINS][:] = splits > 1, splits > 0
        out["turns"][:], out["decisions"][:] = batch.turns, batch.decisions
        out["score"][:], out["winning_score"][:] = scores.sum(axis=0), best
        out["margin"][:], out["ties"][:] = best - second, shared
        out["tiebreaks"][:] = (best == second) & (splits == 1) & (players > 1)
        by_seats, of_winners = {"win_rate": wins, "mean_score": scores}, wins
        if self.stakes.can_all_lose:
            by_seats["edge"] = out["seats.edge"][:] = players * wins - wins.sum(axis=0)
            of_winners = (wins > 0) * (self.parts // np.maximum(1, (wins > 0).sum(axis=0)))
        if self.stakes.has_condition:
            out["tiebreaks"][:] = 0
        for row, (a, b) in enumerate(self.pairs):
            out["pairs.parted"][row] = wins[a] != wins[b]

        order: Any = slice(None)
        if batch.opener.any():
            order = (np.arange(players)[:, None] + batch.opener) % players, np.arange(games)
        rotations = self.lineup.rotations
        for measure, by_seat in by_seats.items():
            out[f"positions.{measure}"][:] = by_seat[order]
            by_agent = out[f"agents.{measure}"]
            by_agent[:] = 0
            for turn, rotation in enumerate(rotations):
                for seat, agent in enumerate(rotation):
                    by_agent[agent, turn :: len(rotations)] += by_seat[seat, turn :: len(rotations)]

        for group, figures in ("categories", batch.categories), ("metrics", batch.metrics):
            of_seats = np.ascontiguousarray(figures.transpose(1, 2, 0), np.int64)
            out[f"{group}.mean"][:] = of_seats.sum(axis=0)
            out[f"{group}.winner_mean"][:] = (of_seats * of_winners[:, None]).sum(axis=0)
        out["actions.mean"][:], out["events.mean"][:] = batch.taken.T, batch.events.T

        if self.items:
            luck = np.rint((batch.drawn - batch.expected) * SHARE).astype(np.int64)
            surplus = scores * self.parts if self.stakes.is_score else wins - self.parts // players
            out["items.effect"][:] = np.einsum("gsi,sg->gi", luck, surplus).T
            if not self.stakes.is_contest:
                out["items.luck"][:] = luck.sum(axis=1).T * self.parts
                out["items.rest"][:] = out["items.effect"] - out["items.luck"]
            out["items.drawn"][:] = batch.drawn.sum(axis=1).T
            out["items.played"][:] = batch.chosen.sum(axis=1).T
            out["items.won"][:] = np.einsum("gsi,sg->gi", batch.chosen, wins).T
        return values

    def tally(self, batch: Batch, first_deal: int) -> tuple[Tally, Deals]:
        values, games, size = self.of_games(batch), len(batch.seeds), len(self.lineup.rotations)
        starts, policies = np.arange(0, games, size), self.lineup.policies
        policy = (first_deal + np.arange(len(starts))) % policies
        if size == 1:
            deals = Deals(values, np.ones(games, np.int64), batch.finished, policy, policies)
        else:
            totals = np.add.reduceat(values, starts, 1)
            whole = np.logical_and.reduceat(batch.finished, starts)
            deals = Deals(totals, np.diff(starts, append=games), whole, policy, policies)
        counted = slice(None) if deals.whole.all() else np.repeat(deals.whole, deals.games)
        tally = Tally(
            games,
            games - int(batch.finished.sum()),
            int(batch.decisions.sum()),
            deals.sums(deals.whole),
            {name: histogram(values[self.rows[Key(name)]][counted]) for name in CHARTED},
            Course.of(batch, deals.games, deals.whole),
        )
        return tally, deals


@dataclass(frozen=True)
class Paired:
    """Two rule sets over the deals that both finished. `change` is of the measures they share."""

    a: Sums
    b: Sums
    change: Sums

    def __add__(self, other: Paired) -> Paired:
        return Paired(self.a + other.a, self.b + other.b, self.change + other.change)


class Pairing:
    def __init__(self, a: Measures, b: Measures) -> None:
        self.a, self.b = a, b
        shared = [key for key in a.rows if key in b.rows]
        self.rows = {key: row for row, key in enumerate(shared)}
        self._in_a, self._in_b = ([side.rows[key] for key in shared] for side in (a, b))

    def pair(self, a: Deals, b: Deals) -> Paired:
        both = a.whole & b.whole
        change = replace(a, values=b.values[self._in_b] - a.values[self._in_a], whole=both)
        return Paired(a.sums(both), b.sums(both), change.sums(both))
