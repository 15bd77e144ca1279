"""What a pick is for, in the rules' own names, so that `green_2` reads as `pay eggs: green_2`."""

from __future__ import annotations

from collections import defaultdict

from boardwright.compiler.entries import DecisionPoint
from boardwright.compiler.program import Program
from boardwright.diagnostics import Source, Span
from boardwright.files.nodes import Mapping, Node, Scalar, entries
from boardwright.language import tree as n


class Purposes:
    """A place in an item's code has no name here, since that could give away a hidden card."""

    def __init__(self, root: Mapping, program: Program) -> None:
        self.keys: dict[tuple[Source, int], list[tuple[int, str]]] = defaultdict(list)
        for section, skipped in ("phases", 1), ("effects", 0), ("actions", 1):
            self.gather(root.get(section), (), skipped)
        nodes = list(program.call_graph.all_nodes())
        self.later_binders = {b for x in nodes if isinstance(x, n.Choose) for b in x.binders[1:]}
        self.exact_sets = {x.binder for x in nodes if isinstance(x, n.ChooseSeveral) and not x.most}

    def gather(self, node: Node | None, path: tuple[str, ...], skipped: int) -> None:
        for entry in entries(node):
            name = entry.key.text.replace("(", " ").split()[:1]
            self.gather(entry.value, (*path, *name), skipped)
        if isinstance(node, Scalar):
            words = [word for word in path[skipped:] if word not in ("do", "turns")] or path[:1]
            for _, span in node.runs or ((0, node.span),):
                self.keys[span.source, span.line].append((span.column, " ".join(words)))

    def at(self, span: Span) -> str:
        """The effect, action or phase, and the step, that a place stands in."""
        starts = self.keys.get((span.source, span.line), [])
        return max((s for s in starts if s[0] <= span.column), default=(0, ""))[1]

    def of(self, point: DecisionPoint) -> str:
        """What a decision asks."""
        if isinstance(point.node, n.Either | n.MayRepeat):
            return ", ".join(branch.label for branch in point.node.branches)
        return point.node.menu.name if isinstance(point.node, n.Offer) else self.at(point.node.span)
