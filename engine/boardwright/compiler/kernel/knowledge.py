"""What each seat can deduce about the pieces that it does not see.

The place of an unseen piece belongs to a `pool`: places that were last mixed together. The piece
itself has a mask of the pools that it is `allowed` to be in. A sample fills each place with a piece
that is allowed there, so a deck holds what was shuffled into it, whatever is drawn since. An unseen
piece that is allowed nowhere has never been mixed, and can only be where it is.

Seats that always know the same share a `mind`. All here follows from what that mind has seen."""

from boardwright.compiler.kernel.clues import (
    copy_clues,
    fits_place,
    forget_clues,
    forget_common_clues,
)
from boardwright.compiler.kernel.machine import A, L, M, T
from boardwright.compiler.layout.cells import FORGETFUL, HAND, POOLS, ROW, TOGETHER_SEAT


def bit_count(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


def is_placed(piece: int, mind: int) -> int:
    """Whether a mind knows where a piece is."""
    if M[L.seen + piece] >> mind & 1:
        return 1
    return M[L.allowed + mind * A.pieces + piece] == 0


def is_mixed(zone: int, mind: int, keeps_known: int) -> int:
    """Whether a zone's places are all one pool already. Marks need a pool of their own."""
    piece = M[L.bottom + zone]
    if not zone or T[A.marks_of_piece + piece]:
        return 0
    pools = 0
    while piece:
        if not is_placed(piece, mind):
            pools |= 1 << M[L.pool + mind * A.pieces + piece]
        elif not keeps_known:
            return 0
        piece = M[L.above + piece]
    return not pools & pools - 1


def mix_places(zone: int, sample: int, mind: int, keeps_known: int) -> None:
    """Makes one pool of a zone's places, or with no zone, those in the box of `sample`'s kind."""
    if M[FORGETFUL] or is_mixed(zone, mind, keeps_known):
        return
    pools = L.pool + mind * A.pieces
    allowed = L.allowed + mind * A.pieces
    first = T[A.kind_of_piece + sample]
    end = T[A.end_of_kind + sample]
    inside = 0
    outside = 0
    for piece in range(first, end):
        if is_placed(piece, mind):
            continue
        if M[L.zone + piece] == zone:
            inside |= 1 << M[pools + piece]
        else:
            outside |= 1 << M[pools + piece]
        if M[TOGETHER_SEAT]:  # nor what the others have just begun
            outside |= 1 << M[pools + piece + L.changed - L.world] & -1 - inside
    new = 0
    while new < POOLS - 1 and outside >> new & 1:
        new += 1
    for piece in range(first, end):
        is_here = M[L.zone + piece] == zone
        if not is_placed(piece, mind):
            may_be_here = (M[allowed + piece] & inside) != 0
            M[allowed + piece] = M[allowed + piece] & outside | may_be_here << new
        elif is_here and not keeps_known:
            M[allowed + piece] = 1 << new
        else:
            is_here = False
        if is_here:
            M[pools + piece] = new


def lose_track(zone: int, sample: int, witnesses: int) -> None:
    """All but the witnesses can no longer tell which of a zone's pieces is which."""
    for mind in range(L.minds * (not M[FORGETFUL])):
        if not witnesses >> mind & 1:
            mix_places(zone, sample, mind, 0)
    piece = M[L.bottom + zone]
    while piece:
        hide(piece, witnesses)
        piece = M[L.above + piece]
    if not zone:
        for boxed in range(T[A.kind_of_piece + sample], T[A.end_of_kind + sample]):
            if not M[L.zone + boxed]:
                hide(boxed, witnesses)


def hide(piece: int, witnesses: int) -> None:
    if L.anchored:
        M[L.anchored + piece] &= witnesses
        M[L.missed + piece] &= L.everyone - M[L.seen + piece]
    M[L.seen + piece] &= witnesses
    if L.clue_words:
        for mind in range(L.minds):
            if not witnesses >> mind & 1:
                forget_clues(piece, mind)


def is_row(zone: int) -> int:
    return L.has_rows != 0 and T[A.sort_of_zone + zone] == ROW


def single_out(piece: int, onlookers: int) -> None:
    """A piece is picked from a hidden zone by what it is, and will be shown to the `onlookers`.
    They learn which it is, but not from which place it came. The others learn neither."""
    zone = M[L.zone + piece]
    viewers = T[A.viewers_of_zone + zone]
    if viewers == L.everyone or (zone and M[L.length + zone] < 2) or is_row(zone):
        return
    single_out_to_show(piece, onlookers)
    if viewers | onlookers != L.everyone:
        lose_track(zone, piece, viewers | onlookers)


def single_out_to_show(piece: int, audience: int) -> None:
    if piece >= A.pieces or is_row(M[L.zone + piece]):
        return
    zone = M[L.zone + piece]
    if L.clue_words and T[A.sort_of_zone + zone] == HAND:
        forget_common_clues(zone)
    first = T[A.first_of_piece + piece]
    learners = audience & L.everyone - M[L.seen + piece]
    for twin in range(first, first + T[A.copies_of_piece + piece]):
        # Who has seen a copy there takes that for the one picked.
        misled = learners & M[L.seen + twin]
        if misled and M[L.zone + twin] == zone:
            learners -= misled
            M[L.seen + twin] -= misled
            for mind in range(L.minds):
                if misled >> mind & 1:
                    trade_places(piece, twin, mind)
    for mind in range(L.minds * (not M[FORGETFUL])):
        if learners >> mind & 1 and not is_placed(piece, mind):
            pick_out(piece, zone, mind)


def trade_places(piece: int, twin: int, mind: int) -> None:
    M[L.pool + mind * A.pieces + twin] = M[L.pool + mind * A.pieces + piece]
    M[L.allowed + mind * A.pieces + twin] = M[L.allowed + mind * A.pieces + piece]
    M[L.allowed + mind * A.pieces + piece] = 0
    if L.clue_words:
        copy_clues(twin, mind, piece, mind)


def pick_out(piece: int, zone: int, mind: int) -> None:
    pools = L.pool + mind * A.pieces
    first = T[A.first_of_piece + piece]
    possible = 0
    for twin in range(first, first + T[A.copies_of_piece + piece]):
        if not is_placed(twin, mind):
            possible |= M[L.allowed + mind * A.pieces + twin]
        elif M[L.zone + twin] == zone:
            trade_places(piece, twin, mind)
            return
    here = 0
    other = M[L.bottom + zone]
    while other:
        if not is_placed(other, mind):
            here |= 1 << M[pools + other] & possible
        if L.clue_words and T[A.sort_of_zone + zone] == HAND and fits_place(piece, other, mind):
            forget_clues(other, mind)
        other = M[L.above + other]
    if here & here - 1 or T[A.marks_of_piece + piece] or not zone:
        mix_places(zone, piece, mind, 1)


def recognise(piece: int, seats: int) -> None:
    """Some seats see a piece for the first time, but not which copy it is. They take it for the one
    that had the fewest places open to it, which rules out nothing that is still possible."""
    first = T[A.first_of_piece + piece]
    end = first + T[A.copies_of_piece + piece]
    for mind in range(L.minds):
        allowed = L.allowed + mind * A.pieces
        own = M[allowed + piece]
        if seats >> mind & 1 and own & own - 1:
            here = 1 << M[L.pool + mind * A.pieces + piece]
            best = piece
            for twin in range(first, end):
                mask = M[allowed + twin]
                if mask & here and not M[L.seen + twin] >> mind & 1:
                    lead = bit_count(M[allowed + best]) - bit_count(mask)
                    if lead > 0 or (lead == 0 and mask < M[allowed + best]):
                        best = twin
            taken = M[allowed + best]
            M[allowed + best] = own
            for twin in range(first, end):
                if M[allowed + twin] & here and not M[L.seen + twin] >> mind & 1:
                    M[allowed + twin] |= taken


def leave_box(piece: int) -> None:
    """Whoever knew that a piece was in the box can follow it from there."""
    for mind in range(L.minds):
        if M[L.seen + piece] >> mind & 1:
            M[L.allowed + mind * A.pieces + piece] = 0


def anchor(piece: int) -> None:
    """State now refers to the piece in this place, and everyone knows which place that is."""
    if piece > 0 and piece < A.pieces:
        M[L.anchored + piece] = L.everyone


def change_unseen(piece: int) -> None:
    """A piece's state is about to change. For those who do not see it, the old state still goes
    with its name, so that is kept."""
    blind = L.everyone - M[L.seen + piece]
    if blind and not M[L.missed + piece] & blind:
        rows = T[A.list_of_unseen_state]
        for index in range(T[rows] // 6):
            row = rows + 1 + 6 * index
            if piece >= T[row] and piece < T[row + 1]:
                cell = T[row + 2] + (piece - T[row]) * T[row + 3]
                for offset in range(T[row + 3]):
                    M[cell + offset + T[row + 4]] = M[cell + offset]
    M[L.missed + piece] |= blind
    anchor(piece)


def mark_by_choice(piece: int) -> None:
    """Those who know some cards of a hand must not see which of them has been marked."""
    zone = M[L.zone + piece]
    if zone:
        single_out(piece, 0)
