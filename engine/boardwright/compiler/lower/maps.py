"""Lowers the built-ins that go from place to place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeAlias

from boardwright.compiler import ir
from boardwright.compiler.layout.encoding import STEP_BASE, STEP_REACH
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import values_of
from boardwright.compiler.lower.forms import Listed, Source, Stored, Stream, Visit
from boardwright.compiler.lower.places import neighbour
from boardwright.compiler.lower.sources import contains, each, fixed, in_order, stored
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.geometry import link_fields

_LAST_STAMP = 2**30
_SHORT = 32
_FEW_LINKS = 6
Test: TypeAlias = Callable[[ir.Expr], ir.Expr]
# Visits what lies next to a place, and 0 for each way that leads nowhere.
Stepper: TypeAlias = Callable[[ir.Expr, Visit], None]


def _kind(node: n.Expression) -> t.Kind:
    kind = t.core(node.type)
    assert isinstance(kind, t.Kind)
    return kind


def _step_from(b: Builder, kind: t.Kind, cell: ir.Expr, step: ir.Expr) -> ir.Expr:
    return ir.select(ir.binary("==", step, 0), cell, neighbour(b, kind, cell, step))


def _split(b: Builder, step: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    first = b.let(ir.binary("//", step + STEP_BASE // 2, STEP_BASE))
    return first, b.let(step - first * STEP_BASE)


def _joined(b: Builder, parts: Iterable[ir.Expr], node: n.Node) -> ir.Expr:
    first, second = (b.within(part, -STEP_REACH, STEP_REACH, node.span) for part in parts)
    return b.let(first * STEP_BASE + second)


def offset(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr:
    cell, step, times = values_of(b, node.arguments, env)
    if ir.known(times) != 1:
        step = _joined(b, [part * times for part in _split(b, step)], node)
    return _step_from(b, _kind(node), cell, step)


def transformed(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr | Source:
    """`turned` and `mirrored`."""
    shape, *rest = node.arguments
    *turns, hexagons = values_of(b, rest, env)
    is_hexagonal = bool(ir.known(hexagons))
    count = b.let(ir.binary("%", turns[0], 6 if is_hexagonal else 4)) if turns else None

    def turn(x: ir.Expr, y: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
        return b.let(x + y if is_hexagonal else y), b.let(ir.expr(0) - x)

    def change(step: ir.Expr) -> ir.Expr:
        x, y = _split(b, step)
        if count is None:
            x = ir.expr(0) - (x + y if is_hexagonal else x)
        elif (times := ir.known(count)) is not None:
            for _ in range(times):
                x, y = turn(x, y)
        else:
            x, y = b.changing(x), b.changing(y)
            with b.counting(0, count):
                for var, value in zip((x, y), turn(x, y), strict=True):
                    b.assign(var, value)
        return _joined(b, (x, y), node)

    if node.type == t.STEP:
        return change(b.let(b.value(shape, env)))
    steps = b.members(shape, env)
    if isinstance(steps, Listed):
        return Listed(t.STEP, steps.capacity, steps.distinct, [*map(change, steps.members)])
    return Stream(
        t.STEP,
        steps.capacity,
        steps.distinct,
        lambda visit: each(b, steps, lambda step: visit(change(step))),
    )


def membership(b: Builder, node: n.Expression, env: Env) -> Test:
    """Tells the members of a collection. A `where` is tested only for those that are asked."""
    kind = t.member_of(node.type)
    is_plain = isinstance(kind, t.Kind) and not b.codes.has_names(kind)
    if isinstance(node, n.FormulaCall) and not node.formula.modifiers:
        parameters = node.formula.parameters
        if all(isinstance(p.type, t.Kind | t.Enum | t.Simple) for p in parameters):
            given = dict(zip(parameters, values_of(b, node.arguments, env), strict=True))
            return membership(b, node.formula.value, Env(values=given))
    if is_plain and isinstance(node, n.Query) and len(node.binders) == 1:
        binder, value = node.binders[0], node.value
        is_filter = isinstance(value, n.LocalValue) and value.local is binder.local
        if is_filter and (test := binder.condition) and not binder.reach:
            is_candidate = membership(b, binder.source, env)
            return lambda member: _both(
                b, is_candidate(member), lambda: b.value(test, env.bind(binder.local, member))
            )
    return member_test(b, b.members(node, env))


def member_test(b: Builder, source: Source) -> Test:
    """For a collection that is asked often. The members of a long list are marked first."""
    kind, is_long = source.member, source.capacity > _SHORT and isinstance(source, Stream | Stored)
    if is_long and isinstance(kind, t.Kind) and not b.codes.has_names(kind):
        marks = _Marks(b, kind)
        each(b, source, marks.mark)
        return marks.has
    known = stored(b, source) if isinstance(source, Stream) else source
    return lambda member: contains(b, known, member)


def _both(b: Builder, first: ir.Expr, second: Callable[[], ir.Expr]) -> ir.Expr:
    """`and`, without a branch if the second is safe to work out in any case."""
    with b.into([]) as body:
        value = second()
    if not body:
        return ir.binary("and", first, value)
    result = b.changing(0, (0, 1))
    b.emit(ir.If(first, [*body, ir.Assign(result, value)]))
    return result


def _cannot_fail(value: ir.Expr) -> bool:
    return not any(isinstance(part, ir.Check | ir.Call) for part in ir.expressions(value))


def _stepper(
    b: Builder, kind: t.Kind, ways: n.Expression, env: Env, is_eager: bool = True
) -> tuple[Stepper, bool]:
    """Also says whether it never leads from one place to another twice. One that `is_eager` may
    test every way before it visits any, so it is not for a walk that can end halfway."""
    member = t.member_of(ways.type)
    if member == t.STEP:
        steps = fixed(b, b.members(ways, env), lasting=False)

        def by_steps(here: ir.Expr, visit: Visit) -> None:
            each(b, steps, lambda step: visit(b.let(_step_from(b, kind, here, step))))

        return by_steps, steps.distinct
    if member is not kind:
        return _along_links(b, kind, _kind(ways), membership(b, ways, env), is_eager), False
    assert isinstance(ways, n.Query)
    place, onward = ways.binders

    def by_formula(here: ir.Expr, visit: Visit) -> None:
        in_order(b, b.members(onward.source, env.bind(place.local, here)), visit)

    return by_formula, False


def link_ends(b: Builder, links: t.Kind, field: t.Field) -> dict[int, list[int]]:
    """The places that each link joins."""
    found = {}
    for link in b.codes.domain(links):
        piece = b.codes.piece(link)
        ends: Any = piece.item.printed[field]
        found[link] = sorted(b.codes.encode(end, end.kind, piece.owner) for end in ends)
    return found


def _along_links(
    b: Builder, kind: t.Kind, links: t.Kind, is_usable: Test, is_eager: bool
) -> Stepper:
    """The table has a row for each place, of each link there and where it leads."""
    (field,), stretch = link_fields(links, kind), b.codes.stretches[links]
    rows: dict[int, list[int]] = {place: [] for place in b.codes.domain(kind)}
    for link, ends in link_ends(b, links, field).items():
        b.tables.check_size(len(ends) ** 2)
        for end in ends if link < stretch.names else ():
            rows[end] += [cell for other in ends if other != end for cell in (link, other)]
    width, (low, high) = max(map(len, rows.values())), b.codes.bounds(kind)
    b.tables.check_size(width * len(rows))
    table = b.tables.add(
        (field, "links"),
        lambda: [
            c for r in rows.values() for c in r + [stretch.first, 0] * ((width - len(r)) // 2)
        ],
    )

    def follow(here: ir.Expr, index: ir.Operand) -> ir.Expr:
        at = b.let((here - low) * width + index * 2 + table)
        link = b.let(ir.table(at, (stretch.first, stretch.names - 1)))
        other = b.let(ir.table(at + 1, (0, high)))
        is_open = _both(b, ir.binary("!=", other, 0), lambda: is_usable(link))
        if isinstance(is_open, ir.Binary) and is_open.op == "and" and _cannot_fail(is_open):
            is_open = is_open.right  # where there is no link, the product is 0 anyway
        return b.let(other * b.let(is_open))

    def step(here: ir.Expr, visit: Visit) -> None:
        with b.counting(0, width // 2) as index:
            visit(follow(here, index))

    def all_at_once(here: ir.Expr, visit: Visit) -> None:
        b.unrolled *= (ways := max(1, width // 2))
        for place in [follow(here, index) for index in range(width // 2)]:
            visit(place)
        b.unrolled //= ways

    return all_at_once if is_eager and width // 2 * b.unrolled <= _FEW_LINKS else step


class _Marks:
    """Which places a search has met. Each search has a new stamp, so nothing needs clearing. The
    stamp is kept in the cell of 0, which thereby counts as met."""

    def __init__(self, b: Builder, kind: t.Kind) -> None:
        self.b, size = b, b.codes.bounds(kind)[1] + 1
        self.cells = b.buffer(size, lasting=False)
        last = ir.load(self.cells, (0, _LAST_STAMP), "list")
        with b.when(ir.binary("==", last, _LAST_STAMP)):
            b.do("clear_cells", self.cells, size)
        self.stamp = b.let(last + 1)
        b.store(self.cells, self.stamp, "list")

    def has(self, place: ir.Expr) -> ir.Expr:
        return ir.binary("==", ir.load(self.cells + place, region="list"), self.stamp)

    def mark(self, place: ir.Expr) -> None:
        self.b.store(self.cells + place, self.stamp, "list")

    def meet(self, place: ir.Expr) -> ir.Expr:
        """Marks a place, and gives whether it is new."""
        is_new = self.b.let(ir.negate(self.has(place)))
        self.mark(place)
        return is_new


def neighbours(b: Builder, node: n.BuiltinCall, env: Env) -> Source:
    kind, starts = _kind(node), b.members(node.arguments[0], env)
    step, is_distinct = _stepper(b, kind, node.arguments[1], env, is_eager=False)
    bounds, capacity = b.codes.bounds(kind), len(b.codes.domain(kind))

    def produce(visit: Visit) -> None:
        marks = None if is_distinct and starts.capacity <= 1 else _Marks(b, kind)

        def arrive(place: ir.Expr) -> None:
            with b.when(marks.meet(place) if marks else ir.binary("!=", place, 0)):
                visit(b.changing(place, bounds))

        in_order(b, starts, lambda start: step(start, arrive))

    if isinstance(ways := node.arguments[1], n.Constant) and isinstance(ways.value, tuple):
        capacity = min(capacity, starts.capacity * len(ways.value))
    return Stream(kind, capacity, True, produce)


def _search(
    b: Builder,
    starts: Source,
    step: Stepper,
    visit: Callable[[ir.Expr, ir.Expr], None],
    enters: Test | None = None,
    ends: Test | None = None,
) -> None:
    """Breadth first. Visits each place, with its distance, before it looks beyond it."""
    kind = starts.member
    assert isinstance(kind, t.Kind)
    bounds, most = b.codes.bounds(kind), len(b.codes.domain(kind))
    marks, queue = _Marks(b, kind), b.buffer(most, lasting=False)
    taken, length, level_end, depth = (b.changing(0, (0, most)) for _ in range(4))

    def spread(produce: Callable[[Visit], None]) -> None:
        """Queues the new places with no branch, since on a board of random stones the processor
        would guess most wrong."""
        queueing: ir.Body = []

        def arrive(place: ir.Expr) -> None:
            place, is_new = b.changing(place, place.bounds), marks.meet(place)
            if enters:
                real = b.changing(ir.binary("max", place, bounds[0]), bounds)
                is_new = b.let(_both(b, is_new, lambda: enters(real)))
            b.store(queue + length, place, "list")
            b.assign(length, length + is_new)
            queueing.extend(b.body[-2:])

        produce(arrive)
        # A load may have to wait until it is known where each store before it goes. So in a
        # straight run of code, all the places are tested before any is queued.
        if set(queueing) <= set(b.body):
            b.body.sort(key=set(queueing).__contains__)

    spread(partial(in_order, b, starts))
    b.assign(level_end, length)
    # No bound is given, so that a search which ends early is not charged for the whole map.
    with b.repeating(ir.binary("<", taken, length)):
        is_further = b.let(ir.binary("==", taken, level_end))
        b.assign(depth, depth + is_further)
        b.assign(level_end, ir.select(is_further, length, level_end))
        here = b.let(ir.load(queue + taken, bounds, "list"))
        b.assign(taken, taken + 1)
        visit(here, depth)
        with b.when(ir.negate(ends(here)) if ends else ir.expr(1)):
            spread(partial(step, here))


def region(b: Builder, node: n.BuiltinCall, env: Env, binder: n.Binder | None) -> Source:
    kind, starts = _kind(node), b.members(node.arguments[0], env)
    step, _ = _stepper(b, kind, node.arguments[1], env)

    def reach(place: ir.Expr) -> ir.Expr:
        assert binder and binder.reach
        return b.value(binder.reach, env.bind(binder.local, place))

    def produce(visit: Visit) -> None:
        enters = reach if binder and not binder.until else None
        ends = reach if binder and binder.until else None
        _search(b, starts, step, lambda place, _: visit(place), enters, ends)

    return Stream(kind, len(b.codes.domain(kind)), True, produce)


def distance(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr:
    start, goal, ways = node.arguments
    kind, starts, is_goal = _kind(start), b.members(start, env), membership(b, goal, env)
    step, _ = _stepper(b, kind, ways, env)
    found = b.changing(ir.NONE, (ir.NONE, len(b.codes.domain(kind))))
    with b.block() as leave:

        def visit(place: ir.Expr, depth: ir.Expr) -> None:
            with b.when(is_goal(place)):
                b.assign(found, depth)
                b.emit(leave)

        _search(b, starts, step, visit)
    return found
