"""The results of `strategies` and of `--cross-check`, in plain words."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.lab.report import words
from boardwright.lab.results.questions import Claim, CrossCheck, Opinion, StrategiesResult, Strategy

HEADINGS = {
    "holds": "Holds for every kind",
    "grows": "Grows with skill",
    "disagree": "The players disagree",
    "unsettled": "Clear for some, and too few games for the rest",
}
_MOST_TOLD = 3


def setup(result: StrategiesResult) -> str:
    games, players = words.count(result.games, "game"), words.count(result.players, "player")
    return f"{games} for each restriction, {players}; agents: {result.agent}; seed {result.seed}"


def of_strategies(result: StrategiesResult) -> list[str]:
    found = [f"Interrupted after {len(result.strategies)} of the strategies."] * result.interrupted
    if result.unfinished:
        found.append(f"{words.count(result.unfinished, 'game')} did not end, and are left out.")

    def judged(verdict: str) -> list[Strategy]:
        return [one for one in result.strategies if one.verdict == verdict]

    def named(strategies: list[Strategy]) -> str:
        return words.listing([f"“{one.title}”" for one in strategies], 6)

    for one in judged("dominant")[:_MOST_TOLD]:
        shunned, taken = (words.rough(way.win_rate or 0, True) for way in (one.avoid, one.favour))
        found.append(
            f"“{one.title}” is dominant: a player who avoids it wins {shunned}, and one who always "
            f"takes it {taken}, where {100 * result.even:.3g}% is even."
        )
    for strategies, told in (
        (judged("dominant")[_MOST_TOLD:], "Also dominant: {}."),
        (judged("pointless"), "Pointless, since a player loses nothing by avoiding it: {}."),
        (judged("viable"), "Viable, since it is worth having but does not decide the game: {}."),
        (judged("forced"), "Forced, since a player cannot take it any less or more often: {}."),
        (judged("unclear"), "Too few games to tell: {}."),
    ):
        if strategies:
            found.append(told.format(named(strategies)))
    if result.agent.partition(":")[0] == "random":
        found.append(
            "Among random players, a strategy need only beat chance. "
            "Check a verdict with the learned agent before you act on it."
        )
    return found


def groups(check: CrossCheck) -> Iterator[tuple[str, list[Claim]]]:
    """Those that have any claim, each with its heading."""
    return ((head, claims) for name, head in HEADINGS.items() if (claims := getattr(check, name)))


def opinion(claim: Claim, one: Opinion) -> str:
    return words.change(one.value, one.ci, claim.unit == "share")


def of_cross_check(check: CrossCheck) -> list[str]:
    kinds = [f"{kind} ({words.count(games, 'game')})" for kind, games in check.games.items()]
    found = [f"From the weakest to the strongest, the players are {words.listing(kinds, 99)}."]
    for heading, claims in groups(check):
        found.append(f"{heading}: {words.listing([f'the {one.label}' for one in claims])}.")
    if check.disagree:
        found.append(
            f"Where they disagree, {list(check.games)[-1]} is the best guide to skilled play, "
            "and the figure may still be a habit of its own."
        )
    if not found[1:]:
        found.append("No kind of player finds anything clear.")
    return found + [
        f"With {kind}, {words.count(games, 'game')} did not end, and are left out."
        for kind, games in check.unfinished.items()
        if games
    ]
