"""Random picks in a game where it takes long to tell what is legal.

Each entry has a ticket, a hash of it and the noise, and the legal entry with the lowest is picked.
All are then equally likely, and the pick is the same whether every entry was listed or candidates
were tested in the order of their tickets until one passed."""

from boardwright.compiler.kernel.machine import A, M, mix, narrator
from boardwright.compiler.kernel.zones import wide
from boardwright.compiler.layout.cells import (
    AGENT_SEED,
    CHECKING,
    DECISIONS,
    ENTRIES,
    LAST_DECISION,
    OUTCOME,
    READ_ONLY,
)

PLACES = (1 << 19) - 1  # more than the entries that a decision can have
HIGHEST = 0x7FFFFFFFFFFFFFFF


def next_noise() -> int:
    return mix(wide(AGENT_SEED), M[DECISIONS])


def ticket(noise: int, number: int, value: int, place: int) -> int:
    """Its low bits say where the entry lies, so that the lowest is found without a branch."""
    return mix(noise, (number << 32) + value) & -1 - PLACES | place


def lowest_entry(noise: int) -> int:
    lowest = HIGHEST
    for index in range(M[ENTRIES]):
        drawn = ticket(noise, M[A.entries + 2 * index], M[A.entries + 2 * index + 1], index)
        lowest = min(lowest, drawn)
    return lowest & PLACES


def picks_at_random() -> int:
    """Whether the decision being listed will be answered at once, by chance, and untold."""
    M[OUTCOME] = M[DECISIONS] < M[LAST_DECISION] and not M[READ_ONLY] and not M[CHECKING]
    narrator.listing()
    return M[OUTCOME]


def bring_lowest_forward(first: int, end: int, number: int) -> None:
    """Among the candidates in these cells."""
    noise = next_noise()
    lowest = HIGHEST
    for index in range(end - first):
        drawn = ticket(noise, number, M[first + index], index)
        lowest = min(lowest, drawn)
    best = first + (lowest & PLACES)
    value = M[best]
    M[best] = M[first]
    M[first] = value
