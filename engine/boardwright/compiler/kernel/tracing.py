"""Follows scores, the lead and choices through a game, for a study. It changes no state."""

from boardwright.compiler.kernel.machine import A, L, M, copy, measure
from boardwright.compiler.kernel.results import total_of
from boardwright.compiler.layout.cells import ENTRIES, READ_ONLY, STEPS, TURN
from boardwright.compiler.layout.timeline import (
    CHOICES,
    CHOICES_IN_TURNS,
    HALVINGS,
    HAS_CHOSEN,
    IDLE_TURNS,
    IN_ROUND,
    KEPT_MARKS,
    LAST_LEADER,
    LEAD_CHANGES,
    LEAD_SINCE,
    LEADER,
    MARKS,
    OPTIONS,
    POINTS,
    SCORES,
    TURNS_GIVEN,
    UNMARKED,
)
from boardwright.language.types import INT_MAX, INT_MIN


def count_event(number: int) -> None:
    M[A.events + number] += 1


def trace_pick() -> None:
    M[A.timeline + UNMARKED] = 1
    if M[ENTRIES] > 1:
        M[A.timeline + CHOICES] += 1
        M[A.timeline + OPTIONS] = min(M[A.timeline + OPTIONS] + M[ENTRIES], INT_MAX)
        if M[TURN]:
            M[A.timeline + CHOICES_IN_TURNS] += 1
            M[A.timeline + HAS_CHOSEN] = 1


def trace_turn() -> None:
    M[A.timeline + TURNS_GIVEN] += 1
    M[A.timeline + IDLE_TURNS] += 1 - M[A.timeline + HAS_CHOSEN]
    M[A.timeline + HAS_CHOSEN] = 0
    M[A.timeline + UNMARKED] = 1
    M[A.timeline + IN_ROUND] += 1
    if M[A.timeline + IN_ROUND] == L.player_count:
        trace_mark()


def trace_mark() -> None:
    mark = M[A.timeline + MARKS]
    if mark and not M[A.timeline + UNMARKED]:
        return
    M[A.timeline + MARKS] = mark + 1
    M[A.timeline + UNMARKED] = 0
    M[A.timeline + IN_ROUND] = 0
    steps = M[STEPS]
    M[STEPS] = 0
    M[READ_ONLY] = 1
    measure(A.results)
    M[READ_ONLY] = 0
    M[STEPS] = steps
    if mark >> M[A.timeline + HALVINGS] == KEPT_MARKS:
        M[A.timeline + HALVINGS] += 1
        for kept in range(1, KEPT_MARKS // 2):
            copy(
                A.marks + kept * L.player_count, A.marks + 2 * kept * L.player_count, L.player_count
            )
    scores = follow_lead(mark)
    kept = mark >> M[A.timeline + HALVINGS]
    if kept << M[A.timeline + HALVINGS] == mark:
        copy(A.marks + kept * L.player_count, scores, L.player_count)


def follow_lead(mark: int) -> int:
    """From the results in memory. Leaves the scores at the last point, and gives their address."""
    scores = A.timeline + SCORES + (POINTS - 1) * L.player_count
    leader = 0
    best = INT_MIN - 1
    for seat in range(L.player_count):
        total = max(INT_MIN, min(total_of(seat), INT_MAX))
        M[scores + seat] = total
        if total >= best:
            leader = seat + 1 if total > best else 0
            best = total
    if leader != M[A.timeline + LEADER]:
        M[A.timeline + LEADER] = leader
        M[A.timeline + LEAD_SINCE] = mark
    if leader and leader != M[A.timeline + LAST_LEADER]:
        M[A.timeline + LEAD_CHANGES] += min(1, M[A.timeline + LAST_LEADER])
        M[A.timeline + LAST_LEADER] = leader
    return scores


def close_timeline() -> None:
    """With the final results in memory. Each earlier point takes the nearest mark's scores."""
    last = max(0, M[A.timeline + MARKS] - 1)
    follow_lead(last)
    halvings = M[A.timeline + HALVINGS]
    span = (POINTS - 1) << halvings
    for point in range(POINTS - 1):
        kept = min((point * last + span // 2) // span, last >> halvings)
        target = A.timeline + SCORES + point * L.player_count
        copy(target, A.marks + kept * L.player_count, L.player_count)
