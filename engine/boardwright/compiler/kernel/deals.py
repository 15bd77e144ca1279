"""Finds, for each piece whose place a seat does not know, the piece that takes that place.

Places are visited in the zones' order and pieces in the box's, so the result does not depend on
which piece was where. It is left in the first row of `A.work`; the other rows are scratch."""

from boardwright.compiler.kernel.fitting import fit_clues
from boardwright.compiler.kernel.knowledge import bit_count, is_placed
from boardwright.compiler.kernel.machine import A, L, M, T
from boardwright.compiler.kernel.zones import roll
from boardwright.compiler.layout.cells import POOLS


def work_row(number: int) -> int:
    return A.work + number * A.pieces


def pair_unseen(mind: int) -> None:
    """Pieces that look alike face down are a group, and each group is dealt by itself."""
    pieces = work_row(1)
    places = work_row(2)
    sizes = work_row(3)
    filled = work_row(4)
    for piece in range(A.pieces):
        M[A.work + piece] = piece
        M[sizes + piece] = 0
        M[filled + piece] = 0
    for piece in range(1, A.pieces):
        if not is_placed(piece, mind):
            group = T[A.back_of_piece + piece]
            M[pieces + group + M[sizes + group]] = piece
            M[sizes + group] += 1
            if not M[L.zone + piece]:
                add_place(piece)
    for zone in range(1, L.zone_count):
        piece = M[L.bottom + zone] if T[A.viewers_of_zone + zone] != L.everyone else 0
        while piece:
            if not is_placed(piece, mind):
                add_place(piece)
            piece = M[L.above + piece]
    for group in range(A.pieces):
        if M[sizes + group]:
            deal(pieces + group, places + group, M[sizes + group], mind)
            if L.clue_words:
                fit_clues(places + group, M[sizes + group], mind)


def add_place(piece: int) -> None:
    group = T[A.back_of_piece + piece]
    M[work_row(2) + group + M[work_row(4) + group]] = piece
    filled = work_row(4) + group
    M[filled] += 1


def deal(pieces: int, places: int, count: int, mind: int) -> None:
    pools = L.pool + mind * A.pieces
    live = 0
    for index in range(count):
        live |= 1 << M[pools + M[places + index]]
    if not live & live - 1:
        for index in range(count):
            at = pieces + roll(count - index)
            M[A.work + M[places + index]] = M[at]
            M[at] = M[pieces + count - index - 1]
        return
    free = A.by_pool
    starts = free + POOLS
    for pool in range(POOLS):
        M[free + pool] = 0
    for index in range(count):
        M[free + M[pools + M[places + index]]] += 1
    start = work_row(6)
    for pool in range(POOLS):
        M[starts + pool] = start
        start += M[free + pool]
    assign_pools(pieces, count, L.allowed + mind * A.pieces, live)
    for index in range(count):
        pool = M[work_row(5) + index]
        M[M[starts + pool] + M[free + pool]] = M[pieces + index]
        M[free + pool] += 1
    for index in range(count):
        pool = M[pools + M[places + index]]
        at = M[starts + pool] + roll(M[free + pool])
        M[A.work + M[places + index]] = M[at]
        M[free + pool] -= 1
        M[at] = M[M[starts + pool] + M[free + pool]]


def assign_pools(pieces: int, count: int, allowed: int, live: int) -> None:
    """The pieces with the fewest pools go first, each to any free place. Where one pool lies inside
    another, that makes all deals equally likely. Elsewhere a piece may have to make room."""
    assigned = work_row(5)
    for index in range(count):
        M[assigned + index] = -1 - bit_count(M[allowed + M[pieces + index]] & live)
    for level in range(bit_count(live) + 1):
        for index in range(count):
            if M[assigned + index] == -1 - level:
                mask = M[allowed + M[pieces + index]] & live
                pool = free_pool(mask)
                if pool < 0:
                    pool = make_room(pieces, count, allowed, mask, live)
                else:
                    M[A.by_pool + pool] -= 1
                M[assigned + index] = pool


def free_pool(mask: int) -> int:
    """The pool of one of the free places in some pools, or -1."""
    total = 0
    pool = 0
    while mask >> pool:
        total += M[A.by_pool + pool] * (mask >> pool & 1)
        pool += 1
    if not total:
        return -1
    left = roll(total)
    while left >= 0:
        pool -= 1
        left -= M[A.by_pool + pool] * (mask >> pool & 1)
    return pool


def make_room(pieces: int, count: int, allowed: int, mask: int, live: int) -> int:
    """Moves pieces along a chain of pools that ends in a free place, and gives the pool vacated."""
    assigned = work_row(5)
    mover = A.by_pool + 2 * POOLS
    reached = mask
    start = roll(count)
    pool = -1
    for _ in range(POOLS):
        for step in range(count):
            index = (start + step) % count
            if pool < 0 and M[assigned + index] >= 0 and reached >> M[assigned + index] & 1:
                fresh = M[allowed + M[pieces + index]] & live & -1 - reached
                if fresh:
                    for other in range(POOLS):
                        if fresh >> other & 1:
                            M[mover + other] = index
                    reached |= fresh
                    pool = free_pool(fresh)
        if pool >= 0:
            break
    if pool < 0:  # cannot be, since the true places are allowed; any free one keeps the zones whole
        pool = free_pool(live)
        mask = live
    M[A.by_pool + pool] -= 1
    while not mask >> pool & 1:
        index = M[mover + pool]
        vacated = M[assigned + index]
        M[assigned + index] = pool
        pool = vacated
    return pool


def pair_marked(mind: int) -> None:
    """State may refer to a piece that has been mixed since, so that the seat does not know its
    place either. The second row gets the piece that such state refers to in the sample."""
    marks = work_row(1)
    pools = L.pool + mind * A.pieces
    for piece in range(A.pieces):
        M[marks + piece] = M[A.work + piece]
    adrift = work_row(2)
    count = 0
    for piece in range(1, A.pieces):
        if not is_placed(piece, mind) and not M[L.anchored + piece] >> mind & 1:
            alike = work_row(3)
            for index in range(count):
                other = M[adrift + index]
                same_back = T[A.back_of_piece + other] == T[A.back_of_piece + piece]
                if same_back and M[pools + other] == M[pools + piece]:
                    M[alike] = other
                    alike += 1
            M[alike] = piece
            other = M[work_row(3) + roll(alike - work_row(3) + 1)]
            M[marks + piece] = M[marks + other]
            M[marks + other] = M[A.work + piece]
            M[adrift + count] = piece
            count += 1
