"""The tensor of the game in memory, as `runtime.observe.tensor` defines it."""

from boardwright.compiler.ir import NONE
from boardwright.compiler.layout.cells import PHASE, TURN
from boardwright.runtime.actions import RECENT_PICKS
from boardwright.runtime.vector.kernel.cells import GAME, LINE, SCAN, SCANS, Form, P, Run, Spot, W
from boardwright.runtime.vector.kernel.clues import encode_row, sees, sum_clues
from boardwright.runtime.vector.kernel.machine import (
    M,
    T,
    differences,
    lowest_bit,
    move_floats,
    move_scaled,
    stream_floats,
    stream_scaled,
)


def write_tensor(address: int, seat: int, decider: int, point: int, open_picks: int) -> None:
    """Seats count from 1, and `point` is negative unless the seat knows what it is asked."""
    shift = (address & LINE - 1) // 4  # so that cells cross cache lines where their floats do
    row = T[P.FULL] + (0 if T[P.COMPACT_SIZE] else shift)
    M[row + seat] = 1
    M[row + T[P.SEAT_WIDTH] + M[GAME + TURN]] = 1
    M[row + 2 * T[P.SEAT_WIDTH] + decider] = 1
    M[row + T[P.PHASE] + M[GAME + PHASE]] = 1
    if point >= 0:
        M[row + T[T[P.COLUMN_OF_POINT] + point]] = 1
    if decider == seat:
        for index in range(min(M[W.PICK_COUNT], RECENT_PICKS)):
            M[row + T[P.PICKS] + M[W.PICKS + index]] += 1
    encode_open_state(row)
    if T[T[P.PLACES]] or T[T[P.GUARDED]]:
        encode_places(row, seat)
    for index in range(open_picks):
        encode_pick(row, T[P.OPEN_PICKS] + 2 * index)
    size = T[P.SIZE]
    if T[P.COMPACT_SIZE]:
        row, size = T[P.COMPACT] + shift, T[P.COMPACT_SIZE]
        make_compact(row, seat)
    if T[P.IS_STREAMED]:
        start = -shift & LINE // 4 - 1
        stop = start + (size - start & -LINE // 4)
        hand_over(address, row, 0, start, 0)
        hand_over(address, row, start, stop, 1)
        hand_over(address, row, stop, size, 0)
    else:
        hand_over(address, row, 0, size, 0)


def hand_over(address: int, row: int, start: int, stop: int, is_streamed: int) -> None:
    """Turns some columns into floats."""
    target, count, scales = address + 4 * start, stop - start, T[P.SCALES] + start
    if T[P.COMPACT_SIZE] and is_streamed:
        stream_scaled(target, row + start, count, scales, scales + T[P.COMPACT_SIZE])
    elif T[P.COMPACT_SIZE]:
        move_scaled(target, row + start, count, scales, scales + T[P.COMPACT_SIZE])
    elif is_streamed:
        stream_floats(target, row + start, count)
    else:
        move_floats(target, row + start, count)


def encode_open_state(row: int) -> None:
    """Most places are of these two forms, so they go by runs and without branches."""
    run = T[P.OPEN_WORDS] + 1
    end = run + T[run - 1]
    while run < end:
        at, width = row + T[run + Run.COLUMN], T[run + Run.WIDTH]
        for cell in range(T[run + Run.CELL], T[run + Run.CELL] + T[run + Run.COUNT]):
            word = M[cell]
            if width == 3:  # as on most boards; a store that the word places is slower
                M[at] = word != 0
                M[at + 1] = word & 1
                M[at + 2] = word >> 1
            else:
                M[at] = 1
                M[at + word] = word != 0
            at += width
        run += Run.SIZE
    run = T[P.OPEN_NUMBERS] + 1
    end = run + T[run - 1]
    while run < end:
        at = row + T[run + Run.COLUMN]
        for cell in range(T[run + Run.CELL], T[run + Run.CELL] + T[run + Run.COUNT]):
            number = M[cell]
            M[at] = number != NONE
            M[at + 1] = number * (number != NONE)
            at += 2
        run += Run.SIZE


def encode_places(row: int, seat: int) -> None:
    run = T[P.ON_PIECES] + 1
    end = run + T[run - 1]
    while run < end:
        at, first, masks = row + T[run + Run.COLUMN], T[run + Run.CELL], T[run + Run.MASK]
        for index in range(T[run + Run.COUNT]):
            is_known = M[masks + index] >> seat - 1 & 1
            M[at + 2 * index] = is_known
            M[at + 2 * index + 1] = M[first + index] * is_known
        run += Run.SIZE
    guarded = T[P.GUARDED] + 1
    end = guarded + T[guarded - 1]
    while guarded < end:  # there may be hundreds, and which are known cannot be guessed
        value, block = M[T[guarded + Spot.AT]], row + T[guarded + Spot.COLUMN]
        is_known = (M[T[guarded + Spot.HOLDER_MASK]] & M[T[guarded + Spot.MASK]]) >> seat - 1 & 1
        is_known &= value != T[guarded + Spot.NONE]
        is_word = T[guarded + Spot.FORM] == Form.WORD
        M[block + (value * is_known if is_word else 1)] = is_known * (1 if is_word else value)
        M[block] = is_known
        guarded += Spot.MAY_HIDE
    spot = T[P.PLACES] + 1
    end = spot + T[spot - 1]
    while spot < end:
        if (M[T[spot + Spot.HOLDER_MASK]] & M[T[spot + Spot.MASK]]) >> seat - 1 & 1:
            if T[spot + Spot.FORM] == Form.ZONE:
                encode_zone(row, spot, seat)
            else:
                encode_value(row + T[spot + Spot.COLUMN], spot, seat)
        spot += Spot.SIZE
    for index in range(T[T[P.COPIES]]):
        sort_copies(row, T[T[P.COPIES] + 1 + index])


def count_piece(block: int, spot: int, piece: int, seat: int) -> None:
    is_seen = sees(piece, seat) | 1 - T[spot + Spot.MAY_HIDE]
    M[block + 1 + T[T[P.COLUMN_OF_PIECE] + 2 * piece + is_seen]] += 1


def encode_value(block: int, spot: int, seat: int) -> None:
    if T[spot + Spot.FORM] == Form.PIECE:
        if M[T[spot + Spot.AT]]:
            M[block] = 1
            count_piece(block, spot, M[T[spot + Spot.AT]], seat)
        return
    M[block] = 1
    for index in range(T[spot + Spot.COUNT]):
        if M[T[spot + Spot.AT] + index]:
            if T[spot + Spot.FORM] == Form.PIECES:
                count_piece(block, spot, T[spot + Spot.FIRST] + index, seat)
            else:
                M[block + T[spot + Spot.FIRST] + index] = 1


def encode_zone(row: int, spot: int, seat: int) -> None:
    """Where the seat cannot know the order, the piece on top is the last by name that it sees."""
    block, zone = row + T[spot + Spot.COLUMN], T[spot + Spot.AT]
    piece = M[T[P.BOTTOM] + zone]
    if not piece:
        return
    count, last, column, alike = 0, 0, 0, 0
    is_others_hand = T[spot + Spot.OWNER] != 0 and T[spot + Spot.OWNER] != seat
    while piece:
        is_seen = sees(piece, seat)
        own = T[T[P.COLUMN_OF_PIECE] + 2 * piece + (is_seen | 1 - T[spot + Spot.MAY_HIDE])]
        if own != column:  # a deck's cards are mostly alike, and adding in memory is slow
            M[block + 1 + column] += alike
            column, alike = own, 0
        if is_seen and (is_others_hand or M[T[P.UNDETERMINED] + piece]):
            ranks = T[P.RANK_OF_PIECE] + 1
            last = piece if T[ranks + 2 * piece] > T[ranks + 2 * last] else last
        count += 1
        alike += 1
        piece = M[T[P.ABOVE] + piece]
    M[block] = count
    M[block + 1 + column] += alike
    top = M[T[P.TOP] + zone]
    if is_others_hand or M[T[P.UNDETERMINED] + top]:
        top = last
    if top and sees(top, seat):
        M[row + T[spot + Spot.TOPS] + T[T[P.COLUMN_OF_PIECE] + 2 * top + 1]] += 1
    if T[spot + Spot.FACES]:
        encode_row(row, spot, seat)
    elif T[spot + Spot.CLUES]:
        sum_clues(row, spot, seat)


def sort_copies(row: int, table: int) -> None:
    """Which copy of an item a seat has seen must not show, so the greatest blocks go first."""
    width = T[table + 1]
    for index in range(1, T[table]):
        own = table + 2 + index * width
        while own > table + 2 and is_greater(row, own, own - width, width):
            for offset in range(width):
                kept = M[row + T[own + offset]]
                M[row + T[own + offset]] = M[row + T[own - width + offset]]
                M[row + T[own - width + offset]] = kept
            own -= width


def is_greater(row: int, own: int, other: int, width: int) -> int:
    for offset in range(width):
        difference = M[row + T[own + offset]] - M[row + T[other + offset]]
        if difference:
            return difference > 0
    return 0


def encode_pick(row: int, pick: int) -> None:
    shape, value = T[P.IN_USE] + 2 * M[pick], M[pick + 1]
    block = row + T[shape]
    M[block] += 1
    if T[shape + 1] == Form.PIECE:
        M[block + 1 + T[T[P.COLUMN_OF_PIECE] + 2 * value + 1]] += 1
    elif T[shape + 1] == Form.WORD:
        M[block + value] += 1
    else:
        M[block + 1] = value


def make_compact(compact: int, seat: int) -> None:
    """Adds each number of the full tensor to its compact columns, and clears it."""
    row, targets = T[P.FULL], T[P.TARGETS] + (seat - 1) * T[P.SIZE]
    start = 0
    while start < T[P.SIZE]:
        bits = 0
        for part in range(SCANS):
            bits |= differences(row + start + SCAN * part, W.ZEROS) << SCAN * part
        while bits:
            column = start + lowest_bit(bits)
            bits &= bits - 1
            value, target = M[row + column], T[targets + column] + 1
            end = target + T[target - 1]
            M[row + column] = 0
            while target < end:
                M[compact + T[target]] += value * T[target + 1]
                target += 2
        start += SCANS * SCAN
