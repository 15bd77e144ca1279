"""Simultaneous choices. Players act one after another, each on the world as it was on entry, and
their changes are set aside until all are done."""

from boardwright.compiler.kernel.cells import (
    ALONE,
    FRAME,
    PARCELS,
    PARCELS_SET_ASIDE,
    TOGETHER_FRAME,
    TOGETHERS,
)
from boardwright.compiler.kernel.machine import A, L, M, T, copy, fail, narrator
from boardwright.compiler.kernel.zones import link, unlink


def begin_together() -> None:
    M[TOGETHER_FRAME] = M[FRAME]
    M[PARCELS] = 0
    M[PARCELS_SET_ASIDE] = 0
    copy(L.entry, L.world, L.world_size)
    copy(L.changed, L.world, L.world_size)


def holder_of(piece: int) -> int:
    zone = M[L.zone + piece] if piece < A.pieces else 0
    return T[A.owner_of_zone + zone] if zone else T[A.owner_of_piece + piece]


def guard_change(owner: int, piece: int, fault: int) -> None:
    if M[ALONE] and owner != M[ALONE] and (not piece or owner or holder_of(piece) != M[ALONE]):
        fail(fault)


def guard_move(piece: int, zone: int, under: int, fault: int) -> None:
    if M[ALONE]:
        owner = T[A.owner_of_zone + zone]
        if holder_of(piece) != M[ALONE] or (owner and owner != M[ALONE]):
            fail(fault)
        if not owner:
            parcel = L.parcels + 3 * M[PARCELS]
            M[parcel] = piece
            M[parcel + 1] = zone
            M[parcel + 2] = under
            M[PARCELS] += 1


def set_changes_aside() -> None:
    for index in range(M[PARCELS_SET_ASIDE], M[PARCELS]):
        unlink(M[L.parcels + 3 * index])
    M[PARCELS_SET_ASIDE] = M[PARCELS]
    for offset in range(L.world_size):
        value = M[L.world + offset]
        if value != M[L.entry + offset]:
            M[L.changed + offset] = value
    copy(L.world, L.entry, L.world_size)


def end_together() -> None:
    copy(L.world, L.changed, L.world_size)
    for index in range(M[PARCELS]):
        parcel = L.parcels + 3 * index
        link(M[parcel], M[parcel + 1], M[parcel + 2])
    M[ALONE] = 0
    M[TOGETHERS] += 1
    narrator.all_done()
