"""The shape of a game, in plain words."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.lab.report import words
from boardwright.lab.results.figures import Timeline
from boardwright.lab.results.studies import SimulationResult

_MANY_IDLE = 0.1


def has_race(result: SimulationResult) -> bool:
    """Whether anyone scores before the end, so that there is a lead to follow."""
    moments = result.timeline.moments[:-1] if result.timeline else []
    return result.has_rivals and any(one.winner_score != one.score for one in moments)


def findings(result: SimulationResult) -> Iterator[str]:
    if not result.tally.course.scorable:
        yield "The scoring fails in the middle of some games, so there is no timeline."
    if timeline := result.timeline:
        if has_race(result):
            yield _race(timeline, has_teams=result.stakes.has_condition)
        if (idle := timeline.idle_turns.mean or 0) >= _MANY_IDLE:
            yield f"In {words.rough(idle, True)} of turns, there is nothing to choose."


def _race(timeline: Timeline, has_teams: bool) -> str:
    """Team-mates may always be level, and then nobody ever leads alone."""
    half = timeline.moments[len(timeline.moments) // 2].leader_wins or 0
    times = words.rough(timeline.lead_changes.mean or 0)
    changes = (
        f"The lead changes {'once' if times == '1' else f'{times} times'} a game, and is "
        f"settled after {100 * (timeline.settled.mean or 0):.0f}% of it. "
    )
    is_told = bool(timeline.lead_changes.mean) or not has_teams
    return changes * is_told + f"Whoever leads at half time wins {100 * half:.0f}%."
