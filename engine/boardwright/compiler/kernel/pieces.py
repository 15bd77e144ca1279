"""Copies of one item that a seat cannot tell apart."""

from boardwright.compiler.kernel.knowledge import is_row
from boardwright.compiler.kernel.machine import A, L, M, T


def are_twins(a: int, b: int, seat: int) -> int:
    """Whether a seat can see that two copies of an item are in one zone with equal state.
    In a row, its owner can tell which is picked."""
    if a < A.pieces and (
        M[L.zone + a] != M[L.zone + b] or not (M[L.seen + a] & M[L.seen + b]) >> (seat - 1) & 1
    ):
        return 0
    if L.has_rows and a < A.pieces and is_row(M[L.zone + a]):
        return 0
    of_a = T[A.state_of_piece + a]
    of_b = T[A.state_of_piece + b]
    for index in range(T[of_a] // 2):
        for offset in range(T[of_a + 2 * index + 2]):
            if M[T[of_a + 2 * index + 1] + offset] != M[T[of_b + 2 * index + 1] + offset]:
                return 0
    return 1


def has_earlier_twin(piece: int, seat: int) -> int:
    for other in range(T[A.first_of_piece + piece], piece):
        if are_twins(other, piece, seat):
            return 1
    return 0


def group_copies(address: int, seat: int) -> None:
    """Brings twins side by side in a list, and keeps its order otherwise."""
    for index in range(address + 2, address + 1 + M[address]):
        piece = M[index]
        at = index - 1
        while at > address and not (
            T[A.first_of_piece + M[at]] == T[A.first_of_piece + piece]
            and are_twins(M[at], piece, seat)
        ):
            at -= 1
        if at > address:
            for back in range(index - at - 1):
                M[index - back] = M[index - back - 1]
            M[at + 1] = piece
