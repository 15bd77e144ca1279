"""Warns where a rule seems to mean items, but compares or counts their copies."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable

from boardwright.diagnostics import Report
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import CallGraph, called_by, zone_variables

# A declared zone, and the expression that says whose it is or which.
Zone = tuple[t.Variable, Hashable]
_MOST_STEPS = 20
_MOVING = Verb.MOVE, Verb.DRAW
_PICK_MEMBERS = Builtin.FIRST, Builtin.TOP, Builtin.ONLY
_IGNORE_REPEATS = (
    Builtin.ANY,
    Builtin.ALL,
    Builtin.MIN,
    Builtin.MAX,
    Builtin.FIRST,
    Builtin.DISTINCT,
)
_HINTS = {
    "==": "to compare items rather than copies, write `same(a, b)`",
    "!=": "to compare items rather than copies, write `not same(a, b)`",
    "in": "to look for any copy, write `a in distinct(b)`",
    "without": "to leave out every copy, write `a - distinct(b)`",
}


def check_copies(call_graph: CallGraph, report: Report) -> None:
    kinds = call_graph.rules.symbols.kinds.values()
    copied = {kind for kind in kinds if any(item.copies > 1 for item in kind.items.values())}
    if not copied:
        return
    origins = _Origins(call_graph)
    for nodes in call_graph.nodes.values():
        for at, node in enumerate(nodes):
            if (
                isinstance(node, n.Binary)
                and node.op in _HINTS
                and t.core(node.left.type) in copied
            ):
                left, right = origins.of(node.left), origins.of(node.right)
                if not left or not right or left & right:
                    continue
                # A piece that a local holds may have gone to the other zone since.
                since = _since_named(nodes[:at], node)
                if _filled_by(call_graph, since) & {variable for variable, _ in left | right}:
                    continue
                message = "these come from different zones, and two copies of an item are not equal"
                report.warning("copies-not-items", message, node.span, _HINTS[node.op])
    for binder in _repeating_binders(list(call_graph.all_nodes())):
        if isinstance(binder.source, n.Pieces) and (kind := binder.source.kind) in copied:
            message = (
                f"this takes each copy of {t.describe(kind)}, so an item comes up several times"
            )
            hint = f"to take each item once, write `distinct({kind})`"
            report.warning("copies-not-items", message, binder.source.span, hint)


def _since_named(before: list[n.Node], test: n.Node) -> list[n.Node]:
    """What stands between a test and the first of the locals that it reads."""
    read = {node.local for node in n.walk(test) if isinstance(node, n.LocalValue)}
    for at, node in enumerate(before):
        if isinstance(node, n.Let | n.Binder) and node.local in read:
            return before[at:]
    return before if read else []


def _filled_by(call_graph: CallGraph, nodes: list[n.Node]) -> set[t.Variable]:
    called = call_graph.reached_from([callee for node in nodes for callee in called_by(node)])
    reached = [*nodes, *(node for unit in called for node in call_graph.nodes[unit])]
    moves = [node for node in reached if isinstance(node, n.Command) and node.verb in _MOVING]
    return {variable for move in moves for variable in zone_variables(move.operands[-1])}


class _Origins:
    """The zones in which a piece may lie, as far as the rules show. Empty if that is not known."""

    def __init__(self, call_graph: CallGraph) -> None:
        self.sources = defaultdict[n.Local, list[n.Expression]](list)
        self.known: dict[n.Local, frozenset[Zone]] = {}
        self.depth = 0
        moved_to = defaultdict[n.Local, list[n.Expression]](list)
        for node in call_graph.all_nodes():
            match node:
                case n.Let():
                    self.sources[node.local].append(node.value)
                case n.Binder():
                    self.sources[node.local].append(node.source)
                case n.Command(verb=Verb.MOVE, operands=[n.LocalValue(local=local), zone]):
                    moved_to[local].append(zone)
                case n.Call() | n.Run() | n.Offer() | n.Emit() | n.FormulaCall() | n.CodeCall():
                    for callee in called_by(node):
                        for local, value in zip(callee.parameters, node.arguments, strict=False):
                            self.sources[local].append(value)
                            if isinstance(value, n.LocalValue):  # its caller may have moved it
                                self.sources[local] += moved_to[value.local]

    def of(self, value: n.Expression) -> frozenset[Zone]:
        match value:
            case n.StateValue() | n.Lookup() if isinstance(value.type, t.Zone):
                return frozenset([self.zone(value)])
            case n.LocalValue(local=local):
                return self.of_local(local)
            case n.Unary(op="present", operand=inner) | n.Nth(collection=inner):
                return self.of(inner)
            case n.ListOf(members=[inner]) | n.Query(value=inner):
                return self.of(inner)
            case n.BuiltinCall(arguments=[inner]) if value.function in _PICK_MEMBERS:
                return self.of(inner)
        return frozenset()

    def of_local(self, local: n.Local) -> frozenset[Zone]:
        if local not in self.known and self.depth < _MOST_STEPS:
            self.known[local] = frozenset()  # for an effect that calls itself
            self.depth += 1
            found = [self.of(value) for value in self.sources[local]]
            self.depth -= 1
            self.known[local] = frozenset[Zone]().union(*found) if all(found) else frozenset()
        return self.known.get(local, frozenset())

    def zone(self, value: n.Expression) -> Zone:
        root = n.root_of(value)
        assert isinstance(root, n.StateValue)
        return root.variable, shape_of(value)


def shape_of(value: n.Node) -> Hashable:
    """What an expression says, apart from where it stands and what its locals are called."""
    parts = [getattr(value, name, None) for name in ("variable", "function", "op")]
    constant = str(value.value) if isinstance(value, n.Constant) else None
    return type(value).__name__, *parts, constant, *map(shape_of, n.children(value))


def _repeating_binders(nodes: list[n.Node]) -> list[n.Binder]:
    """Those that go through pieces only to look up what all copies share, where repeats matter."""
    uses, lookups, as_items = Counter[n.Local](), Counter[n.Local](), Counter[n.Local]()
    harmless: set[n.Node] = set()
    binders: list[n.Binder] = []
    for node in nodes:  # parents come first
        match node:
            case n.LocalValue(local=local):
                uses[local] += 1
            case n.Lookup(key=n.LocalValue(local=local)):
                lookups[local] += node not in harmless
                as_items[local] += 1
            case n.Printed(item=n.LocalValue(local=local)):
                as_items[local] += 1
            case n.Assign(target=inner) | n.Unary(op="truth", operand=n.Query() as inner):
                harmless.add(inner)
            case n.BuiltinCall() if node.function in _IGNORE_REPEATS:
                harmless.update(node.arguments)
            case n.Choose():
                harmless.update(binder.source for binder in node.binders)
            case n.For() | n.Query() if node not in harmless:
                binders += node.binders
                if isinstance(node, n.Query) and isinstance(node.value, n.LocalValue):
                    as_items[node.value.local] += 1
    return [b for b in binders if lookups[b.local] and uses[b.local] == as_items[b.local]]
