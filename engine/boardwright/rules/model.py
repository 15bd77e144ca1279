"""A game once checked, for one player count and one setting of its options."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from boardwright.diagnostics import Diagnostic, Span
from boardwright.language.symbols import SymbolTable
from boardwright.language.tree import Block, Expression, Formula
from boardwright.language.types import Seat, Variable
from boardwright.rules.looks import Display

if TYPE_CHECKING:
    import networkx as nx

END = "end"


@dataclass(eq=False)
class Turns:
    until: Expression
    body: Block
    next: Expression | None


@dataclass(eq=False)
class Phase:
    name: str
    span: Span
    body: Block
    turns: Turns | None


@dataclass(eq=False)
class Transition:
    """One entry of a phase's `next`. Those of a phase are tried by `order`."""

    order: int
    span: Span
    condition: Expression | None
    text: str


@dataclass(eq=False)
class Measure:
    """A scoring category or tie-break (an int, for `me`), an invariant (a bool), or a metric."""

    name: str
    span: Span
    value: Expression


@dataclass(eq=False)
class Rules:
    """`graph` is the only record of the order of play. Its nodes are the phases' names in the order
    declared, each with a `phase` attribute, and `END`; each edge has a `transition`."""

    name: str
    span: Span
    player_counts: list[int]
    symbols: SymbolTable
    graph: nx.MultiDiGraph[str]
    formulas: dict[str, Formula]
    categories: list[Measure]
    tiebreaks: list[Measure]
    invariants: list[Measure]
    metrics: list[Measure] = field(default_factory=list)
    wins: Expression | None = None
    neutrals_score: bool = False
    display: Display = field(default_factory=Display)
    warnings: list[Diagnostic] = field(default_factory=list)

    @property
    def first_phase(self) -> str:
        return next(iter(self.graph))

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.symbols.seats if not seat.neutral]

    @property
    def scored(self) -> list[Seat]:
        """The seats that have a score and can win."""
        return self.symbols.seats if self.neutrals_score else self.players

    @property
    def phases(self) -> list[Phase]:
        return [data["phase"] for name, data in self.graph.nodes(data=True) if name != END]

    @property
    def variables(self) -> list[Variable]:
        """`start_player`, then the table's, the players' and the items'."""
        symbols = self.symbols
        on_items = [variable for kind in symbols.kinds.values() for variable in kind.state.values()]
        return [symbols.start_player, *symbols.table.values(), *symbols.player.values(), *on_items]

    def transitions(self, phase: str) -> list[tuple[Transition, str]]:
        """The ways out of a phase, with where each leads, in the order they are tried."""
        edges = self.graph.out_edges(phase, data=True)
        ways = [(data["transition"], target) for _, target, data in edges]
        return sorted(ways, key=lambda way: way[0].order)
