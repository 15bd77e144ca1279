"""The figures of one set of rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from boardwright.lab.analysis.timeline import read_timeline
from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.labels import PER_GAME, TABLE_WINS, ordinal
from boardwright.lab.metrics.measures import Key
from boardwright.lab.results.figures import (
    ActionCount,
    Category,
    Item,
    Mean,
    Metric,
    Policies,
    Standing,
)
from boardwright.lab.results.studies import SimulationResult
from boardwright.lab.run.experiment import Experiment, Run
from boardwright.lab.run.strength import YARDSTICK, is_weak
from boardwright.lab.stats.corrections import benjamini_hochberg, holm
from boardwright.lab.stats.intervals import as_rates, widened, wilson
from boardwright.lab.stats.spreads import spread_of
from boardwright.runtime.names import title


def read_simulation(run: Run, index: int = 0) -> SimulationResult:
    experiment, tally = run.experiment, run.totals.tallies[index]
    game, read = experiment.rule_sets[index], Estimates(experiment.measures[index], tally.sums)
    seats, agents = [str(seat) for seat in range(game.players)], experiment.lineup.names
    stakes, table_wins = read.measures.stakes, read[Key(TABLE_WINS)]
    is_sure = table_wins.value and not stakes.can_all_lose

    def mean(measure: str, of: str = "") -> tuple[Any, Any]:
        estimate = read[Key(measure, of)]
        return estimate.value, estimate.ci

    def standings(group: str, keys: list[str], names: list[str]) -> list[Standing]:
        rates = [read[Key(f"{group}.win_rate", key)] for key in keys]
        p_values = [read.edge(group, key)[1] for key in keys]
        clear = holm(p_values[:1]) * 2 if len(keys) == 2 else holm(p_values)  # two make one test
        is_open = len(keys) > 1 or stakes.can_all_lose
        return [
            Standing(
                name,
                rate.value,
                rate.ci if is_open or rate.value is None else (rate.value, rate.value),
                *mean(f"{group}.mean_score", key),
                significant,
            )
            for key, name, rate, significant in zip(keys, names, rates, clear, strict=True)
        ]

    return SimulationResult(
        game=game.name,
        players=game.players,
        options=game.options,
        seed=experiment.seed,
        games=tally.games,
        unfinished=tally.unfinished,
        interrupted=run.interrupted,
        decisions=tally.decisions,
        seconds=run.seconds,
        backend="native" if run.native else "python",
        per_game={name: Mean(*mean(name)) for name in PER_GAME},
        plays_for="score" if stakes.is_score else "win",
        table_wins=Mean(table_wins.value, (1.0, 1.0) if is_sure else table_wins.ci),
        even=read.even,
        seats=standings("seats", seats, game.seats),
        positions=standings("positions", seats, [*map(ordinal, range(game.players))]),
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
        policies=[*_policies(experiment, index)],
        metrics=[
            Metric(
                name,
                "share" if is_condition else "number",
                *mean("metrics.mean", name),
                *mean("metrics.winner_mean", name),
            )
            for name, is_condition in read.measures.is_condition.items()
        ],
        events=[ActionCount(name, *mean("events.mean", name)) for name in read.measures.events],
        timeline=read_timeline(tally),
        run=run,
        index=index,
    )


def _policies(experiment: Experiment, side: int) -> Iterator[Policies]:
    lineup = experiment.lineup
    for index, name in enumerate(lineup.names if experiment.casts else ()):
        if policy := experiment.casts[side][0][index].policy:
            count = lineup.policies if lineup.agents[index].is_pooled else 1
            tested = experiment.strengths[side].get(name) if experiment.strengths else None
            if tested and tested.games:
                rate = tested.wins / tested.games
                found = tested.games, rate, wilson(rate, tested.games), is_weak(tested)
                yield Policies(name, count, policy.games, YARDSTICK, *found)
            else:
                yield Policies(name, count, policy.games, YARDSTICK, 0, None, None, False)


def _items(read: Estimates) -> list[Item]:
    """The strongest first."""
    items, rotations = [], len(read.measures.lineup.rotations)
    effects = read.item_effects()
    clear = benjamini_hochberg([effect.p_value() for effect in effects.values()])
    for (key, effect), significant in zip(effects.items(), clear, strict=True):
        drawn, played, won = (
            read.total(Key(f"items.{n}", key)) for n in ("drawn", "played", "won")
        )
        rate = won / played if played else None
        ci = None
        if rate is not None:
            spread = spread_of(read.pulls(Key("items.won", key), "items.played"))
            ci = wilson(rate, played / rotations)  # a deal counts only once
            ci = as_rates(widened(ci, rate, spread))
        item = read.measures.items[key]
        named = item.name, item.kind.name, title(item)
        items.append(
            Item(*named, effect.value, effect.ci, significant, int(drawn), int(played), rate, ci)
        )
    return sorted(items, key=lambda item: (item.effect is None, -(item.effect or 0)))
