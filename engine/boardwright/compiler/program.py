"""A compiled game: its functions and segments, the kernel, and the tables."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from boardwright.compiler import ir
from boardwright.compiler.entries import DecisionPoint
from boardwright.compiler.kernel.machine import Addresses
from boardwright.compiler.layout.memory import Layout
from boardwright.compiler.tallies import Tallies
from boardwright.diagnostics import Diagnostic
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.secrecy import Secrecy

EXPORTS = (
    "set_up", "begin", "resume", "resume_with", "play_on", "playout", "score", "sample", "perft",
    "random_games", "write_row", "random_pick", "open_game", "close_game", "relist", "listed_pick",
    "read_metrics", "open_picks", "known_point",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Program:
    """`segments` names the function of each segment, and `owners` the rule that it is part of.
    `picks` has the values that each binder can pick."""

    call_graph: CallGraph
    secrecy: Secrecy
    layout: Layout
    addresses: Addresses
    functions: dict[str, ir.Function]
    segments: tuple[str, ...]
    owners: list[ir.Function]
    labels: dict[str, int]
    tables: list[int]
    table_starts: dict[Hashable, int]
    shaped_by: frozenset[Hashable]  # the options and fields whose values count beyond their tables
    start: list[int]
    faults: list[Diagnostic]
    notes: list[Any]
    points: dict[int, DecisionPoint]
    picks: dict[n.Binder, range]
    tallies: Tallies
    shown_picks: list[n.Binder]  # those that can be in use while play is paused

    @property
    def invariants(self) -> list[str]:
        """The name of each one's function."""
        return [name for name in self.functions if name.startswith("invariant_")]
