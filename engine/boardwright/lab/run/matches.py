"""The experiments that set one kind of player against another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from boardwright.agents.specs import agent_spec
from boardwright.lab.metrics.estimates import Estimates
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
    specs = [agent_spec(name) for name in names]
    specs += specs[-1:] * (plan.rule_sets[0].players - len(specs))
    return replace(plan, lineup=Lineup(specs, policies), games=games, casts=(), strengths=())


def games_for(kind: str, games: int) -> int:
    ratio, fewest = _SLOW.get(kind.partition(":")[0], (1, 0))
    return min(games, max(fewest, games // ratio))


def challenger_wins(run: Run) -> Estimate:
    """The win rate of the first agent."""
    experiment = run.experiment
    estimates = Estimates(experiment.measures[0], run.totals.tallies[0].sums)
    return estimates[Key("agents.win_rate", experiment.lineup.names[0])]


def by_skill(
    plan: Experiment, kinds: Sequence[str], policies: int, play: Callable[[Experiment], Run]
) -> list[str]:
    """The weakest first. A kind falls behind one named before it if it does worse at its table."""
    plan = replace(plan, rule_sets=plan.rule_sets[:1], keeps_rows=False)
    players = plan.rule_sets[0].players
    games, scores = min(plan.games, _RANKING_DEALS * players), dict[str, float]()

    def score(kind: str) -> float:
        if kind not in scores:
            run = play(seated(plan, [kind], policies, games))
            estimates = Estimates(run.experiment.measures[0], run.totals.tallies[0].sums)
            scores[kind] = estimates[Key("score")].value or 0
        return scores[kind]

    def is_weaker(kind: str, other: str) -> bool:
        if players == 1:
            return score(kind) < score(other)
        rate = challenger_wins(play(seated(plan, [kind, other], policies, games))).value
        return rate is not None and rate < 1 / players

    order: list[str] = []
    for kind in kinds:
        place = len(order)
        while place and is_weaker(kind, order[place - 1]):
            place -= 1
        order.insert(place, kind)
    return order
