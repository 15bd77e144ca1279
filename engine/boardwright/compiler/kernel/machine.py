"""What the kernel may use besides `cells`. The translator gives each name its meaning."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from boardwright.compiler.layout.memory import Layout


@dataclass(frozen=True)
class Addresses:
    """What is known only once a game is lowered. `_of_` names a table; the rest lie in `M`."""

    pieces: int  # how many can lie in zones, and one more
    items: int  # how many different ones those are
    start_player: int
    main: int  # the segment that starts the game
    viewers_of_zone: int
    owner_of_zone: int
    key_of_zone: int
    sort_of_zone: int
    owner_of_piece: int
    key_of_piece: int
    first_of_piece: int
    state_of_piece: int
    back_of_piece: int
    traits_of_piece: int  # the bits that its fields have in a clue
    places_of_bits: int  # for each byte, where its bits are: three bits for each, from the lowest
    size_of_frame: int
    secrets_of_frame: int
    tally_of_entry: int  # see `Tallies.table`
    item_of_piece: int
    list_of_piece_cells: int
    list_of_hidden_cells: int
    list_of_runs: int
    list_of_piece_sets: int
    list_of_unseen_state: int
    list_of_unseen_zones: int
    list_of_hands: int
    kind_of_piece: int  # its kind's first piece
    end_of_kind: int
    copies_of_piece: int
    marks_of_piece: int  # whether state can refer to its kind face down
    scopes_of_segment: int
    privacy_of_entry: int
    has_restarts: int
    scopes: int
    open_picks: int
    true_state: int
    sampled_state: int
    clue: int
    by_pool: int  # three rows
    spare: int  # as many cells as any one variable, or the pieces
    entries: int  # a number and a value for each, and room for machine code to write 8 more
    entry_room: int
    results: int
    result_count: int
    result_width: int  # see `kernel.results`
    categories: int  # how many of a player's results add up to the score
    has_wins: int  # whether there is a `scoring.wins`
    end_phase: int  # what `PHASE` is once the game is over
    work: int  # seven rows of `pieces` cells, and one more
    subsets: int  # room to count them, or 0 in a game without `choose n of`
    tally: int  # picks of each action
    events: int  # times that each was emitted
    metrics: int  # each player's
    timeline: int  # see `layout.timeline`
    drawn: int  # these three have a row of `items` cells for each player
    expected: int
    chosen: int
    study_size: int
    marks: int
    start: int  # a copy of the starting state
    end: int  # where `perft` keeps its states, and a batch its rows


M: list[int] = []
T: list[int] = []
L: Layout
A: Addresses
narrator: Any

SHARE = 1 << 16  # `expected` counts in parts of this many to a draw


def mix(state: int, count: int) -> int:
    """The top 63 bits of SplitMix64's output, `count` steps on from `state`."""
    x = (state + count * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
    x = ((x ^ (x >> 30)) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
    x = ((x ^ (x >> 27)) * 0x94D049BB133111EB) & 0xFFFFFFFFFFFFFFFF
    return (x ^ (x >> 31)) >> 1


def copy(target: int, source: int, count: int) -> None:
    M[target : target + count] = M[source : source + count]


def fail(fault: int) -> None:
    """Stops with a rule error."""


def run_segment(number: int) -> int:
    """Runs one segment or more, and gives the number of the next."""
    raise NotImplementedError


def prepare() -> None:
    """The game's own: each computed `starts_with`."""


def measure(address: int) -> None:
    """The game's own: categories and tie-breaks."""


def has_won(seat: int) -> int:
    """The game's own: `scoring.wins`."""
    raise NotImplementedError


def measure_metrics(address: int) -> None:
    """The game's own: its `metrics`."""


def broken_invariant() -> int:
    """The game's own: the first invariant that fails, from 1."""
    raise NotImplementedError
