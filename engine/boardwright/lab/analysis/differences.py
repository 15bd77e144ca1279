"""How the figures of each later rule set differ from the first's, deal by deal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from boardwright.api import Game, compiled
from boardwright.files.yaml.writer import describe_changes
from boardwright.lab.analysis.simulation import read_simulation
from boardwright.lab.metrics.estimates import PairedEstimates, is_rate
from boardwright.lab.metrics.labels import PER_GAME, ordinal
from boardwright.lab.metrics.measures import Key, Measures
from boardwright.lab.results.figures import Difference
from boardwright.lab.results.studies import ComparisonResult, SweepResult
from boardwright.lab.run.experiment import Run
from boardwright.lab.stats.corrections import benjamini_hochberg, holm
from boardwright.runtime.names import text, title

Correction = Callable[[Sequence[float | None]], list[bool]]
Metrics = Callable[[Measures, Measures], Iterator[tuple[Key, str]]]


def read_comparison(run: Run) -> ComparisonResult:
    a, b = read_simulation(run, 0), read_simulation(run, 1)
    return ComparisonResult(
        seed=a.seed,
        games=a.games,
        unfinished=a.games - run.totals.pairs[0].change.games,
        interrupted=run.interrupted,
        seconds=run.seconds,
        changes=rule_changes(*run.experiment.rule_sets),
        differences=differences(run)[0],
        other_items=other_item_differences(run)[0],
        a=a,
        b=b,
        run=run,
    )


def read_sweep(run: Run, option: str) -> SweepResult:
    runs = [read_simulation(run, index) for index in range(len(run.experiment.rule_sets))]
    return SweepResult(option, runs, [[], *differences(run)], run)


def rule_changes(a: Game, b: Game) -> list[str]:
    return list(describe_changes(_as_played(a), _as_played(b)))


def _as_played(game: Game) -> dict[str, Any]:
    options = {name: text(value) for name, value in game.options.items()}
    return {**compiled(game).document.meaning, "name": None, "options": options}


def differences(run: Run) -> list[list[Difference]]:
    """Of the game as a whole, and of the items that were edited."""
    return _test(run, _main_metrics, holm)


def other_item_differences(run: Run) -> list[list[Difference]]:
    """These are many, and would drown the others if they were corrected together."""
    found = _test(run, lambda a, b: _items(a, b, edited=False), benjamini_hochberg)
    return [sorted(each, key=lambda one: -abs(one.difference or 0)) for each in found]


def _test(run: Run, metrics: Metrics, correct: Correction) -> list[list[Difference]]:
    """The correction runs over all the pairs together."""
    found: list[list[Difference]] = []
    p_values = []
    for pairing, paired in zip(run.experiment.pairings, run.totals.pairs, strict=True):
        read = PairedEstimates(pairing, paired)
        found.append([])
        for key, label in metrics(pairing.a, pairing.b):
            a, b, change = read[key]
            if key.measure == "items.effect" and a is None and b is None:
                continue
            group, _, figure = key.measure.partition(".")
            metric = ".".join(filter(None, [group, key.of, figure]))
            is_share = pairing.a.is_share(key) and pairing.b.is_share(key)
            unit: Any = "share" if is_share or is_rate(key) or group == "items" else "number"
            found[-1].append(Difference(metric, label, unit, a, b, change.value, change.ci, False))
            p_values.append(change.p_value())
    clear = iter(correct(p_values))
    return [[replace(one, significant=next(clear)) for one in each] for each in found]


def _main_metrics(a: Measures, b: Measures) -> Iterator[tuple[Key, str]]:
    yield from _items(a, b, edited=True)
    for place in range(a.game.players):
        yield Key("positions.win_rate", str(place)), f"{ordinal(place)} player's win rate"
    if len(a.lineup.names) > 1:
        for name in a.lineup.names:
            yield Key("agents.win_rate", name), f"win rate of {name}"
    for name in PER_GAME:
        yield Key(name), PER_GAME[name]
    for seat, name in enumerate(a.game.seats):
        yield Key("seats.win_rate", str(seat)), f"win rate of seat {name}"
    for key in a.rows | b.rows:
        if key.measure == "categories.mean":
            yield key, f"score for {key.of}"
    for key in a.rows | b.rows:
        if key.measure == "actions.mean":
            yield key, f"use of “{key.of}” per game"
    for name in a.is_condition:
        if name in b.is_condition:  # one that is not asked for is not 0
            yield Key("metrics.mean", name), f"metric “{name}”"
    for name in dict.fromkeys(a.events + b.events):
        yield Key("events.mean", name), f"count of “{name}” per game"


def _items(a: Measures, b: Measures, edited: bool) -> Iterator[tuple[Key, str]]:
    for key, item in a.items.items():
        if key in b.items:
            written = [_as_written(side.game, item.kind.name, item.name) for side in (a, b)]
            if (written[0] != written[1]) == edited:
                yield Key("items.effect", key), f"effect of {title(item)}"


def _as_written(game: Game, kind: str, item: str) -> Any:
    found = compiled(game).document.meaning
    for key in "components", kind, "items", item:
        found = found.get(key) or {}
    return found
