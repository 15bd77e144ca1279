"""How the seats stand, and what that is worth to each. In a set of seats, seat n is bit n."""

from boardwright.agents.kernel.cells import GAME, ONE, RIVAL, WIN, Agent, P, W
from boardwright.agents.kernel.machine import M, T, game_score
from boardwright.compiler.layout.cells import DECIDER, READ_ONLY

MOST_MERIT = 64 * ONE
MOST_SIDE_LEAD = 1 << 29


def judge() -> int:
    """Reads each seat's score, and at the end its share of the win. Gives 0 if a rule fails."""
    if game_score() < 0:
        M[GAME + READ_ONLY] = 0
        return 0
    for seat in range(1, T[P.SCORED] + 1):
        results, total = T[P.RESULTS] + (seat - 1) * T[P.RESULT_WIDTH], 0
        for category in range(T[P.CATEGORIES]):
            total += M[results + category]
        M[W.SCORES + seat] = max(-(1 << 29), min(total, 1 << 29))
        split = M[results + T[P.RESULT_WIDTH] - 1]
        M[W.SHARES + seat] = ONE // split if split else 0
    return 1


def winners() -> int:
    found = 0
    for seat in range(1, T[P.SCORED] + 1):
        found |= (M[W.SHARES + seat] > 0) << seat
    return found


def rivals_of(seat: int) -> int:
    """Under `scoring.wins`: those who fared otherwise, and for one who has not won, the neutrals.
    Sides are read from the result, so they may be secret, and may change in play."""
    won, scored = winners(), (2 << T[P.SCORED]) - 2
    return scored - won if won >> seat & 1 else won | (scored & -(2 << T[P.PLAYERS]))


def mates_of(seat: int) -> int:
    """The seat, and those who fared as it did. That nobody has won says nothing of sides."""
    if T[P.IS_COMMON] or winners():
        return ((2 << T[P.SCORED]) - 2) - rivals_of(seat)
    return 1 << seat


def mean_score(seats: int) -> int:
    """In sixteenths of a point."""
    total, count = 0, 0
    for seat in range(1, T[P.SCORED] + 1):
        if seats >> seat & 1:
            total += M[W.SCORES + seat]
            count += 1
    return 16 * total // max(1, count)


def side_lead(mates: int, rivals: int) -> int:
    return max(-MOST_SIDE_LEAD, min(mean_score(mates) - mean_score(rivals), MOST_SIDE_LEAD))


def best_rival(seat: int) -> int:
    """Where the highest score wins: that of the others who are not on the seat's side."""
    first = T[P.PLAYERS] + 1 if T[P.IS_COMMON] else 1
    best = 0 if first > T[P.SCORED] else -(1 << 30)
    for other in range(first, T[P.SCORED] + 1):
        if other != seat:
            best = max(best, M[W.SCORES + other])
    return best


def lead(seat: int) -> int:
    """After `judge`: how far a seat, or its side, is ahead on the score sheet."""
    if T[P.HAS_CONDITION]:
        return side_lead(mates_of(seat), rivals_of(seat))
    return M[W.SCORES + seat] - best_rival(seat)


def merit_of(agent: int, seat: int) -> int:
    """After `judge`: what a policy plays for. Where the highest score wins, its own points count a
    little more than a rival's. Under `scoring.wins` they only show the way, so they are squeezed
    until any win is worth more than any loss."""
    per_point = T[agent + Agent.PER_POINT]
    if T[P.HAS_CONDITION]:
        points = max(-MOST_MERIT, min(lead(seat) * per_point >> 12, MOST_MERIT))
        return ONE * points // (ONE + max(points, -points)) + 2 * M[W.SHARES + seat]
    points = 16 * M[W.SCORES + seat] - RIVAL * best_rival(seat)
    merit = max(-MOST_MERIT, min(points * per_point >> 16, MOST_MERIT))
    if not M[GAME + DECIDER]:
        merit += (M[W.SHARES + seat] - ONE // T[P.PLAYERS]) * WIN >> 12
    return merit


def weigh(agent: int) -> None:
    for seat in range(1, T[P.PLAYERS] + 1):
        merit = merit_of(agent, seat)
        M[W.MERITS + seat] = merit
