"""Simultaneous choices. Players act one after another, each on the world as it was on entry, and
their changes are set aside until all are done."""

from boardwright.compiler.kernel.machine import A, L, M, T, copy, fail, narrator
from boardwright.compiler.kernel.zones import link, unlink
from boardwright.compiler.layout.cells import (
    DEFERRED_MOVES,
    DEFERRED_MOVES_SET_ASIDE,
    FRAME,
    TOGETHER_FRAME,
    TOGETHER_SEAT,
    TOGETHERS,
)


def begin_together() -> None:
    M[TOGETHER_FRAME] = M[FRAME]
    M[DEFERRED_MOVES] = 0
    M[DEFERRED_MOVES_SET_ASIDE] = 0
    copy(L.entry, L.world, L.world_size)
    copy(L.changed, L.world, L.world_size)


def holder_of(piece: int) -> int:
    zone = M[L.zone + piece] if piece < A.pieces else 0
    return T[A.owner_of_zone + zone] if zone else T[A.owner_of_piece + piece]


def guard_change(owner: int, piece: int, fault: int) -> None:
    if (
        M[TOGETHER_SEAT]
        and owner != M[TOGETHER_SEAT]
        and (not piece or owner or holder_of(piece) != M[TOGETHER_SEAT])
    ):
        fail(fault)


def guard_move(piece: int, zone: int, under: int, fault: int) -> None:
    if M[TOGETHER_SEAT]:
        if holder_of(piece) != M[TOGETHER_SEAT]:
            fail(fault)
        if T[A.owner_of_zone + zone] != M[TOGETHER_SEAT]:
            move = L.deferred_moves + 3 * M[DEFERRED_MOVES]
            M[move] = piece
            M[move + 1] = zone
            M[move + 2] = under
            M[DEFERRED_MOVES] += 1


def set_changes_aside() -> None:
    for index in range(M[DEFERRED_MOVES_SET_ASIDE], M[DEFERRED_MOVES]):
        unlink(M[L.deferred_moves + 3 * index])
    M[DEFERRED_MOVES_SET_ASIDE] = M[DEFERRED_MOVES]
    row = T[A.list_of_runs] + 1
    for offset in range(L.world_size):
        value = M[L.world + offset]
        before = M[L.entry + offset]
        if value != before:
            while L.world + offset >= T[row] + T[row + 1]:
                row += 3
            if T[row + 2]:  # bits: those set and those cleared
                both = value & before
                value = (M[L.changed + offset] | value - both) & -1 - (before - both)
            M[L.changed + offset] = value
    copy(L.world, L.entry, L.world_size)


def end_together() -> None:
    copy(L.world, L.changed, L.world_size)
    for index in range(M[DEFERRED_MOVES]):
        move = L.deferred_moves + 3 * index
        link(M[move], M[move + 1], M[move + 2])
    # One player may have made the others lose track of a piece that its holder laid face up.
    for piece in range(1, A.pieces):
        if M[L.zone + piece]:
            M[L.seen + piece] |= T[A.viewers_of_zone + M[L.zone + piece]]
    M[TOGETHER_SEAT] = 0
    M[TOGETHERS] += 1
    narrator.all_done()
