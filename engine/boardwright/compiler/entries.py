"""The entries that a decision can ever have, numbered when the game is loaded.

`offer`, `may` and `either` fuse with the opening pick of each of their blocks, through any depth
of calls. An entry is then one way down to a pick, or to a block that opens with none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from boardwright import limits
from boardwright.compiler.layout.encoding import Encoding
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import opening_of
from boardwright.rules.analysis.concealment import hides_its_label


@dataclass(frozen=True)
class Entry:
    """`binder` is what is picked, if anything is. A `private` label shows only to the decider.
    `told` is the labels as a story gives them, with the words that a benefit is called with.
    `path` has the action or branch behind each label, but for that of an item."""

    labels: tuple[str, ...] = ()
    binder: n.Binder | None = None
    private: bool = False
    told: str = ""
    path: tuple[n.Branch | n.Effect, ...] = field(default=(), compare=False, repr=False)


DECLINE = Entry(("decline",))


@dataclass(frozen=True, eq=False)
class DecisionPoint:
    """A place in the rules that puts a decision. `first` is its first entry's number in the whole
    game. Its last entry is `DECLINE`."""

    node: n.Node
    first: int
    entries: list[Entry]


@dataclass(frozen=True)
class Way:
    """One block that a decision can lead to, whose entries start at `first`. `piece` is the one
    that added it to a menu."""

    first: int
    block: n.Block
    effect: n.Effect | None = None
    piece: int = 0


def _words(block: n.Block) -> str:
    given = [
        a.value
        for s in block
        if isinstance(s, n.Call)
        for a in s.arguments
        if isinstance(a, n.Constant)
    ]
    names = [value.name for value in given if isinstance(value, t.Word | t.Item)]
    return f" ({', '.join(names)})" if names else ""


def _named_by(node: n.Statement, way: Way) -> list[n.Branch | n.Effect]:
    if isinstance(node, n.Either | n.MayRepeat):
        return [branch for branch in node.branches if branch.body is way.block]
    return [way.effect] if way.effect else []


class Entries:
    def __init__(self, codes: Encoding) -> None:
        self.codes = codes
        self.shapes: dict[n.Statement, tuple[list[Way], list[Entry]]] = {}
        self.unfused: set[n.Statement] = set()
        self.in_progress: list[n.Statement] = []

    def fuses(self, node: n.Statement | None) -> bool:
        """Whether an opening statement gives its entries to the decision that offered its block."""
        if not isinstance(node, n.Choose | n.Either | n.Offer | n.Call | n.Run):
            return False
        if isinstance(node, n.Decision) and node.optional:
            return False
        if node in self.in_progress or len(self.in_progress) > limits.CODE_DEPTH:
            self.unfused.add(node)  # an opening that leads back to itself
        elif node not in self.unfused:
            self.shape(node)
        return node not in self.unfused

    def of_block(self, block: n.Block) -> list[Entry]:
        opening = opening_of(block)
        if opening is None or not self.fuses(opening):
            return [Entry()]
        only_else = isinstance(opening, n.Decision) and opening.otherwise is not None
        return self.shape(opening)[1] + [Entry()] * only_else

    def has_secret_path(self, node: n.Statement, is_secret: Callable[[n.Node], bool]) -> bool:
        """Whether a decision, or one that fuses with it, picks among hidden labels that pause."""
        if isinstance(node, n.Decision) and is_secret(node):
            return True
        openings = (opening_of(way.block) for way in self.shape(node)[0])
        return any(o and self.fuses(o) and self.has_secret_path(o, is_secret) for o in openings)

    def can_loop(self, block: n.Block) -> bool:
        """Whether asking if an `else` is possible can lead back to the same question."""
        pending, seen = [opening_of(block)], set[n.Statement]()
        while pending:
            if (node := pending.pop()) and node not in seen:
                seen.add(node)
                otherwise = node.otherwise if isinstance(node, n.Decision) else None
                if otherwise is block:
                    return True
                pending += map(
                    opening_of, [otherwise or [], *(way.block for _, way in self.ways(node))]
                )
        return False

    def shape(self, node: n.Statement) -> tuple[list[Way], list[Entry]]:
        if node not in self.shapes:
            self.in_progress.append(node)
            ways, entries = [], list[Entry]()
            if isinstance(node, n.Choose):
                entries = [Entry((), node.binders[0])]
            for label, way in self.ways(node):
                ways.append(replace(way, first=len(entries)))
                private = bool(label) and hides_its_label(way.block)
                told = " ".join(label)
                if isinstance(node, n.MayRepeat) and "(" not in told:
                    told += _words(way.block)
                step = _named_by(node, way) if label else ()
                for entry in self.of_block(way.block):
                    labels, is_private = (*label, *entry.labels), entry.private or private
                    whole = f"{told} {entry.told}".strip()
                    entries.append(
                        Entry(labels, entry.binder, is_private, whole, (*step, *entry.path))
                    )
                if len(entries) > limits.ACTIONS:
                    message = f"this decision is over the limit of {limits.ACTIONS:,} actions"
                    raise error("limit", message, node.span, "split it into several decisions")
            self.shapes[node] = ways, entries
            self.in_progress.pop()
        return self.shapes[node]

    def ways(self, node: n.Statement) -> list[tuple[tuple[str, ...], Way]]:
        match node:
            case n.Either() | n.MayRepeat():
                return [((branch.label,), Way(0, branch.body)) for branch in node.branches]
            case n.Call():
                return [((), Way(0, node.effect.body, node.effect))]
            case n.Run():
                return [((), Way(0, effect.body, effect)) for effect in n.field_of(node.code).code]
            case n.Offer(menu=menu):
                ways: list[tuple[tuple[str, ...], Way]] = [
                    ((a.name,), Way(0, a.body, a)) for a in menu.actions
                ]
                uses = Counter(
                    effect.name for effect in [*menu.actions, *(e for _, e in menu.added)]
                )
                for item, effect in menu.added:
                    label = (effect.name, item.name) if uses[effect.name] > 1 else (effect.name,)
                    pieces = [p for p in self.codes.copies(item) if p < self.codes.movable]
                    ways += [(label, Way(0, effect.body, effect, piece)) for piece in pieces]
                return ways
        return []


def is_piece(entry: Entry) -> bool:
    return entry.binder is not None and isinstance(entry.binder.local.type, t.Kind)
