"""Changes a deal of `deals.py` until it fits a mind's clues. `places` is a list of `count`."""

from boardwright.compiler.kernel.clues import fits_place, has_clues
from boardwright.compiler.kernel.machine import A, L, M
from boardwright.compiler.kernel.zones import roll

_DRAWS = 500  # for each place
_ROUNDS = 8  # of swaps, each as many for a place with clues as there are places


def may_lie(piece: int, place: int, mind: int) -> int:
    pool = M[L.pool + mind * A.pieces + place]
    if not M[L.allowed + mind * A.pieces + piece] >> pool & 1:
        return 0
    return fits_place(piece, place, mind)


def fit_clues(places: int, count: int, mind: int) -> None:
    pools = 0
    for index in range(count):
        pools |= 1 << M[L.pool + mind * A.pieces + M[places + index]]
    if pools & pools - 1 or not draw_for_clues(places, count, mind):
        mend_and_stir(places, count, mind)


def draw_for_clues(places: int, count: int, mind: int) -> int:
    """Each place with clues draws a piece that fits, and all start again if two draw the same.
    In one pool, that makes all deals equally likely. Gives 0 if it takes too long."""
    drawn_in = A.work + 5 * A.pieces
    drawn = drawn_in + A.pieces
    for index in range(count):
        M[drawn_in + index] = -1
    attempt = 0
    index = 0
    for _ in range(_DRAWS * count):
        while index < count and not has_clues(M[places + index], mind):
            index += 1
        if index == count:
            lay_drawn(places, count, mind, drawn)
            return 1
        other = roll(count)
        M[drawn + index] = M[A.work + M[places + other]]
        if fits_place(M[drawn + index], M[places + index], mind):
            index += 1
            if M[drawn_in + other] == attempt:
                attempt += 1
                index = 0
            else:
                M[drawn_in + other] = attempt
    return 0


def lay_drawn(places: int, count: int, mind: int, drawn: int) -> None:
    for index in range(count):
        one = M[places + index]
        for other in range(count * has_clues(one, mind)):
            if M[A.work + M[places + other]] == M[drawn + index]:
                M[A.work + M[places + other]] = M[A.work + one]
                M[A.work + one] = M[drawn + index]


def mend_and_stir(places: int, count: int, mind: int) -> None:
    """Mending favours some deals. Random swaps that keep a deal true then make them more even."""
    for index in range(count):
        if not fits_place(M[A.work + M[places + index]], M[places + index], mind):
            mend_place(index, places, count, mind)
    for step in range(_ROUNDS * count):
        one = M[places + step % count]
        for _ in range(count * has_clues(one, mind)):
            other = M[places + roll(count)]
            piece = M[A.work + other]
            if may_lie(piece, one, mind) and may_lie(M[A.work + one], other, mind):
                M[A.work + other] = M[A.work + one]
                M[A.work + one] = piece


def mend_place(start: int, places: int, count: int, mind: int) -> None:
    """Finds a chain of places that can each take the next one's piece, and that ends at a piece
    which fits no better where it is. There is one, since the true deal fits."""
    taker = A.work + 5 * A.pieces
    queue = taker + A.pieces
    for index in range(count):
        M[taker + index] = -1
    M[queue] = start
    done = 0
    end = 1
    first = roll(count)
    while done < end:
        needy = M[queue + done]
        done += 1
        for step in range(count):
            index = (first + step) % count
            piece = M[A.work + M[places + index]]
            if M[taker + index] < 0 and may_lie(piece, M[places + needy], mind):
                M[taker + index] = needy
                if not fits_place(piece, M[places + index], mind):
                    pass_along(index, start, places, taker)
                    return
                M[queue + end] = index
                end += 1


def pass_along(last: int, start: int, places: int, taker: int) -> None:
    piece = M[A.work + M[places + last]]
    M[A.work + M[places + last]] = M[A.work + M[places + start]]
    index = M[taker + last]
    while index != start:
        held = M[A.work + M[places + index]]
        M[A.work + M[places + index]] = piece
        piece = held
        index = M[taker + index]
    M[A.work + M[places + start]] = piece
