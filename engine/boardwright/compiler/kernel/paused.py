"""What a seat knows of the rules that are paused, and samples of a whole position.

Each place where a rule can pause lies in some scopes; `ir.Scope` says what they are for. A scope's
row has the cells named below, and its variables are given by their offsets in the frame, or 0."""

from boardwright.compiler.kernel.choices import answer, check_invariants, entry_by_chance
from boardwright.compiler.kernel.clues import clue_cell
from boardwright.compiler.kernel.driving import relist, run
from boardwright.compiler.kernel.machine import A, L, M, T, copy, mix, run_segment
from boardwright.compiler.kernel.samples import redeal, reseed, swap_in_world
from boardwright.compiler.kernel.zones import roll, wide
from boardwright.compiler.layout.cells import (
    BROKEN,
    CHECKING,
    COUNTING,
    DECIDER,
    DECISIONS,
    ENTRIES,
    FRAME,
    INTERRUPTED,
    LAST_DECISION,
    POINT,
    READ_ONLY,
    ROLLS,
    SAMPLED_SEAT,
    SEED,
    SEGMENT,
    STEPS,
    TOGETHER_FRAME,
    TOGETHER_SEAT,
    TOGETHER_SEGMENT,
)

_REFRESH = 0  # a segment
_RESTART = 1  # a segment
_NUMBER = 2  # of the pick, from 1
_VALUE = 3
_KNOWERS = 4
_PIECE = 5
_SINCE = 6
_CHECKPOINT = 7
_ROW = 8
_DEALS = 32  # in search of a hidden card whose code leads to the same question


