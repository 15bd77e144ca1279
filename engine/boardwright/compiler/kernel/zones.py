"""Moving, shuffling and drawing pieces.

A shuffle sorts a pile by a seeded hash of each piece's name, and leaves its pieces undetermined.
Whatever needs the piece at a place determines it, which is one chance step: seeded play takes
the piece that lies there, and manual chance may name any other undetermined one."""

from boardwright.compiler.kernel.knowledge import leave_box, lose_track, recognise
from boardwright.compiler.kernel.machine import SHARE, A, L, M, T, fail, mix, narrator
from boardwright.compiler.layout.cells import (
    COUNTING,
    FORGETFUL,
    NO_OUTCOME,
    OUTCOME,
    READ_ONLY,
    ROLLS,
    SCRIPT,
    SCRIPT_END,
    SEED,
    TOGETHER_SEAT,
)


def wide(cell: int) -> int:
    return M[cell] | M[cell + 1] << 31


def set_wide(cell: int, value: int) -> None:
    M[cell] = value & 0x7FFFFFFF
    M[cell + 1] = value >> 31 & 0x7FFFFFFF


def below(count: int, noise: int) -> int:
    return (noise >> 32) * count >> 31


def roll(count: int) -> int:
    M[ROLLS] += 1
    return below(count, mix(wide(SEED), M[ROLLS]))


def follow_script(note: int, first: int, count: int) -> None:
    """Replaces the seeded outcome. At the script's end it tells the host what is asked: a roll
    among a run of numbers, or with a negative `count` among a list, or with no `note` a draw."""
    at = M[SCRIPT]
    if M[at] == SCRIPT_END:
        M[at + 1] = note
        M[at + 2] = first
        M[at + 3] = count
        fail(NO_OUTCOME)
    M[OUTCOME] = M[at]
    M[SCRIPT] = at + 1


def could_be_another(piece: int) -> int:
    """Whether some other item may lie where an undetermined piece does."""
    other = M[L.bottom + M[L.zone + piece]]
    while other:
        if M[L.undetermined + other] and T[A.first_of_piece + other] != T[A.first_of_piece + piece]:
            return 1
        other = M[L.above + other]
    return 0


def unlink(piece: int) -> None:
    zone = M[L.zone + piece]
    if zone:
        lower = M[L.below + piece]
        upper = M[L.above + piece]
        M[L.above + lower if lower else L.bottom + zone] = upper
        M[L.below + upper if upper else L.top + zone] = lower
        M[L.length + zone] -= 1
        M[L.zone + piece] = 0


def link(piece: int, zone: int, under: int) -> None:
    lower = 0 if under else M[L.top + zone]
    upper = M[L.bottom + zone] if under else 0
    M[L.below + piece] = lower
    M[L.above + piece] = upper
    M[L.above + lower if lower else L.bottom + zone] = piece
    M[L.below + upper if upper else L.top + zone] = piece
    M[L.length + zone] += 1
    M[L.zone + piece] = zone


def place(piece: int, zone: int, under: int) -> None:
    source = M[L.zone + piece]
    unlink(piece)
    link(piece, zone, under)
    viewers = T[A.viewers_of_zone + zone]
    if L.has_copies and not M[FORGETFUL] and viewers & L.everyone - M[L.seen + piece]:
        recognise(piece, viewers & L.everyone - M[L.seen + piece])
    if not source:  # everyone sees what is still in the box, but not where it is dealt unseen
        leave_box(piece)
        M[L.seen + piece] = 0
    M[L.seen + piece] |= viewers
    M[L.undetermined + piece] = 0
    narrator.moved(piece, source, zone, under)


def show(piece: int, audience: int) -> None:
    if L.has_copies and not M[FORGETFUL]:
        recognise(piece, audience & L.everyone - M[L.seen + piece])
    M[L.seen + piece] |= audience
    narrator.shown(piece, audience)


def knowers_of(zone: int) -> int:
    """The seats that see into a zone, or have seen all that is in it."""
    viewers = T[A.viewers_of_zone + zone]
    others = L.everyone - viewers
    piece = M[L.bottom + zone]
    while piece and others:
        others &= M[L.seen + piece]
        piece = M[L.above + piece]
    return viewers | others


def shuffle(zone: int) -> None:
    piece = M[L.bottom + zone]
    if L.minds and piece and T[A.viewers_of_zone + zone] != L.everyone:
        lose_track(zone, piece, T[A.viewers_of_zone + zone])
    while piece:
        M[L.undetermined + piece] = 1
        piece = M[L.above + piece]
    M[L.shuffles + zone] += 1
    sort_undetermined(zone)
    narrator.shuffled(zone)


