"""The experiments that set one kind of player against another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from boardwright.agents.specs import agent_spec
from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.labels import TABLE_WINS
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.metrics.measures import Key
from boardwright.lab.run.experiment import Experiment, Run
from boardwright.lab.stats.intervals import Estimate

KINDS = "random", "greedy", "mcts", "learned"
# A kind that looks ahead plays one in so many of a study's games, but no fewer than so many.
_SLOW = {"greedy": (4, 400), "mcts": (20, 100), "expert": (20, 100)}
_RANKING_DEALS = 24


def seated(plan: Experiment, names: Sequence[str], policies: int, games: int) -> Experiment:
    """The same rules and deals, for other agents. The last fills the seats that are left."""
    specs = [agent_spec(name) for name in names][: plan.rule_sets[0].players]
    specs += specs[-1:] * (plan.rule_sets[0].players - len(specs))
    return replace(plan, lineup=Lineup(specs, policies), games=games, casts=(), strengths=())


def games_for(kind: str, games: int) -> int:
    ratio, fewest = _SLOW.get(kind.partition(":")[0], (1, 0))
    return min(games, max(fewest, games // ratio))


def _estimates(run: Run) -> Estimates:
    return Estimates(run.experiment.measures[0], run.totals.tallies[0].sums)


def challenger_wins(run: Run) -> Estimate:
    """The win rate of the first agent."""
    return _estimates(run)[Key("agents.win_rate", run.experiment.lineup.names[0])]


def _repute(kind: str) -> int:
    name = kind.partition(":")[0]
    return KINDS.index(name) if name in KINDS else len(KINDS)


def by_skill(
    plan: Experiment, kinds: Sequence[str], policies: int, play: Callable[[Experiment], Run]
) -> list[str]:
    """The weakest first. A kind falls behind one of less repute if it does worse at its table."""
    plan = replace(plan, rule_sets=plan.rule_sets[:1], keeps_rows=False)
    players = plan.rule_sets[0].players
    games = min(plan.games, _RANKING_DEALS * players)

    @cache
    def alone(kind: str) -> list[float]:
        estimates = _estimates(play(seated(plan, [kind], policies, games)))
        return [estimates[Key(name)].value or 0 for name in (TABLE_WINS, "score")]

    def is_weaker(kind: str, other: str) -> bool:
        if plan.measures[0].stakes.is_common:
            return alone(kind) < alone(other)
        run = play(seated(plan, [kind, other], policies, games))
        rate = challenger_wins(run).value
        return rate is not None and rate < _estimates(run).even

    order: list[str] = []
    for kind in sorted(kinds, key=_repute):
        place = len(order)
        while place and is_weaker(kind, order[place - 1]):
            place -= 1
        order.insert(place, kind)
    return order
