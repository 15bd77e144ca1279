"""Says whose figures they are, when the players have learned the game."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.lab.report import words
from boardwright.lab.results.figures import Policies
from boardwright.lab.results.studies import Result, SimulationResult, sides


def findings(result: Result) -> Iterator[str]:
    runs = sides(result)
    for each in zip(*(run.policies for run in runs.values()), strict=True):
        by_side = dict(zip(runs, each, strict=True))
        yield " ".join([_origin(each), *_strength(by_side, runs)])
        if weak := [side for side, one in by_side.items() if one.weak]:
            where = f" under {words.listing(weak)}" * (len(runs) > 1)
            yield warning(each[0].agent, where)


def warning(agent: str, where: str = "") -> str:
    return (
        f"Warning: {agent} is weak at this game{where}, so good players may give "
        "other figures. Check a finding with the expert or mcts agent."
    )


def _origin(each: tuple[Policies, ...]) -> str:
    first, amounts = each[0], sorted({one.training_games for one in each})
    games = " to ".join(f"{amount:,}" for amount in dict.fromkeys([amounts[0], amounts[-1]]))
    per_side = " for each set of rules" * (len(each) > 1)
    if first.count == 1:
        return (
            f"The agent {first.agent} has one policy{per_side}, trained in {games} games. Another "
            "could give other figures, which the intervals leave out."
        )
    return (
        f"The agent {first.agent} pools {first.count} policies{per_side}, trained apart in {games} "
        "games each. The intervals include their disagreement."
    )


def _strength(by_side: dict[str, Policies], runs: dict[str, SimulationResult]) -> Iterator[str]:
    tested = {side: one for side, one in by_side.items() if one.win_rate is not None}
    if len(tested) > 2:
        ranked = sorted(tested, key=lambda side: tested[side].win_rate or 0)
        tested = {side: tested[side] for side in (ranked[0], ranked[-1])}
    if tested:
        records = [_record(one) + f" under {side}" * bool(side) for side, one in tested.items()]
        first = next(iter(runs.values()))
        players, is_contest = first.players, first.stakes.is_contest
        verb = "won" if is_contest else "did better in" if first.is_for_wins else "outscored it in"
        told = f"from {' to '.join(records)}" if len(by_side) > 2 else " and ".join(records)
        even = f", where {100 / players:.3g}% is even" * (players > 2 and is_contest)
        yield f"Against {next(iter(tested.values())).opponent} it {verb} {told}{even}."
    tests = [
        (one, test)
        for side, one in by_side.items()
        if (strengths := runs[side].run.experiment.strengths)
        and (test := strengths[runs[side].index].get(one.agent))
    ]
    for one, test in tests:
        if test.failure:
            yield f"It could not be tested against {one.opponent}: {test.failure}."
            break
    if any(test.trails_greedy for _, test in tests):
        yield "It does worse than greedy."


def _record(one: Policies) -> str:
    low, high = one.win_rate_ci or (0, 1)
    return f"{one.win_rate:.0%} of {words.count(one.test_games, 'game')} ({low:.0%} to {high:.0%})"