def sort_undetermined(zone: int) -> None:
    """Puts the loose pieces in their seeded order, the lowest hash on top. The hashes are even, so
    a counting sort by their first bits leaves almost nothing for the insertion sort."""
    order, keys, sorted_row = A.work, A.work + A.pieces, A.work + 2 * A.pieces
    buckets, loose, bucket_of = A.work + 3 * A.pieces, A.work + 4 * A.pieces, A.work + 5 * A.pieces
    stream = mix(mix(wide(SEED), -1 - T[A.key_of_zone + zone]), M[L.shuffles + zone])
    length = M[L.length + zone]
    for index in range(length + 1):
        M[buckets + index] = 0
    piece = M[L.top + zone]
    undetermined = 0
    for index in range(length):
        M[order + index] = piece
        if M[L.undetermined + piece]:
            key = mix(stream, T[A.key_of_piece + piece]) >> 32
            M[keys + piece] = key
            M[loose + undetermined] = piece
            M[bucket_of + undetermined] = key * length >> 31
            undetermined += 1
        piece = M[L.below + piece]
    if not undetermined:
        return
    for index in range(undetermined):  # apart, or each step of the walk would wait for a hash
        M[buckets + 1 + M[bucket_of + index]] += 1
    for index in range(length):
        M[buckets + index + 1] += M[buckets + index]
    for index in range(undetermined):
        bucket = buckets + M[bucket_of + index]
        M[sorted_row + M[bucket]] = M[loose + index]
        M[bucket] += 1
    for index in range(1, undetermined):
        piece = M[sorted_row + index]
        at = sorted_row + index
        while at > sorted_row and M[keys + M[at - 1]] > M[keys + piece]:
            M[at] = M[at - 1]
            at -= 1
        M[at] = piece
    upper = 0
    for index in range(length):
        piece = M[order + index]
        if M[L.undetermined + piece]:
            piece = M[sorted_row]
            sorted_row += 1
        M[L.above + piece] = upper
        M[L.below + upper if upper else L.top + zone] = piece
        upper = piece
    M[L.below + upper] = 0
    M[L.bottom + zone] = upper


def determine(piece: int) -> int:
    if M[L.undetermined + piece] and not M[READ_ONLY]:
        M[OUTCOME] = piece
        if M[SCRIPT] and could_be_another(piece):
            follow_script(-1, 0, 0)
        narrator.determining()
        fix_place(0, piece, M[OUTCOME])
        if L.has_together and M[TOGETHER_SEAT]:  # the next player must find the same piece there
            fix_place(L.entry - L.world, piece, M[OUTCOME])
            fix_place(L.changed - L.world, piece, M[OUTCOME])
        return M[OUTCOME]
    return piece


def fix_place(world: int, piece: int, drawn: int) -> None:
    """Puts the piece drawn where another lay, in the world this far after the true one."""
    if drawn != piece and M[world + L.undetermined + piece] and M[world + L.undetermined + drawn]:
        zone = M[world + L.zone + piece]
        lower = 0
        count = 0
        other = M[world + L.bottom + zone]
        while other:
            M[A.work + count] = drawn if other == piece else piece if other == drawn else other
            count += 1
            other = M[world + L.above + other]
        for index in range(count):
            other = M[A.work + index]
            M[world + L.below + other] = lower
            M[world + (L.above + lower if lower else L.bottom + zone)] = other
            lower = other
        M[world + L.above + lower] = 0
        M[world + L.top + zone] = lower
    M[world + L.undetermined + drawn] = 0


def determine_all(zone: int) -> None:
    piece = M[L.top + zone]
    while piece:
        piece = M[L.below + determine(piece)]


def draw(source: int, zone: int) -> None:
    piece = M[L.top + source]
    seat = T[A.owner_of_zone + zone]
    if M[COUNTING] and M[L.undetermined + piece] and seat > 0 and seat <= L.player_count:
        count_draw(piece, source, (seat - 1) * A.items)
    place(determine(piece), zone, 0)


def count_draw(drawn: int, source: int, row: int) -> None:
    """Notes what a player drew, and what they could have expected to."""
    undetermined = 0
    piece = M[L.bottom + source]
    while piece:
        M[A.work + undetermined] = T[A.item_of_piece + piece]
        undetermined += M[L.undetermined + piece]
        piece = M[L.above + piece]
    share = (SHARE + undetermined // 2) // undetermined
    for index in range(undetermined):
        M[A.expected + row + M[A.work + index]] += share
    M[A.drawn + row + T[A.item_of_piece + drawn]] += 1
