"""Each seat's result: the one place that says who has won."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any


def winning(scores: Sequence[Any], tiebreaks: Sequence[Sequence[Any]]) -> list[Any]:
    """Whether each seat shares the win. Both arguments go by seat.

    A figure may be a NumPy array with a number for each game, so only operators are used."""
    ranks = [(score, *rest) for score, rest in zip(scores, tiebreaks, strict=True)]
    found = []
    for own in ranks:
        is_best: Any = True
        for other in ranks:
            holds: Any = True
            for mine, theirs in zip(own[::-1], other[::-1], strict=True):
                holds = (mine > theirs) | ((mine == theirs) & holds)
            is_best = is_best & holds
        found.append(is_best)
    return found


def is_won_on_tiebreak(scores: Sequence[Any], wins: Sequence[Any]) -> Any:
    """Whether one seat won alone, though another scored as much. `wins` is as `winning` gives."""
    leaders = winning(scores, [()] * len(scores))
    return (sum(leaders) > 1) & (sum(wins) == 1)
