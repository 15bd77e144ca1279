"""The scores so far, as far as one seat can work them out, and who has won in the end."""

from __future__ import annotations

from boardwright.api import State, compiled, position_of
from boardwright.diagnostics import RulesError
from boardwright.runtime.observe.knowledge import can_work_out
from boardwright.runtime.stakes import stakes_of

UNKNOWN = "?"


def scored_names(state: State) -> list[str]:
    """The heads of a score sheet's columns: the players, then any neutrals that score."""
    return [seat.name for seat in compiled(state.game).rules.scored]


def known_points(state: State, seat: int) -> dict[str, list[int | None]]:
    """Each category's points by seat, with None where a secret counts. They are read from a sample,
    which holds no true secret to give away."""
    game = compiled(state.game)
    try:
        results = position_of(state.sample(seat, 0)).results()
    except RulesError:  # scoring may only make sense at the end
        return {}
    return {
        measure.name: [
            result.categories[index]
            if can_work_out(game.program, measure.value, other == seat)
            else None
            for other, result in enumerate(results)
        ]
        for index, measure in enumerate(game.rules.categories)
    }


def verdict(state: State) -> str:
    """How a game that is over has ended, in a sentence."""
    game, results = compiled(state.game), position_of(state).results()
    winners = [name for name, one in zip(scored_names(state), results, strict=True) if one.wins]
    if not winners:
        return "Nobody wins."
    if len(winners) == 1:
        leaders = [one.score for one in results].count(max(one.score for one in results))
        return f"{winners[0]} wins{' on a tie-break' * (leaders > 1 and not game.rules.wins)}."
    if len(winners) == game.players and stakes_of(game).is_score:
        return f"The table scores {results[0].score}."
    verb = "win" if game.rules.wins else "share the win"
    return f"{', '.join(winners[:-1])} and {winners[-1]} {verb}."


def totals(points: dict[str, list[int | None]]) -> list[str]:
    """`12+?` has a part that is secret."""
    found = []
    for column in zip(*points.values(), strict=True):
        known = [each for each in column if each is not None]
        rest = "" if len(known) == len(column) else f"+{UNKNOWN}"
        found.append(f"{sum(known)}{rest}" if known else UNKNOWN)
    return found
