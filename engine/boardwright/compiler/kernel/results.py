"""Each seat's result: the one place that says who has won.

Each seat that is scored has a row from `A.results`: its categories, its tie-breaks, and last into
how many parts its win is split. That is 0 if it has not won, and 1 if the win is all its own, as it
is for everyone who meets `scoring.wins`."""

from boardwright.compiler.kernel.machine import A, M, has_won, measure
from boardwright.compiler.layout.cells import PHASE, READ_ONLY, STEPS


def score() -> int:
    """Fills the rows. Nobody has won until the game is over."""
    M[STEPS] = 0
    M[READ_ONLY] = 1
    measure(A.results)
    is_over = M[PHASE] == A.end_phase
    for seat in range(A.result_count // A.result_width):
        M[win_of(seat)] = 0
        if is_over and A.has_wins:
            won = has_won(seat + 1)
            M[win_of(seat)] = won
    if is_over and not A.has_wins:
        share_among_highest()
    M[READ_ONLY] = 0
    return 0


def win_of(seat: int) -> int:
    return A.results + (seat + 1) * A.result_width - 1


def total_of(seat: int) -> int:
    total = 0
    for category in range(A.categories):
        total += M[A.results + seat * A.result_width + category]
    return total


def ranking(seat: int, other: int) -> int:
    """Above 0 if the first seat is ahead by score or tie-break, and 0 if they are level."""
    ahead = total_of(seat) - total_of(other)
    for at in range(A.results + A.categories, A.results + A.result_width - 1):
        ahead += (ahead == 0) * (M[at + seat * A.result_width] - M[at + other * A.result_width])
    return ahead


def share_among_highest() -> None:
    """It has no branch on who is ahead, which the processor could not guess."""
    seats, best, level = A.result_count // A.result_width, 0, 0
    for seat in range(1, seats):
        best += (ranking(seat, best) > 0) * (seat - best)
    for seat in range(seats):
        is_level = ranking(seat, best) == 0
        M[win_of(seat)] = is_level
        level += is_level
    for seat in range(seats):
        win = win_of(seat)
        M[win] *= level
