"""Deals afresh all that one seat has not seen."""

from boardwright.compiler.kernel.machine import A, L, M, T, copy
from boardwright.compiler.kernel.zones import roll, set_wide, sort_undetermined
from boardwright.compiler.layout.cells import FRAME, ROLLS, SEED, SEGMENT


def reseed(seed: int) -> None:
    """Changes the chance that is still to come, and nothing that has happened."""
    set_wide(SEED, seed)
    for zone in range(1, L.zone_count):
        if M[L.shuffles + zone]:
            sort_undetermined(zone)


def redeal(seat: int, seed: int) -> None:
    set_wide(SEED, seed)
    M[ROLLS] = 0
    pair_unseen(seat - 1)
    swap_in_zones()
    cells = T[A.list_of_piece_cells]
    for index in range(T[cells]):
        swap(T[cells + 1 + index])
    swap_in_frames()
    rows = T[A.list_of_hidden_cells]
    for index in range(T[rows] // 5):
        row = rows + 1 + 5 * index
        if not M[T[row + 1]] >> (seat - 1) & 1:
            step = roll(T[row + 3] - T[row + 2] + 1)
            M[T[row]] = T[row + 2] + step if step else T[row + 4]
    reseed(seed)


def pair_unseen(bit: int) -> None:
    """Finds the piece that takes each piece's place. Places are visited in the zones' order and
    pieces pooled in the box's, so the result does not depend on which piece was where."""
    pool, sizes = A.work + A.pieces, A.work + 2 * A.pieces
    for piece in range(A.pieces):
        M[A.work + piece] = piece
        M[sizes + piece] = 0
    for piece in range(1, A.pieces):
        if not M[L.seen + piece] >> bit & 1:
            group = T[A.back_of_piece + piece]
            M[pool + group + M[sizes + group]] = piece
            M[sizes + group] += 1
    for zone in range(1, L.zone_count):
        piece = M[L.bottom + zone]
        while piece:
            if not M[L.seen + piece] >> bit & 1:
                group = T[A.back_of_piece + piece]
                at = pool + group + roll(M[sizes + group])
                M[A.work + piece] = M[at]
                M[sizes + group] -= 1
                M[at] = M[pool + group + M[sizes + group]]
            piece = M[L.above + piece]


def swap(cell: int) -> None:
    """A frame's cell may be stale, so only what can be a piece is changed."""
    if M[cell] > 0 and M[cell] < A.pieces:
        M[cell] = M[A.work + M[cell]]


def swap_in_zones() -> None:
    old = A.work + A.pieces
    copy(old, L.zone, 5 * A.pieces)
    for piece in range(1, A.pieces):
        new = M[A.work + piece]
        for row in range(5):
            M[L.zone + row * A.pieces + new] = M[old + row * A.pieces + piece]
        swap(L.above + new)
        swap(L.below + new)
    for zone in range(1, L.zone_count):
        swap(L.bottom + zone)
        swap(L.top + zone)


def swap_in_frames() -> None:
    frame = M[FRAME]
    segment = M[SEGMENT]
    while frame:
        secrets = T[A.secrets_of_frame + segment]
        for index in range(T[secrets] // 2):
            cell = frame + T[secrets + 1 + 2 * index]
            capacity = T[secrets + 2 + 2 * index]
            if not capacity:
                swap(cell)
            for offset in range(min(capacity, M[cell])):
                swap(cell + 1 + offset)
        segment = M[frame]
        frame = M[frame + 1]
