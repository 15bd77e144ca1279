"""What it costs a player to shun a strategy, or to take it at every chance."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from boardwright.api import Game, compiled
from boardwright.lab.results.questions import Restricted, StrategiesResult, Strategy, Verdict
from boardwright.lab.results.studies import SimulationResult
from boardwright.lab.run.experiment import Run
from boardwright.lab.run.matches import challenger_wins
from boardwright.lab.stats.corrections import benjamini_hochberg
from boardwright.lab.stats.intervals import Estimate, Interval, as_rates
from boardwright.lab.stats.spreads import moderated
from boardwright.language import types as t
from boardwright.runtime.names import title

WAYS = "avoid", "favour"
# Costs, as shares of an even win rate.
_NOTHING, _SLIGHT, _DOUBT, _HEAVY = 0.01, 0.05, 0.1, 0.2


def usual_strategies(sample: SimulationResult, most: int) -> list[str]:
    """The actions that have rivals, the few things that an action picks among, such as a worker's
    spaces, and the items that are chosen and never drawn, as from a market. Those of a draft
    follow, if that makes no more than `most`."""
    game = compiled(sample.rules)
    menus = game.rules.symbols.menus.values()
    names = [action.name for menu in menus if menu.actions[1:] for action in menu.actions]
    actions = {action.name for menu in menus for action in menu.actions}
    taken = {action.name for action in sample.actions if action.mean}
    for entry, value in game.program.tallies.counted:
        is_named = entry.binder and isinstance(entry.binder.local.type, t.Kind | t.Enum)
        name = game.actions.counted_name(entry, value)
        if is_named and value and name in taken and actions.intersection(entry.labels[:1]):
            names.append(name.rpartition(" ")[2])
    names += sorted(item.name for item in sample.items if item.played)
    drawn = {item.name for item in sample.items if item.drawn}
    usual = [name for name in dict.fromkeys(names) if name not in drawn]
    drafted = sorted(i.name for i in sample.items if i.played and i.kind in sample.passed)
    both = list(dict.fromkeys(usual + drafted))
    return both if len(both) <= most or not usual else usual


def titles(game: Game) -> dict[str, str]:
    kinds = compiled(game).rules.symbols.kinds.values()
    return {item.name: title(item) for kind in kinds for item in kind.items.values()}


def read_strategies(names: Sequence[str], agent: str, runs: Sequence[Run]) -> StrategiesResult:
    """There is a run for each name and each of the `WAYS`, as far as they were played. Where all
    can lose, one without restrictions comes first, to find what is even."""
    plan, has_control = runs[0].experiment, runs[0].experiment.measures[0].stakes.can_all_lose
    game, names = plan.rule_sets[0], names[: (len(runs) - has_control) // len(WAYS)]
    even, named = 1 / game.players, titles(game)
    keys = [(name, way) for name in names for way in WAYS]
    rates = moderated(dict(zip(keys, map(challenger_wins, runs[has_control:]), strict=False)))
    if has_control:
        control = challenger_wins(runs[0])
        even, rates = control.value or 0, {k: _beside(control, r) for k, r in rates.items()}
    clear = benjamini_hochberg([rate.p_value(even) for rate in rates.values()])
    found = {
        key: Restricted(rate.value, _interval(rate, even), significant)
        for (key, rate), significant in zip(rates.items(), clear, strict=True)
    }
    strategies = [_strategy(name, named.get(name, name), found, even) for name in names]
    pairs = zip(strategies, runs[has_control::2], runs[has_control + 1 :: 2], strict=False)
    strategies = [
        replace(one, verdict="forced") if _is_forced(one, *both) else one for one, *both in pairs
    ]
    return StrategiesResult(
        game=game.name,
        players=game.players,
        agent=agent,
        seed=plan.seed,
        games=plan.games,
        unfinished=sum(run.totals.tallies[0].unfinished for run in runs),
        interrupted=runs[-1].interrupted,
        even=even,
        strategies=sorted(strategies, key=lambda one: (one.effect is None, -(one.effect or 0))),
        run=runs[0],
    )


def _is_forced(strategy: Strategy, *runs: Run) -> bool:
    """Whether it is taken, and just as often by one who avoids it as by one who favours it."""
    rows, names = runs[0].experiment.measures[0].rows, set(strategy.name.split("+"))
    avoided, favoured = (
        {key.of: sums.total[row] for key, row in rows.items() if key.measure == "actions.mean"}
        for sums in (run.totals.tallies[0].sums for run in runs)
    )
    is_taken = any(count and names & set(action.split()) for action, count in avoided.items())
    return strategy.verdict == "pointless" and is_taken and avoided == favoured


def _beside(control: Estimate, rate: Estimate) -> Estimate:
    """With the doubt of the rate that it is held against."""
    if rate.variance is None or control.variance is None:
        return Estimate(rate.value, None, rate.deals)
    return Estimate(rate.value, rate.variance + control.variance, rate.deals, rate.spread)


def _interval(rate: Estimate, even: float) -> Interval | None:
    """If the restriction changed no deal, the rule of three bounds the share that it could."""
    if rate.variance == 0 and rate.value is not None and math.isclose(rate.value, even):
        share = min(1, 3 / rate.deals)
        return even * (1 - share), even + (1 - even) * share
    return rate.ci and as_rates(rate.ci)


def _strategy(
    name: str, title: str, found: Mapping[tuple[str, str], Restricted], even: float
) -> Strategy:
    avoid, favour = (found[name, way] for way in WAYS)
    effect = None if avoid.win_rate is None else even - avoid.win_rate
    ci = avoid.win_rate_ci and (even - avoid.win_rate_ci[1], even - avoid.win_rate_ci[0])
    return Strategy(name, title, _verdict(avoid, favour, even), effect, ci, avoid, favour)


def _verdict(avoid: Restricted, favour: Restricted, even: float) -> Verdict:
    if not (avoid.win_rate_ci and favour.win_rate_ci and (even or favour.significant)):
        return "unclear"
    is_needed = avoid.significant and avoid.win_rate_ci[1] < even
    is_underused = favour.significant and favour.win_rate_ci[0] > even
    is_never_wrong = favour.win_rate_ci[1] >= even * (1 - _SLIGHT)
    if is_needed and avoid.win_rate_ci[1] < even * (1 - _HEAVY) and is_never_wrong:
        return "dominant"
    if is_needed or is_underused:
        return "viable"
    is_free = (avoid.win_rate or 0) >= even * (1 - _NOTHING)
    return "pointless" if is_free and avoid.win_rate_ci[0] >= even * (1 - _DOUBT) else "unclear"
