"""Deals afresh all that one seat does not know of the world, and of the pieces in paused rules."""

from boardwright.compiler.kernel.clues import copy_clues
from boardwright.compiler.kernel.deals import pair_marked, pair_unseen, work_row
from boardwright.compiler.kernel.knowledge import is_placed, is_row
from boardwright.compiler.kernel.machine import A, L, M, T, copy
from boardwright.compiler.kernel.zones import link, roll, set_wide, sort_undetermined, unlink
from boardwright.compiler.layout.cells import FRAME, ROLLS, SEED, SEGMENT


def reseed(seed: int) -> None:
    """Changes the chance that is still to come, and nothing that has happened."""
    set_wide(SEED, seed)
    for zone in range(1, L.zone_count):
        if M[L.shuffles + zone]:
            sort_undetermined(zone)


def redeal(seat: int, seed: int) -> None:
    """Leaves the pairs of pieces in `A.work`, which the `reseed` that must follow overwrites."""
    set_wide(SEED, seed)
    M[ROLLS] = 0
    if L.minds:
        mind = seat - 1 if L.minds > 1 else 0
        pair_unseen(mind)
        if L.anchored:
            pair_marked(mind)
        swap_in_world(seat)
        swap_in_frames()
        shuffle_hands(seat)
    redraw_hidden_cells(seat)


def redraw_hidden_cells(seat: int) -> None:
    rows = T[A.list_of_hidden_cells]
    for index in range(T[rows] // 5):
        row = rows + 1 + 5 * index
        if not M[T[row + 1]] >> (seat - 1) & 1:
            step = roll(T[row + 3] - T[row + 2] + 1)
            M[T[row]] = T[row + 2] + step if step else T[row + 4]


def swap(cell: int, pairs: int) -> None:
    """A frame's cell may be stale, so only what can be a piece is changed."""
    if M[cell] > 0 and M[cell] < A.pieces:
        M[cell] = M[pairs + M[cell]]


def permute(start: int, first: int, end: int, size: int, pairs: int) -> None:
    """Moves `size` cells for each of some pieces to the piece that takes its place."""
    copy(A.spare, start, (end - first) * size)
    for piece in range(first, end):
        for offset in range(size):
            cell = start + (M[pairs + piece] - first) * size + offset
            M[cell] = M[A.spare + (piece - first) * size + offset]


def swap_in_world(seat: int) -> None:
    if L.anchored:
        swap_marks(seat)
    for row in range(L.rows_by_place):
        # Where a piece may be is what this seat knows of it by name, so that stays.
        start = L.zone + row * A.pieces
        if start != L.allowed + (seat - 1 if L.minds > 1 else 0) * A.pieces:
            permute(start, 0, A.pieces, 1, A.work)
    for piece in range(1, A.pieces):
        swap(L.above + piece, A.work)
        swap(L.below + piece, A.work)
    for zone in range(1, L.zone_count):
        swap(L.bottom + zone, A.work)
        swap(L.top + zone, A.work)
    if L.clue_words:
        drop_private_clues(seat - 1)


def drop_private_clues(mind: int) -> None:
    """What only others were told was true of the piece that lay there, and would betray it."""
    for piece in range(1, A.pieces):
        for other in range(L.minds * (not is_placed(piece, mind))):
            if other != mind:
                copy_clues(piece, other, piece, L.minds)


def swap_marks(seat: int) -> None:
    """All the state that refers to face-down pieces, or was put on them."""
    marks = work_row(1)
    cells = T[A.list_of_piece_cells]
    for index in range(T[cells]):
        swap(T[cells + 1 + index], marks)
    rows = T[A.list_of_piece_sets]
    for index in range(T[rows] // 3):
        row = rows + 1 + 3 * index
        permute(T[row + 2], T[row], T[row + 1], 1, marks)
    rows = T[A.list_of_unseen_state]
    for index in range(T[rows] // 6):
        carry_changes(rows + 1 + 6 * index, seat)
    permute(L.missed, 0, A.pieces, 1, marks)
    rows = T[A.list_of_unseen_zones]
    for index in range(T[rows] // 4):
        row = rows + 1 + 4 * index
        for table in range(4):
            start = L.bottom + table * L.zone_count + T[row + 2]
            permute(start, T[row], T[row + 1], T[row + 3], marks)
        for zone in range(T[row + 2], T[row + 2] + (T[row + 1] - T[row]) * T[row + 3]):
            piece = M[L.bottom + zone]
            while piece:
                M[L.zone + piece] = zone
                piece = M[L.above + piece]


def carry_changes(row: int, seat: int) -> None:
    """Each piece gets back the state that the seat last knew. A change made since goes to the piece
    that takes its place, unless the change itself followed from a secret."""
    first = T[row]
    start = T[row + 2]
    size = T[row + 3]
    to_earlier = T[row + 4]
    copy(A.spare, start, (T[row + 1] - first) * size)
    for is_second_round in range(1 + T[row + 5]):
        for piece in range(first, T[row + 1]):
            if (M[L.missed + piece] & L.everyone - M[L.seen + piece]) >> (seat - 1) & 1:
                for offset in range((piece - first) * size, (piece - first + 1) * size):
                    earlier = M[start + offset + to_earlier]
                    if not is_second_round:
                        M[start + offset] = earlier
                    elif M[A.spare + offset] != earlier:
                        shift = (M[work_row(1) + piece] - piece) * size
                        M[start + offset + shift] = M[A.spare + offset]


def swap_in_frames() -> None:
    frame = M[FRAME]
    segment = M[SEGMENT]
    while frame:
        secrets = T[A.secrets_of_frame + segment]
        for index in range(T[secrets] // 2):
            cell = frame + T[secrets + 1 + 2 * index]
            capacity = T[secrets + 2 + 2 * index]
            if not capacity:
                swap(cell, A.work)
            for offset in range(min(capacity, M[cell])):
                swap(cell + 1 + offset, A.work)
        segment = M[frame]
        frame = M[frame + 1]


def shuffle_hands(seat: int) -> None:
    """Nobody else knows the order of a hand that its owner picks from."""
    hands = T[A.list_of_hands]
    for index in range(T[hands]):
        zone = T[hands + 1 + index]
        count = M[L.length + zone]
        if count > 1 and not T[A.viewers_of_zone + zone] >> (seat - 1) & 1:
            for done in range(count):  # sorted first, so that the true order leaves no trace
                piece = M[L.top + zone]
                unlink(piece)
                at = A.spare + done
                while at > A.spare and M[at - 1] > piece:
                    M[at] = M[at - 1]
                    at -= 1
                M[at] = piece
            for done in range(count):
                at = A.spare + roll(count - done)
                link(M[at], zone, 0)
                M[at] = M[A.spare + count - done - 1]


def repick(piece: int, zone: int, seat: int) -> int:
    """Any piece of a zone that looks like this one face down, if this one is still there."""
    if piece >= A.pieces or M[L.zone + piece] != zone or not zone or is_row(zone):
        return piece
    if T[A.viewers_of_zone + zone] >> (seat - 1) & 1:
        return piece
    found = piece
    count = 0
    other = M[L.bottom + zone]
    while other:
        if T[A.back_of_piece + other] == T[A.back_of_piece + piece]:
            count += 1
            if not roll(count):
                found = other
        other = M[L.above + other]
    return found
