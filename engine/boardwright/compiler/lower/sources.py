"""What can be done with a collection in any of its forms."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.forms import Flags, Listed, Pile, Run, Source, Stored, Stream, Visit
from boardwright.language import types as t

_UNROLLED_COPIES = 32
_LISTING = ("add_entry", "add_new_entry", "add_piece", "begin_attempt")


def list_of(b: Builder, member: t.Type, members: list[ir.Expr]) -> Source:
    codes = [ir.known(value) for value in members]
    first = codes[0] if codes else None
    if first is not None and len(codes) > 2 and codes == list(range(first, first + len(codes))):
        return run_of(b, member, members[0], members[-1] + 1)
    distinct = len(members) < 2 or (None not in codes and len(set(codes)) == len(codes))
    return Listed(member, len(members), distinct, members)


def run_of(b: Builder, member: t.Type, start: ir.Expr, stop: ir.Expr) -> Run:
    return Run(member, max(0, stop.high - start.low), True, b.let(start), b.let(stop))


def load(b: Builder, source: Stored, offset: ir.Operand, bounds: tuple[int, int]) -> ir.Expr:
    return ir.Load(*bounds, source.memory, source.address + offset, "list")


def each(b: Builder, source: Source, visit: Visit) -> None:
    bounds = b.codes.bounds(source.member)
    match source:
        case Listed() if can_unroll(b, source):
            b.unrolled *= (copies := max(1, source.capacity))
            for member in source.members:
                visit(member)
            b.unrolled //= copies
        case Listed():
            each(b, stored(b, source), visit)
        case Run() if source.is_full and ir.known(source.start) is None:
            with b.counting(0, source.capacity) as index:
                visit(b.changing(source.start + index, bounds))
        case Run():
            with b.counting(source.start, source.stop) as member:
                visit(member)
        case Stored():
            with b.counting(1, size(b, source) + 1) as index:
                visit(b.let(load(b, source, index, bounds)))
        case Flags():
            with b.counting(bounds[0], bounds[1] + 1) as member:
                with b.when(ir.load(source.address + member - bounds[0], (0, 1), "state")):
                    visit(member)
        case Pile():
            _walk(b, source, visit)
        case Stream():
            source.produce(visit)
        case _:
            assert_never(source)


def _walk(b: Builder, pile: Pile, visit: Visit) -> None:
    layout, bounds = b.layout, b.codes.bounds(pile.member)
    b.emit(looking := ir.Block([]))
    if is_drawn := pile.shuffled and b.ordered:
        b.do("determine_all", pile.zone)
    piece = b.changing(ir.load(pile.zone + layout.bottom, region="links"), (0, bounds[1]))
    with b.repeating(ir.binary("!=", piece, 0), pile.capacity):
        visit(b.changing(piece, bounds))
        # A walk that passes every piece and changes none finds on its way who knows them all.
        # An explanation needs that before the first piece.
        is_one_walk = pile.hidden and not (is_drawn or b.is_tracing) and _only_looks(b.body)
        if is_one_walk:
            seen = ir.load(piece + layout.seen, region="links")
            viewers = ir.table(pile.zone + b.tables.viewers_of_zone())
            b.restrict_knowers(ir.binary("|", seen, viewers))
        b.assign(piece, ir.load(piece + layout.above, region="links"))
    if not is_one_walk:
        with b.into(looking.body):
            look_into(b, pile)


def _only_looks(body: ir.Body) -> bool:
    """Whether a loop's body can neither move or show a piece, nor leave the loop."""
    inside = ir.statements(body)
    return all(
        isinstance(each, ir.Assign | ir.Store | ir.If | ir.Block | ir.Loop)
        or (isinstance(each, ir.Break) and each.block in inside)
        or (isinstance(each, ir.Do) and ir.called(each)[0][0] in _LISTING)
        for each in inside
    )


def can_unroll(b: Builder, source: Listed) -> bool:
    """Steps are always worth it: a constant step has a table of neighbours."""
    most = 8 if source.member == t.STEP else 2
    return source.capacity <= 1 or (
        source.capacity <= most and b.unrolled * source.capacity <= _UNROLLED_COPIES
    )


def look_into(b: Builder, source: Pile) -> None:
    if source.hidden:
        with b.when(ir.binary("!=", size(b, source), 0)):
            b.restrict_knowers(ir.call("knowers_of", source.zone))


def size(b: Builder, source: Source) -> ir.Expr:
    bounds = (0, min(source.capacity, t.INT_MAX))
    match source:
        case Listed():
            return ir.expr(len(source.members))
        case Run():
            return b.within(
                ir.binary("max", source.stop - source.start, 0), t.INT_MIN, t.INT_MAX, b.span
            )
        case Stored():
            return load(b, source, 0, bounds)
        case Pile():
            return ir.load(source.zone + b.layout.length, bounds, "links")
        case Flags() | Stream():
            count = b.changing(0, bounds)
            each(b, source, lambda _: b.assign(count, count + 1))
            return count
        case _:
            assert_never(source)


