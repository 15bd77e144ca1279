"""What each run of cells in the state holds, and who may know it.

Views, tensors, stories, samples and the merging of `together` all take that from here."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from boardwright import limits
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.clues import Clues
from boardwright.compiler.layout.encoding import Encoding
from boardwright.diagnostics import Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.constants import evaluate
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.questions import calls_of, has_costly_picks
from boardwright.rules.analysis.secrecy import Secrecy

_RECENT_PICKS = 16


class Merge(enum.IntEnum):
    """How the changes that players make to a cell inside `together` are joined."""

    VALUE = 0  # only one of them can change it
    BITS = 1  # each may set and clear some


class Run(NamedTuple):
    start: int
    length: int
    merge: Merge


@dataclass(frozen=True)
class Row:
    """A variable. `start` is its first cell, or the number of its first zone.

    A hidden one has a mask of the seats that know each cell, `to_mask` cells after it. What is
    `on_pieces` is known only with its piece. What `holds_pieces` may hold some face down.
    If it changes on face-down pieces, its earlier values lie `to_earlier` cells after it."""

    variable: t.Variable
    start: int
    extent: int
    to_mask: int
    on_pieces: bool
    holds_pieces: bool
    to_earlier: int = 0


@dataclass(frozen=True)
class Place:
    """One value, set or zone of a variable. `holder` is a seat's or a piece's number, or 0, and
    `keys` the entry within each `per`. `at` is a cell's address or a zone's number."""

    row: Row
    holder: int
    keys: tuple[int, ...]
    at: int
    owner: int

    @cached_property
    def variable(self) -> t.Variable:
        return self.row.variable

    @cached_property
    def type(self) -> t.Type:
        return t.entry_type(self.variable.type)

    @cached_property
    def is_zone(self) -> bool:
        return self.variable.is_zone


class Schema:
    """A zone is a list linked through its pieces, so a move takes the same time in any zone.

    The `world` is all that play changes, and `runs` cover it. `seen` has, for each piece, a mask of
    the seats that know which it is."""

    def __init__(self, call_graph: CallGraph, secrecy: Secrecy) -> None:
        self.rules = rules = call_graph.rules
        self.secrecy, self.codes = secrecy, Encoding(call_graph)
        self.player_count = len(rules.players)
        self.everyone = (1 << self.player_count) - 1
        self.shuffled = call_graph.shuffled()
        self.has_together = any(isinstance(node, n.Together) for node in call_graph.all_nodes())
        self.rows: dict[t.Variable, Row] = {}
        self.runs: list[Run] = []

        self.zone_count = 1
        for variable in (v for v in rules.variables if v.is_zone):
            self.zone_count += self.add_row(variable, self.zone_count).extent
            self.check_size(4 * self.zone_count, variable.span)

        pieces = self.codes.movable
        self.size = self.world = cells.COUNT
        self.bottom, self.top, self.length, self.shuffles = (
            self.add_run(self.zone_count) for _ in range(4)
        )
        self.zone, self.above, self.below = (self.add_run(pieces) for _ in range(3))
        self.seen, self.undetermined = self.add_run(pieces, Merge.BITS), self.add_run(pieces)
        self.lay_out_knowledge(call_graph)
        knowledge = self.size - self.undetermined - pieces
        for variable in (v for v in rules.variables if not v.is_zone):
            row = self.add_row(variable, self.size)
            self.add_run(row.extent)
            self.add_run(row.to_mask, Merge.BITS)
            self.add_run(row.to_earlier)
            self.check_size(self.size - knowledge, variable.span)
        self.world_size = self.size - self.world

        # During `together`: the world on entry, the changes so far, and moves to shared zones.
        room = self.world_size * self.has_together
        self.entry, self.changed = self.take(room), self.take(room)
        self.deferred_moves = self.take(3 * pieces * self.has_together)
        # The last picks, for a sample that runs a secret path again: entry, value, and if hidden.
        self.recent_count = _RECENT_PICKS * secrecy.has_secret_paths
        self.recent = self.take(3 * self.recent_count)
        # For each `repetitions`: where the positions are kept, and how many.
        self.histories: dict[n.BuiltinCall, tuple[int, int]] = {}
        for node in calls_of(call_graph, Builtin.REPETITIONS):
            turns = evaluate(node.arguments[0])
            self.histories[node] = self.take(1 + 2 * turns), turns
            self.check_size(self.size, node.span)
        self.has_costly_picks = has_costly_picks(call_graph)
        self.stack = self.size

    def lay_out_knowledge(self, call_graph: CallGraph) -> None:
        """The rows of `kernel/knowledge.py`. The first `rows_by_place`, counted from `zone`, go
        with a piece's place when a sample puts another there.

        Where state can refer to face-down pieces, `anchored` has the seats that know the place that
        it refers to, and `missed` those that have missed a change to the piece's own state."""
        secrecy, pieces = self.secrecy, self.codes.movable
        is_private = any(v.is_zone and v.is_private for v in self.rules.variables) or any(
            isinstance(node, n.Command) and node.verb is Verb.REVEAL
            for node in call_graph.all_nodes()
        )
        self.minds = bool(secrecy.hidden_kinds) * (self.player_count if is_private else 1)
        self.pool = self.add_run(self.minds * pieces)
        self.allowed = self.add_run(self.minds * pieces, Merge.BITS)
        self.clues = Clues(call_graph, secrecy.hidden_kinds)
        self.clue_words = self.clues.words
        self.check_size((self.minds + 1) * self.clue_words * pieces, self.rules.span)
        self.ruled_out = self.add_run((self.minds + 1) * self.clue_words * pieces, Merge.BITS)
        self.has_rows = any(v.is_zone and v.seen_by == "others" for v in self.rules.variables)
        self.has_copies = any(map(self.codes.has_copies, secrecy.hidden_kinds))
        holding = (t.core(v.type) for v in self.rules.variables if v in secrecy.by_place)
        self.marked_kinds = secrecy.hidden_kinds & {
            *holding,
            *(v.holder for v in secrecy.changed_unseen),
        }
        has_marks = bool(self.marked_kinds)
        self.anchored = self.add_run(pieces, Merge.BITS) if has_marks else 0
        self.rows_by_place = (self.size - self.zone) // pieces
        self.missed = self.add_run(pieces, Merge.BITS) if has_marks else 0

    def take(self, count: int) -> int:
        self.size += count
        return self.size - count

    def add_run(self, length: int, merge: Merge = Merge.VALUE) -> int:
        if length:
            self.runs.append(Run(self.size, length, merge))
        return self.take(length)

    def add_row(self, variable: t.Variable, start: int) -> Row:
        extent, secrecy = len(self.holders(variable)) * self.codes.size(variable.type), self.secrecy
        can_hold = t.core(variable.type) in secrecy.hidden_kinds
        row = self.rows[variable] = Row(
            variable,
            start,
            extent,
            to_mask=extent * (variable.is_hidden and not variable.is_zone),
            on_pieces=variable.holder in secrecy.hidden_kinds,
            holds_pieces=can_hold and (variable.is_zone or variable in secrecy.by_place),
            to_earlier=extent * (variable in secrecy.changed_unseen and not variable.is_zone),
        )
        return row

    def check_size(self, size: int, span: Span | None) -> None:
        if size > limits.STATE_CELLS:
            message = f"the state is over the size limit of {limits.STATE_CELLS:,} numbers"
            raise error("limit", message, span, "use smaller sets and fewer `per` entries")

    def holders(self, variable: t.Variable) -> range:
        return self.codes.domain(variable.holder) if variable.holder else range(1)

    def viewers(self, place: Place) -> int:
        """The seats that see whatever comes to a place."""
        if place.variable.seen_by == "owner":
            return (1 << place.owner >> 1) & self.everyone
        if place.variable.seen_by == "others":
            return ~(1 << place.owner >> 1) & self.everyone
        return 0 if place.variable.is_hidden else self.everyone

    def piece_mask(self, piece: int) -> int:
        """The cell with the seats that know a piece. That of no piece, 0, has them all."""
        return self.seen + (piece if piece < self.codes.movable else 0)

    def clue_cells(self, piece: int, mind: int) -> range:
        """The values that a seat has ruled out for a piece. The mind `minds` is common to all."""
        step = self.codes.movable
        start = self.ruled_out + mind * self.clue_words * step + piece
        return range(start, start + self.clue_words * step, step)

    def masks(self, place: Place) -> tuple[int, int]:
        """Two cells, in both of which a seat must be to know what a place holds. A zone is then
        known by its size; each piece in it has a mask of its own."""
        row = place.row
        own = place.at + row.to_mask if row.to_mask else self.piece_mask(0)
        return self.piece_mask(place.holder if row.on_pieces else 0), own

    def knowers(self, memory: Any, place: Place) -> int:
        of_holder, own = self.masks(place)
        return int(memory[of_holder] & memory[own])
