"""Listing a decision's entries, and taking one."""

from boardwright.compiler.kernel.draws import lowest_entry, next_noise
from boardwright.compiler.kernel.machine import (
    A,
    L,
    M,
    T,
    broken_invariant,
    fail,
    narrator,
    run_segment,
)
from boardwright.compiler.kernel.pieces import are_twins
from boardwright.compiler.kernel.subsets import random_subset_entry
from boardwright.compiler.kernel.tracing import trace_pick
from boardwright.compiler.kernel.zones import below
from boardwright.compiler.layout.cells import (
    ACTED,
    BROKEN,
    CHECKING,
    COUNTING,
    DECIDER,
    DECISIONS,
    ENTRIES,
    KNOWERS,
    LAST_DECISION,
    NOISE,
    PICK,
    PICKED,
    POINT,
    POOL,
    READ_ONLY,
    SEGMENT,
    STEPS,
    TOGETHER_SEAT,
)
from boardwright.compiler.layout.timeline import TRACING


def spend(steps: int, limit: int, fault: int) -> None:
    M[STEPS] += steps
    if M[STEPS] > limit:
        fail(fault)


def add_entry_if(number: int, value: int, is_legal: int) -> None:
    """For native code, which gains by having no branch to guess."""
    count = M[ENTRIES]
    M[A.entries + 2 * count] = number
    M[A.entries + 2 * count + 1] = value
    M[ENTRIES] = min(count + is_legal, A.entry_room)


def add_entry(number: int, value: int) -> None:
    count = M[ENTRIES]
    M[A.entries + 2 * count] = number
    M[A.entries + 2 * count + 1] = value
    M[ENTRIES] = min(count + 1, A.entry_room)


def begin_attempt() -> None:
    """`possible` lists in the half of the room that no decision reaches. All that counts there is
    whether anything is listed, so no twin is looked for, and one attempt may overwrite another."""
    M[ENTRIES] = A.entry_room // 2


def end_attempt(count: int) -> int:
    """Goes back to this many entries, and gives whether the attempt had any."""
    found = M[ENTRIES] > A.entry_room // 2
    M[ENTRIES] = count
    return found


def last_entry() -> int:
    """Where the search for a twin starts. In an attempt, that is before the first entry."""
    count = M[ENTRIES]
    return A.entries + 2 * (count if count < A.entry_room // 2 else 0) - 2


def add_new_entry(number: int, value: int) -> None:
    at = last_entry()
    while at >= A.entries and M[at] == number:
        if M[at + 1] == value:
            return
        at -= 2
    add_entry(number, value)


def add_piece(number: int, piece: int, seat: int) -> None:
    at = last_entry()
    first = T[A.first_of_piece + piece]
    while at >= A.entries and M[at] == number:
        other = M[at + 1]
        if other == piece or (
            other > 0
            and other < L.codes.count
            and T[A.first_of_piece + other] == first
            and are_twins(other, piece, seat)
        ):
            return
        at -= 2
    add_entry(number, piece)


def decide(segment: int, seat: int, point: int, decline: int) -> int:
    """Gives 1 if an entry has been taken, or 0 if play must pause for an answer."""
    count = M[ENTRIES]
    if count == 0 and decline >= 0:
        add_entry(decline, 0)
        count = 1
    M[DECIDER] = seat
    M[POINT] = point
    M[SEGMENT] = segment
    if M[READ_ONLY] or count == 0:  # only a sample can have lost the way to finish a pick
        return 0
    if count == 1 and (M[KNOWERS] & L.everyone == L.everyone or seat > L.player_count):
        if M[A.entries] != decline:
            M[ACTED] = 1
        take(0, 0)
        return 1
    if M[CHECKING] and not (L.has_together and M[TOGETHER_SEAT]):
        check_invariants()
    if M[DECISIONS] >= M[LAST_DECISION] or M[BROKEN]:
        return 0
    if L.has_costly_picks or (A.subsets and M[POOL]):
        index = random_entry()
    else:
        index = below(count, M[NOISE] << 32)
    answer(index)
    prepare_noise()
    return 1


def prepare_noise() -> None:
    """Worked out ahead, it is ready by the time that the next decision has been listed."""
    if not L.has_costly_picks:
        M[NOISE] = next_noise() >> 32


def check_invariants() -> None:
    M[READ_ONLY] = 1
    M[BROKEN] = broken_invariant()
    M[READ_ONLY] = 0


def random_entry() -> int:
    return entry_by_chance(next_noise())


def entry_by_chance(noise: int) -> int:
    """The pick of a player who plays at random."""
    if A.subsets and M[POOL]:
        return random_subset_entry(noise)
    if L.has_costly_picks:
        return lowest_entry(noise)
    return below(M[ENTRIES], noise)


def random_pick(noise: int) -> int:
    """For the host: `entry_by_chance` at the decision in memory."""
    list_entries()
    return entry_by_chance(noise)


def list_entries() -> None:
    M[READ_ONLY] = 1
    M[STEPS] = 0
    run_segment(M[SEGMENT])
    M[READ_ONLY] = 0


def answer(index: int) -> None:
    if L.recent_count:
        made = L.recent + 3 * (M[DECISIONS] % max(1, L.recent_count))
        M[made] = M[A.entries + 2 * index]
        M[made + 1] = M[A.entries + 2 * index + 1]
        M[made + 2] = T[A.privacy_of_entry + M[POINT] + M[made]]
    M[DECISIONS] += 1
    M[STEPS] = 0
    M[ACTED] = 1
    take(index, 1)


def take(index: int, was_put: int) -> None:
    number = M[A.entries + 2 * index]
    value = M[A.entries + 2 * index + 1]
    if M[COUNTING]:
        study_pick(number, value)
    M[PICK] = number  # after that call, so that machine code need not load these again
    M[PICKED] = value
    narrator.picked(index, was_put)


def study_pick(number: int, value: int) -> None:
    if M[DECIDER] <= L.player_count:
        count_pick(A.tally_of_entry + 3 * (M[POINT] + number), value)
        if M[COUNTING] == TRACING:
            trace_pick()


def count_pick(tally: int, value: int) -> None:
    M[A.tally + T[tally] + T[tally + 1] * value] += 1
    if T[tally + 2] and value < A.pieces:
        M[A.chosen + (M[DECIDER] - 1) * A.items + T[A.item_of_piece + value]] = 1