def list_scopes() -> int:
    """Leaves a frame and a row for each open scope at `A.scopes`, the innermost first."""
    count = 0
    frame = M[FRAME] if M[DECIDER] else 0
    segment = M[SEGMENT]
    while frame:
        rows = T[A.scopes_of_segment + segment]
        for index in range(T[rows] // _ROW):
            M[A.scopes + 2 * count] = frame
            M[A.scopes + 2 * count + 1] = rows + 1 + T[rows] - _ROW * (index + 1)
            count += 1
        segment = M[frame]
        frame = M[frame + 1]
    return count


def knows_scope(frame: int, row: int, seat: int) -> int:
    if T[row + _KNOWERS] and M[frame + T[row + _KNOWERS]] >> (seat - 1) & 1:
        return 1
    if not T[row + _PIECE]:
        return not T[row + _KNOWERS]
    piece = M[frame + T[row + _PIECE]]
    if piece >= A.pieces:
        return 1
    # Of a card picked from a hand, it is not enough to know that it is there.
    viewers = T[A.viewers_of_zone + M[L.zone + piece]] if T[row + _KNOWERS] else L.everyone
    return (M[L.seen + piece] & viewers) >> (seat - 1) & 1


def first_unknown_path(count: int, seat: int) -> int:
    """The outermost scope in which the seat does not know which code is running, or -1."""
    found = -1
    for index in range(count):
        row = M[A.scopes + 2 * index + 1]
        if T[row + _RESTART] and not knows_scope(M[A.scopes + 2 * index], row, seat):
            found = index
    return found


def known_point(seat: int) -> int:
    """The pending decision's point, or -1 if which rule asks is a secret to the seat."""
    if A.has_restarts and first_unknown_path(list_scopes(), seat) >= 0:
        return -1
    return M[POINT]


def open_picks(seat: int) -> int:
    """Leaves the number and the value of each pick or roll that is in use and known to the seat at
    `A.open_picks`, the earliest first. Gives how many there are. Seat 0 knows all."""
    count = list_scopes()
    known = first_unknown_path(count, seat) + 1 if seat else 0
    found = 0
    for back in range(count - known):
        frame = M[A.scopes + 2 * (count - back) - 2]
        row = M[A.scopes + 2 * (count - back) - 1]
        if T[row + _NUMBER] and (not seat or knows_scope(frame, row, seat)):
            M[A.open_picks + 2 * found] = T[row + _NUMBER] - 1
            M[A.open_picks + 2 * found + 1] = M[frame + T[row + _VALUE]]
            found += 1
    return found


def refresh(start: int, stop: int, seat: int) -> None:
    """Works the secret locals of some of the listed scopes out again, from the outside in."""
    frame = M[FRAME]
    M[SAMPLED_SEAT] = seat
    M[READ_ONLY] = 1
    M[STEPS] = 0
    for back in range(stop - start):
        segment = T[M[A.scopes + 2 * (stop - back) - 1] + _REFRESH]
        M[FRAME] = M[A.scopes + 2 * (stop - back) - 2]
        while segment:
            segment = run_segment(segment)
    M[READ_ONLY] = 0
    M[FRAME] = frame


def sample(seat: int, seed: int) -> int:
    """Inside a `together`, the sample starts again from the way in."""
    is_together = M[TOGETHER_SEAT]
    if is_together:
        leave_together(seat)
    if not M[DECIDER]:
        M[FRAME] = 0
    if not A.has_restarts or not change_path(seat, seed):
        redeal(seat, seed)
        reseed(seed)
        refresh(0, list_scopes(), seat)
    M[BROKEN] = 0
    check_invariants()
    if is_together:
        return run(M[SEGMENT])
    return relist() if M[DECIDER] else L.stack


def leave_together(seat: int) -> None:
    if M[TOGETHER_SEAT] == seat:  # what it has been shown in there must stay where it is
        bit = 1 << seat - 1
        for piece in range(A.pieces):
            M[L.seen + piece + L.entry - L.world] |= M[L.seen + piece] & bit
            for word in range(L.clue_words):
                cell = clue_cell(piece, seat - 1, word)
                M[cell + L.entry - L.world] |= M[cell]
        rows = T[A.list_of_hidden_cells]
        for index in range(T[rows] // 5):
            mask = T[rows + 2 + 5 * index]
            M[mask + L.entry - L.world] |= M[mask] & bit
    copy(L.world, L.entry, L.world_size)
    M[TOGETHER_SEAT] = 0
    M[FRAME] = M[TOGETHER_FRAME]
    M[SEGMENT] = M[TOGETHER_SEGMENT]


def restore(source: int, length: int) -> None:
    copy(0, source, INTERRUPTED)
    copy(L.world, source + L.world, length - L.world)


def change_path(seat: int, seed: int) -> int:
    """Samples a position in which the running code is itself a secret: a hidden card's, or that of
    a hidden label. Gives 0 if there is none, or if no other code is found that leads here."""
    if M[SEGMENT] == M[TOGETHER_SEGMENT] or first_unknown_path(list_scopes(), seat) < 0:
        return 0
    length = M[FRAME] + T[A.size_of_frame + M[SEGMENT]]
    copy(A.true_state, 0, length)
    for attempt in range(_DEALS):
        redeal(seat, mix(seed, attempt) >> 1)
        count = list_scopes()
        path = first_unknown_path(count, seat)
        refresh(path + 1, count, seat)
        if play_again(M[A.scopes + 2 * path], M[A.scopes + 2 * path + 1], seat):
            reseed(mix(seed, attempt) >> 1)
            return 1
        restore(A.true_state, length)
    return 0


def play_again(frame: int, row: int, seat: int) -> int:
    """Runs a scope from its checkpoint, dealt as the sample is, up to the present question. What
    the seat sees of the world is then put back, so that only its secrets and the frames are new."""
    now = A.sampled_state
    copy(now, 0, L.stack)
    copy(L.world, frame + T[row + _CHECKPOINT], L.world_size)
    if L.minds:
        swap_in_world(seat)
    keep_unknown(now, 0, now, seat)
    since = M[frame + T[row + _SINCE]]
    M[DECISIONS] = since
    M[FRAME] = frame
    M[LAST_DECISION] = 0
    M[CHECKING] = 0
    M[COUNTING] = 0
    run(T[row + _RESTART])
    while M[DECIDER] and M[ENTRIES] and M[DECISIONS] < M[now + DECISIONS]:
        answer(entry_again(now, M[DECISIONS] == since and T[row + _KNOWERS] != 0))
        run(M[SEGMENT] + 1)
    if M[DECIDER] != M[now + DECIDER] or not M[ENTRIES] or M[TOGETHER_SEAT]:
        return 0
    count = list_scopes()
    path = first_unknown_path(count, seat)
    if path < 0 or M[A.scopes + 2 * path] != frame or M[frame + T[row + _SINCE]] != since:
        return 0
    if T[M[A.scopes + 2 * path + 1] + _RESTART] != T[row + _RESTART]:
        return 0
    keep_unknown(0, now, now, seat)
    M[now + SEGMENT] = M[SEGMENT]
    M[now + FRAME] = M[FRAME]
    M[now + ROLLS] = M[ROLLS]
    restore(now, L.stack)
    refresh(0, path, seat)
    return 1


def keep_unknown(source: int, target: int, masks: int, seat: int) -> None:
    """Copies the hidden values that the seat does not know, from one state to another."""
    rows = T[A.list_of_hidden_cells]
    for index in range(T[rows] // 5):
        row = rows + 1 + 5 * index
        if not M[masks + T[row + 1]] >> (seat - 1) & 1:
            M[target + T[row]] = M[source + T[row]]


def entry_again(now: int, is_label: int) -> int:
    """The pick that was made at this decision, if it is open and on offer. Else any like it."""
    if M[now + DECISIONS] - M[DECISIONS] <= L.recent_count and not is_label:
        made = now + L.recent + 3 * (M[DECISIONS] % max(1, L.recent_count))
        is_label = M[made + 2]
        for index in range(M[ENTRIES] * (not is_label)):
            if M[A.entries + 2 * index] == M[made] and M[A.entries + 2 * index + 1] == M[made + 1]:
                return index
    found = entry_by_chance(mix(wide(SEED), -M[DECISIONS]))
    count = 0
    for index in range(M[ENTRIES] * is_label):
        if T[A.privacy_of_entry + M[POINT] + M[A.entries + 2 * index]]:
            count += 1
            if not roll(count):
                found = index
    return found
