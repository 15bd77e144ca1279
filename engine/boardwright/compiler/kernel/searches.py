"""The searches behind `region`, `longest_trail`, `shortfall` and `repetitions`."""

from boardwright.compiler.kernel.choices import spend
from boardwright.compiler.kernel.machine import M


def clear_cells(start: int, count: int) -> None:
    for at in range(start, start + count):
        M[at] = 0


# A link has a row for each direction, side by side. `ONWARD` is 0 where a trail must end.
START = 0
ONWARD = 1
LENGTH = 2
BEFORE = 3  # in the trail being tried: the row before, or 1 for none; otherwise 0
SIBLING = 4  # the next row with the same start, or 0
FOLLOWER = 5  # the first row that starts where this leads, or 0
ROW = 6


def add_direction(row: int, start: int, onward: int, length: int) -> None:
    M[row + START] = start
    M[row + ONWARD] = onward
    M[row + LENGTH] = length
    M[row + BEFORE] = 0


def first_from(place: int, row: int, end: int) -> int:
    while row < end and M[row + START] != place:
        row += ROW
    return row if row < end else 0


def search_trails(rows: int, count: int, limit: int, fault: int) -> int:
    end = rows + ROW * count
    for index in range(count):
        spend(1 + (count >> 3), limit, fault)
        row = rows + ROW * index
        M[row + SIBLING] = first_from(M[row + START], row + ROW, end)
        M[row + FOLLOWER] = first_from(M[row + ONWARD], rows, end)
    best = 0
    for index in range(count):
        length = longest_from(rows + ROW * index, rows, limit, fault)
        best = max(best, length)
    return best


def longest_from(last: int, rows: int, limit: int, fault: int) -> int:
    """Tries every trail that starts with one row, depth first."""
    M[last + BEFORE] = 1
    total = M[last + LENGTH]
    best = total
    row = M[last + FOLLOWER]
    while last != 1:
        spend(1, limit, fault)
        if row:
            pair = row - (row - rows) % (2 * ROW)
            if M[pair + BEFORE] or M[pair + ROW + BEFORE]:
                row = M[row + SIBLING]
            else:
                M[row + BEFORE] = last
                total += M[row + LENGTH]
                best = max(best, total)
                last = row
                row = M[last + FOLLOWER]
        else:
            total -= M[last + LENGTH]
            row = M[last + SIBLING]
            before = M[last + BEFORE]
            M[last + BEFORE] = 0
            last = before
    return best


def use_source(needs: int, goods: int, sources: int, used: int, choices: int) -> int:
    """Gives 1 if one more source can meet a need, perhaps once others switch: an augmenting path.

    Each source in use has its `choices` as bits, and the good that it gives. After the `needs`
    there is room to note which source could switch to each good."""
    switching = needs + goods
    M[sources + 2 * used] = choices
    M[sources + 2 * used + 1] = -1
    reached = 0
    before = -1
    while reached != before:
        before = reached
        for back in range(used + 1):
            source = sources + 2 * (used - back)
            if M[source + 1] < 0 or reached >> M[source + 1] & 1:
                fresh = M[source] - (M[source] & reached)
                reached |= fresh
                good = 0
                while fresh >> good:
                    if fresh >> good & 1:
                        M[switching + good] = source
                        if M[needs + good] > 0:
                            M[needs + good] -= 1
                            switch_sources(switching, good)
                            return 1
                    good += 1
    return 0


def switch_sources(switching: int, good: int) -> None:
    while good >= 0:
        source = M[switching + good]
        given_up = M[source + 1]
        M[source + 1] = good
        good = given_up


# A history has the number of turns noted, then a ring of low halves of keys, then one of high ones.


def note_position(history: int, turns: int, key: int) -> None:
    at = history + 1 + M[history] % turns
    M[at] = key & 0x7FFFFFFF
    M[at + turns] = key >> 31 & 0x7FFFFFFF
    M[history] += 1


def count_positions(history: int, turns: int, key: int) -> int:
    low = key & 0x7FFFFFFF
    high = key >> 31 & 0x7FFFFFFF
    found = 0
    for at in range(history + 1, history + 1 + min(M[history], turns)):
        if M[at] == low:
            found += M[at + turns] == high
    return found
