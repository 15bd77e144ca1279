"""Many games under one set of rules."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from boardwright.agents.specs import AgentLike
from boardwright.api import Game, compiled, load
from boardwright.diagnostics import WrongUse
from boardwright.lab import findings, words
from boardwright.lab.figures import ActionCount, Category, Item, Mean, Standing, to_json
from boardwright.lab.measures import PER_GAME, Key, Tally
from boardwright.lab.reading import Reading
from boardwright.lab.rows import Rows
from boardwright.lab.running import Run, make_plan, play_keeping_rows
from boardwright.lab.statistics import benjamini_hochberg, holm, wilson
from boardwright.runtime.names import title

GameLike = Game | str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Simulation:
    """What `simulate` found. The fields are the keys of `boardwright simulate --json`.
    `games` counts all that were played, and the figures leave out the `unfinished`."""

    game: str
    players: int
    options: dict[str, Any]
    seed: int
    games: int
    unfinished: int
    interrupted: bool
    decisions: int
    seconds: float
    backend: str
    per_game: dict[str, Mean]
    seats: list[Standing]
    positions: list[Standing]
    agents: list[Standing]
    categories: list[Category]
    actions: list[ActionCount]
    items: list[Item]
    _run: Run = field(repr=False)
    _index: int = field(repr=False)

    @cached_property
    def findings(self) -> list[str]:
        """What stands out, in plain words."""
        return findings.of_simulation(self)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each game, with the columns of `--out`."""
        kept = ([results[self._index]] for results in self._run.results)
        return Rows([self._rules], self._run.plan.lineup).dicts(kept)

    def to_json(self) -> dict[str, Any]:
        return {**to_json(self), "findings": self.findings}

    def to_html(self) -> str:
        """The page that `--report` writes."""
        from boardwright.lab.report import simulation_page

        return simulation_page(self)

    @property
    def _rules(self) -> Game:
        return self._run.plan.rule_sets[self._index]

    @property
    def _tally(self) -> Tally:
        return self._run.totals.tallies[self._index]

    def __str__(self) -> str:
        return "\n".join([self.game, words.setup(self._run), *(f"- {f}" for f in self.findings)])

    def __repr__(self) -> str:
        return f"<Simulation of {self.games:,} games of {self.game}, seed {self.seed}>"


def simulate(
    game: GameLike,
    games: int = 1000,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    agents: AgentLike | Sequence[AgentLike] = "random",
    seed: int | None = None,
    max_decisions: int | None = None,
    backend: str = "auto",
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Simulation:
    """Plays many games, on all cores unless `jobs` says otherwise, or on the Dask cluster at
    `scheduler`. `game` is a `Game`, or what `load` takes. Raises `RulesError` if a rule fails."""
    rules = loaded(game, players, options, backend)
    plan = make_plan([rules], games, agents, seed, max_decisions, keeps_results=True)
    return read_simulation(play_keeping_rows(plan, jobs, scheduler))


def loaded(
    game: GameLike, players: int | None, options: Mapping[str, object] | None, backend: str
) -> Game:
    if not isinstance(game, Game):
        return load(game, players, options, backend=backend)
    if (
        options
        or players not in (None, game.players)
        or backend not in ("auto", compiled(game).executor.backend)
    ):
        raise WrongUse("this game is already loaded: give players, options and backend to `load`")
    return game


def read_simulation(run: Run, index: int = 0) -> Simulation:
    plan, tally = run.plan, run.totals.tallies[index]
    game, read = plan.rule_sets[index], Reading(plan.measures[index], tally.sums)
    seats, agents = [str(seat) for seat in range(game.players)], plan.lineup.names

    def mean(measure: str, of: str = "") -> tuple[Any, Any]:
        estimate = read[Key(measure, of)]
        return estimate.value, estimate.ci

    def standings(group: str, keys: list[str], names: list[str]) -> list[Standing]:
        rates = [read[Key(f"{group}.win_rate", key)] for key in keys]
        p_values = [rate.p_value(1 / game.players) for rate in rates]
        clear = holm(p_values[:1]) * 2 if len(keys) == 2 else holm(p_values)  # two make one test
        return [
            Standing(
                name,
                rate.value,
                rate.ci if len(keys) > 1 or rate.value is None else (rate.value, rate.value),
                *mean(f"{group}.mean_score", key),
                significant,
            )
            for key, name, rate, significant in zip(keys, names, rates, clear, strict=True)
        ]

    return Simulation(
        game=game.name,
        players=game.players,
        options=game.options,
        seed=plan.seed,
        games=tally.games,
        unfinished=tally.unfinished,
        interrupted=run.interrupted,
        decisions=tally.decisions,
        seconds=run.seconds,
        backend="native" if run.native else "python",
        per_game={name: Mean(*mean(name)) for name in PER_GAME},
        seats=standings("seats", seats, game.seats),
        positions=standings("positions", seats, [*map(words.ordinal, range(game.players))]),
        agents=standings("agents", agents, agents),
        categories=[
            Category(name, *mean("categories.mean", name), *mean("categories.winner_mean", name))
            for name in game.categories
        ],
        actions=[
            ActionCount(name, *mean("actions.mean", name))
            for name in read.measures.batches.action_names
        ],
        items=_items(read),
        _run=run,
        _index=index,
    )


def _items(read: Reading) -> list[Item]:
    """The strongest first."""
    items, rotations = [], len(read.measures.lineup.rotations)
    effects = {key: read[Key("items.effect", key)] for key in read.measures.items}
    clear = benjamini_hochberg([effect.p_value() for effect in effects.values()])
    for (key, effect), significant in zip(effects.items(), clear, strict=True):
        drawn, played, won = (
            read.total(Key(f"items.{n}", key)) for n in ("drawn", "played", "won")
        )
        rate = won / played if played else None
        ci = None if rate is None else wilson(rate, played / rotations)  # a deal counts only once
        item = read.measures.items[key]
        named = item.name, item.kind.name, title(item)
        items.append(
            Item(*named, effect.value, effect.ci, significant, int(drawn), int(played), rate, ci)
        )
    return sorted(items, key=lambda item: (item.effect is None, -(item.effect or 0)))
