"""What a seat knows of single pieces: whether it sees one, and what is ruled out for it."""

from boardwright.compiler.layout.cells import CLUE_BITS
from boardwright.limits import ROW_PLACES
from boardwright.runtime.vector.kernel.cells import P, Spot
from boardwright.runtime.vector.kernel.machine import M, T


def sees(piece: int, seat: int) -> int:
    return M[T[P.SEEN] + (piece if piece < T[P.MOVABLE] else 0)] >> seat - 1 & 1


def ruled_out(piece: int, seat: int, word: int) -> int:
    mind = T[P.MINDS] if sees(piece, seat) else seat - 1
    return M[T[P.RULED_OUT] + (mind * T[P.CLUE_WORDS] + word) * T[P.MOVABLE] + piece]


def count_clues(block: int, bits: int, piece: int, seat: int) -> None:
    for word in range((bits + CLUE_BITS - 1) // CLUE_BITS):
        values, first = ruled_out(piece, seat, word), CLUE_BITS * word
        for bit in range(min(CLUE_BITS, bits - first) if values else 0):
            M[block + first + bit] += values >> bit & 1


def sum_clues(row: int, spot: int, seat: int) -> None:
    piece = M[T[P.BOTTOM] + T[spot + Spot.AT]]
    while piece:
        count_clues(row + T[spot + Spot.CLUES], T[spot + Spot.CLUE_BITS], piece, seat)
        piece = M[T[P.ABOVE] + piece]


def encode_row(row: int, spot: int, seat: int) -> None:
    """A zone's first places. Pieces whose places nobody knows are given in a canonical order."""
    block, faces = row + T[spot + Spot.CLUES], T[spot + Spot.FACES]
    bottom = M[T[P.BOTTOM] + T[spot + Spot.AT]]
    here, loose = bottom, 0
    for _ in range(ROW_PLACES):
        if not here:
            return
        piece = here
        if M[T[P.UNDETERMINED] + here]:
            loose = next_loose(bottom, loose, seat)
            piece = loose
        is_seen = sees(piece, seat)
        M[block + T[T[P.COLUMN_OF_PIECE] + 2 * piece + is_seen]] = 1
        count_clues(block + faces, T[spot + Spot.CLUE_BITS], piece, seat)
        block += faces + T[spot + Spot.CLUE_BITS]
        here = M[T[P.ABOVE] + here]


def next_loose(piece: int, last: int, seat: int) -> int:
    """Of the undetermined pieces from this one up, the first that comes after `last`."""
    found = 0
    while piece:
        is_left = M[T[P.UNDETERMINED] + piece] != 0 and (
            not last or precedes(last, piece, seat) > 0
        )
        if is_left and (not found or precedes(piece, found, seat)):
            found = piece
        piece = M[T[P.ABOVE] + piece]
    return found


def precedes(piece: int, other: int, seat: int) -> int:
    """By face and then by clues. Where those are equal, either order gives the same tensor."""
    own_face, other_face = 2 * piece + sees(piece, seat), 2 * other + sees(other, seat)
    difference = T[T[P.RANK_OF_PIECE] + other_face] - T[T[P.RANK_OF_PIECE] + own_face]
    for word in range(T[P.CLUE_WORDS]):
        if not difference:
            difference = ruled_out(other, seat, word) - ruled_out(piece, seat, word)
    return (difference if difference else other - piece) > 0
