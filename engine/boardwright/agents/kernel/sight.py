"""What a seat sees, as a code for each slot, and the sum of those codes' rows of weights.

The sum is brought up to date from the cells that have changed since the seat last looked. Being
in whole numbers, it is the same as if it were made afresh."""

from boardwright.agents.kernel.cells import GAME, ROW, Eye, Mode, P, Rows, Slot, W
from boardwright.agents.kernel.machine import (
    M,
    T,
    add_row,
    differences,
    lowest_bit,
    set_row,
    take_row,
)
from boardwright.compiler.kernel.machine import copy, mix


def slots_of(seat: int) -> int:
    return T[P.SLOTS] + (seat - 1) * T[P.SLOT_COUNT] * Slot.SIZE


def code_of(slot: int, base: int, seat: int) -> int:
    """A slot's cell counts from `base`."""
    value = max(T[slot + Slot.LOW], min(M[base + T[slot + Slot.CELL]], T[slot + Slot.HIGH]))
    knowers = M[GAME + T[slot + Slot.MASK]] & M[GAME + T[slot + Slot.HOLDER_MASK]]
    if T[slot + Slot.MODE] >= Mode.PIECE:
        if T[slot + Slot.MODE] == Mode.BIT:
            return M[base + T[slot + Slot.CELL]] >> T[slot + Slot.LOW] & 1
        if value < T[P.MOVABLE]:
            knowers &= M[T[P.SEEN] + value]
    return T[T[slot + Slot.CODES] + value - T[slot + Slot.LOW]] * (knowers >> seat - 1 & 1)


def hash_of_sight(seat: int) -> int:
    slots, total = slots_of(seat), 0
    for index in range(T[P.SLOT_COUNT]):
        slot = slots + index * Slot.SIZE
        code = code_of(slot, GAME, seat)
        if code:
            total += mix(2, T[slot + Slot.ROW] + code) >> 32
    return total & 0x7FFFFFFF


def note(number: int) -> None:
    """Writes on the tape, while learning."""
    at = M[W.TAPE]
    if at:
        M[at] = number
        M[W.TAPE] = at + 1


def gain(vector: int, weights: int, row: int) -> None:
    add_row(vector, weights + row * ROW)
    note(row)


def lose(vector: int, weights: int, row: int) -> None:
    take_row(vector, weights + row * ROW)
    note(-row)


def reread(eye: int, weights: int, seat: int, slots: int, index: int) -> None:
    slot = slots + index * Slot.SIZE
    old, new = M[eye + Eye.CODES + index], code_of(slot, GAME, seat)
    if old == new:
        return
    M[eye + Eye.CODES + index] = new
    row = T[slot + Slot.ROW]
    if T[slot + Slot.MODE] == Mode.ORDINAL:
        for code in range(old, new):
            gain(eye, weights, row + code + 1)
        for code in range(new, old):
            lose(eye, weights, row + code + 1)
        return
    if old:
        lose(eye, weights, row + old)
    if new:
        gain(eye, weights, row + new)


def look(eye: int, weights: int, seat: int) -> None:
    slots, last_seen = slots_of(seat), eye + Eye.CODES + T[P.SLOT_COUNT]
    if M[eye + Eye.WEIGHTS] != weights:
        M[eye + Eye.WEIGHTS] = weights
        set_row(eye, weights + Rows.NONE * ROW)
        gain(eye, weights, Rows.BIAS)
        for index in range(T[P.SLOT_COUNT]):
            M[eye + Eye.CODES + index] = 0
            reread(eye, weights, seat, slots, index)
        copy(last_seen, GAME, T[P.STACK] - GAME)
        return
    watched = T[P.WATCHED]
    for run in range(T[watched]):
        start = T[watched + 1 + 2 * run]
        changed = differences(GAME + start, last_seen + start) & T[watched + 2 + 2 * run]
        while changed:
            cell = start + lowest_bit(changed)
            changed &= changed - 1
            M[last_seen + cell] = M[GAME + cell]
            for at in range(T[T[P.READERS] + cell], T[T[P.READERS] + cell + 1]):
                reread(eye, weights, seat, slots, T[at])
    for at in range(T[T[P.RESTLESS]]):
        reread(eye, weights, seat, slots, T[T[P.RESTLESS] + 1 + at])