def exists(b: Builder, source: Source, test: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    found = b.changing(0, (0, 1))
    with b.block() as leave:

        def visit(member: ir.Expr) -> None:
            with b.when(test(member)):
                b.assign(found, 1)
                b.emit(leave)

        each(b, source, visit)
    return found


def is_filled(b: Builder, source: Source) -> ir.Expr:
    if isinstance(source, Stream | Flags):
        return exists(b, source, lambda _: ir.expr(1))
    if isinstance(source, Run):
        return ir.binary("<", source.start, source.stop)
    return ir.binary("!=", size(b, source), 0)


def equal(b: Builder, left: ir.Expr, right: ir.Expr, type: t.Type) -> ir.Expr:
    """A piece equals itself and its item's bare name."""
    if not b.codes.has_names(t.required(type)):
        return ir.binary("==", left, right)
    left, right, names = b.let(left), b.let(right), b.tables.name_of_piece()
    named = ir.binary(
        "or", *(ir.binary("==", ir.table(x + names), y) for x, y in ((left, right), (right, left)))
    )
    return ir.binary("or", ir.binary("==", left, right), named)


def contains(b: Builder, source: Source, value: ir.Expr) -> ir.Expr:
    value, low = b.let(value), b.codes.bounds(t.required(source.member))[0]
    is_real = ir.binary(">=", value, low)
    if not b.codes.has_names(t.required(source.member)):
        match source:
            case Run():
                return ir.binary(
                    "and",
                    ir.binary(">=", value, source.start),
                    ir.binary("<", value, source.stop),
                )
            case Flags():
                return ir.binary(
                    "and", is_real, ir.load(source.address + value - low, (0, 1), "state")
                )
            case Pile():
                look_into(b, source)
                return ir.binary("==", ir.load(value + b.layout.zone, region="links"), source.zone)
            case Listed() if source.capacity <= 8:
                found = ir.expr(0)
                for member in source.members:
                    found = ir.binary("or", found, ir.binary("==", value, member))
                return found
            case Listed() | Stored() | Stream():
                pass
            case _:
                assert_never(source)
    return exists(b, source, lambda member: equal(b, member, value, source.member))


def list_limit(b: Builder, member: t.Type) -> int:
    plain = t.required(member)
    return max(limits.LIST_LENGTH, len(b.codes.domain(plain)) * isinstance(plain, t.Kind | t.Enum))


def new_list(
    b: Builder, member: t.Type, capacity: int, lasting: bool, secret: bool = False
) -> Stored:
    capacity = min(capacity, list_limit(b, member))
    address = b.buffer(capacity, lasting, secret and t.required(member) in b.secrecy.hidden_kinds)
    b.store(address, 0, "list")
    return Stored(member, capacity, True, "M", address, lasting)


def append(b: Builder, target: Stored, member: ir.Expr, may_overflow: bool) -> None:
    def fault() -> int:
        message = f"this collection is over the limit of {target.capacity:,} members"
        return b.fault("limit", message, "narrow it with `where`")

    length = size(b, target) + 1
    length = b.let(b.check(length, 0, target.capacity, fault) if may_overflow else length)
    b.store(target.address + length, member, "list")
    b.store(target.address, length, "list")


def copied(
    b: Builder, source: Source, lasting: bool = False, secret: bool = False, distinct: bool = False
) -> Stored:
    """A new list of the members in order; with `distinct`, of each member once."""
    capacity = (
        min(source.capacity, len(b.codes.domain(source.member))) if distinct else source.capacity
    )
    target = new_list(b, source.member, capacity, lasting, secret)
    target.distinct = source.distinct or distinct

    def visit(member: ir.Expr) -> None:
        is_new = ir.expr(1)
        if distinct and not source.distinct:
            is_new = ir.negate(exists(b, target, lambda other: ir.binary("==", other, member)))
        with b.when(is_new):
            append(b, target, member, target.capacity < capacity)

    if isinstance(source, Listed):
        for member in source.members:
            visit(member)
    else:
        in_order(b, source, visit)
    return target


def in_order(b: Builder, source: Source, visit: Visit) -> None:
    outer, b.ordered = b.ordered, True
    each(b, source, visit)
    b.ordered = outer


def stored(b: Builder, source: Source, lasting: bool = False, secret: bool = False) -> Stored:
    if isinstance(source, Stored) and (source.lasting or not lasting):
        return source
    if isinstance(source, Listed) and all(isinstance(value, ir.Const) for value in source.members):
        codes = tuple(value.low for value in source.members)
        address = ir.expr(b.tables.add(codes, lambda: [len(codes), *codes]))
        return Stored(source.member, len(codes), source.distinct, "T", address, True)
    return copied(b, source, lasting, secret)


def fixed(b: Builder, source: Source, lasting: bool, secret: bool = False) -> Source:
    """The members as they are now, whatever changes later."""
    if isinstance(source, Run) or (isinstance(source, Listed) and not secret):
        return source
    return stored(b, source, lasting, secret)
