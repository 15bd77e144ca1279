"""What each mind has been told of the pieces that it does not see.

A clue is the values that are ruled out, and goes with a place as `seen` does. One more mind, after
those of the seats, has what was told to all. The clue that is being given lies at `A.clue`."""

from boardwright.compiler.kernel.machine import A, L, M, T
from boardwright.compiler.layout.cells import CLUE_BITS


def clue_cell(piece: int, mind: int, word: int) -> int:
    return L.ruled_out + (mind * L.clue_words + word) * A.pieces + piece


def fits_place(piece: int, place: int, mind: int) -> int:
    """Whether a mind's clues allow that a piece is where another lies."""
    for word in range(L.clue_words):
        if M[clue_cell(place, mind, word)] & T[A.traits_of_piece + piece * L.clue_words + word]:
            return 0
    return 1


def fits_clue(piece: int) -> int:
    for word in range(L.clue_words):
        if M[A.clue + word] & T[A.traits_of_piece + piece * L.clue_words + word]:
            return 0
    return 1


def has_clues(piece: int, mind: int) -> int:
    for word in range(L.clue_words):
        if M[clue_cell(piece, mind, word)]:
            return 1
    return 0


def begin_clue() -> None:
    for word in range(L.clue_words):
        M[A.clue + word] = 0


def rule_out(bit: int) -> None:
    M[A.clue + bit // CLUE_BITS] |= 1 << bit % CLUE_BITS


def note_clue(piece: int, mind: int) -> None:
    for word in range(L.clue_words):
        cell = clue_cell(piece, mind, word)
        M[cell] |= M[A.clue + word]


def copy_clues(piece: int, mind: int, source: int, source_mind: int) -> None:
    for word in range(L.clue_words):
        clue = M[clue_cell(source, source_mind, word)]
        M[clue_cell(piece, mind, word)] = clue


def forget_clues(piece: int, mind: int) -> None:
    """What one has forgotten, not all know."""
    for word in range(L.clue_words):
        M[clue_cell(piece, mind, word)] = 0
        M[clue_cell(piece, L.minds, word)] = 0


def forget_common_clues(zone: int) -> None:
    piece = M[L.bottom + zone]
    while piece:
        forget_clues(piece, L.minds)
        piece = M[L.above + piece]


def knowers_of_field(piece: int, first: int, end: int) -> int:
    """The seats whose clues leave one of these values, and no more."""
    knowers = 0
    for mind in range(L.minds):
        left = 0
        for bit in range(first, end):
            left += 1 - (M[clue_cell(piece, mind, bit // CLUE_BITS)] >> bit % CLUE_BITS & 1)
        knowers |= (left == 1) << mind
    return knowers
