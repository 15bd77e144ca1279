"""How the figures of each later rule set differ from the first's, deal by deal."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from boardwright.api import Game, compiled
from boardwright.files.nodes import child, entries
from boardwright.files.variants.edits import is_edit
from boardwright.files.yaml.writer import describe_changes
from boardwright.lab.analysis.simulation import read_simulation
from boardwright.lab.metrics.estimates import Estimates, PairedEstimates, is_rate
from boardwright.lab.metrics.labels import PER_GAME, TABLE_WINS, ordinal
from boardwright.lab.metrics.measures import Key, Measures
from boardwright.lab.results.figures import Difference
from boardwright.lab.results.studies import ComparisonResult
from boardwright.lab.run.experiment import Run
from boardwright.lab.stats.corrections import benjamini_hochberg, holm
from boardwright.lab.stats.intervals import Estimate
from boardwright.rules.declare.settings import setting_text
from boardwright.runtime.names import text, title

Tested = tuple[Difference, float | None]  # with its p-value
Correction = Callable[[Sequence[Tested]], list[bool]]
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


def rule_changes(a: Game, b: Game) -> list[str]:
    """An edit such as `value - 2` is told by its result."""
    edited = {*_edited_fields(a), *_edited_fields(b)}
    return list(describe_changes(_with_results(a, edited), _with_results(b, edited)))


def _edited_fields(game: Game) -> Iterator[tuple[str, str, str]]:
    for kind in entries(compiled(game).as_played.root.get("components")):
        for item in entries(child(kind.value, "items")):
            for field in entries(item.value):
                if is_edit(field.value):
                    yield kind.key.text, item.key.text, field.key.text


def _with_results(game: Game, edited: set[tuple[str, str, str]]) -> dict[str, Any]:
    data = copy.deepcopy(_as_played(game)) if edited else _as_played(game)
    for kind, item, field in edited:
        if child(compiled(game).as_played.root, "components", kind, "items", item, field):
            (value,) = compiled(game).values([f"{kind}.{item}.{field}"]).values()
            data["components"][kind]["items"][item][field] = setting_text(value)
    return data


def _as_played(game: Game) -> dict[str, Any]:
    options = {name: text(value) for name, value in game.options.items() if "." not in name}
    return {**compiled(game).as_played.meaning, "name": None, "options": options}


def differences(run: Run) -> list[list[Difference]]:
    """Of the game as a whole, and of the items that were edited."""
    return _test(run, _main_metrics, _edited_first)


def other_item_differences(run: Run) -> list[list[Difference]]:
    """These are many, and would drown the others if they were corrected together."""
    found = _test(run, lambda a, b: _items(a, b, edited=False), _mostly_true)
    return [sorted(each, key=lambda one: -abs(one.difference or 0)) for each in found]


def unpaired_differences(runs: Sequence[Run]) -> list[list[Difference]]:
    """Of the first rule set of each later run, which has another number of players. So deals do
    not match, and win rates are left out."""
    first, *others = (Estimates(r.experiment.measures[0], r.totals.tallies[0].sums) for r in runs)
    return _corrected(
        [
            [
                _difference(key, label, first.measures, other.measures, *first.unpaired(other, key))
                for key, label in _main_metrics(first.measures, other.measures)
                if not key.measure.endswith(("win_rate", "effect"))
            ]
            for other in others
        ],
        _edited_first,
    )


def _edited_first(tests: Sequence[Tested]) -> list[bool]:
    """What an edit does to its own item is the question asked, and not one figure among forty."""
    return holm([p for _, p in tests], [one.metric.startswith("items.") for one, _ in tests])


def _mostly_true(tests: Sequence[Tested]) -> list[bool]:
    return benjamini_hochberg([p for _, p in tests])


def _test(run: Run, metrics: Metrics, correct: Correction) -> list[list[Difference]]:
    """The correction runs over all the pairs together."""
    found: list[list[Tested]] = []
    for pairing, paired in zip(run.experiment.pairings, run.totals.pairs, strict=True):
        read = PairedEstimates(pairing, paired)
        found.append([])
        for key, label in metrics(pairing.a, pairing.b):
            a, b, change = read[key]
            if key.measure != "items.effect" or a is not None or b is not None:
                found[-1].append(_difference(key, label, pairing.a, pairing.b, a, b, change))
    return _corrected(found, correct)


def _difference(
    key: Key,
    label: str,
    of_a: Measures,
    of_b: Measures,
    a: float | None,
    b: float | None,
    change: Estimate,
) -> Tested:
    is_share = is_rate(key) or (of_a.is_share(key) and of_b.is_share(key))
    unit: Any = "share" if is_share else "number"
    return Difference(
        key.metric, label, unit, a, b, change.value, change.ci, False
    ), change.p_value()


def _corrected(found: list[list[Tested]], correct: Correction) -> list[list[Difference]]:
    clear = iter(correct([test for each in found for test in each]))
    return [[replace(one, significant=next(clear)) for one, _ in each] for each in found]


def _main_metrics(a: Measures, b: Measures) -> Iterator[tuple[Key, str]]:
    yield from _items(a, b, edited=True)
    if a.stakes.can_all_lose or b.stakes.can_all_lose:
        yield Key(TABLE_WINS), "table's win rate"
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
        if key in b.items and a.stakes.is_score == b.stakes.is_score:  # points are not wins
            written = [_as_written(side.game, item.kind.name, item.name) for side in (a, b)]
            if (written[0] != written[1]) == edited:
                yield Key("items.effect", key), f"effect of {title(item)}"


def _as_written(game: Game, kind: str, item: str) -> Any:
    found = compiled(game).as_played.meaning
    for key in "components", kind, "items", item:
        found = found.get(key) or {}
    return found
