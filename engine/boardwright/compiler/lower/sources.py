"""The forms that a collection takes while it is lowered, and what can be done with any of them.
Most collections are never stored: their members flow straight into the code that uses them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.language import types as t

Visit = Callable[[ir.Expr], None]
_UNROLLED_COPIES = 32


@dataclass
class Source:
    """`capacity` is the most members it can have. If `distinct`, none comes twice."""

    member: t.Type
    capacity: int
    distinct: bool


@dataclass
class Listed(Source):
    """Members that are constants or variables."""

    members: list[ir.Expr]


@dataclass
class Run(Source):
    """Consecutive numbers. One that `is_full` always has `capacity` of them."""

    start: ir.Expr
    stop: ir.Expr
    is_full: bool = False


@dataclass
class Stored(Source):
    """A length and then the members. A `lasting` one stays as it is through a pause."""

    memory: ir.Memory
    address: ir.Expr
    lasting: bool


@dataclass
class Flags(Source):
    """A set in the state: a cell for each possible member."""

    address: ir.Expr


@dataclass
class Pile(Source):
    """A zone. Reading a `hidden` one is a secret. A `shuffled` one has no order until asked."""

    zone: ir.Expr
    hidden: bool
    shuffled: bool


@dataclass
class Stream(Source):
    produce: Callable[[Visit], None]


class Sources(Builder):
    unrolled = 1
    ordered = False  # whether the order of the members being produced matters

    def listed(self, member: t.Type, members: list[ir.Expr]) -> Source:
        codes = [ir.known(value) for value in members]
        first = codes[0] if codes else None
        if first is not None and len(codes) > 2 and codes == list(range(first, first + len(codes))):
            return self.run(member, members[0], members[-1] + 1)
        distinct = len(members) < 2 or (None not in codes and len(set(codes)) == len(codes))
        return Listed(member, len(members), distinct, members)

    def run(self, member: t.Type, start: ir.Expr, stop: ir.Expr) -> Run:
        return Run(member, max(0, stop.high - start.low), True, self.let(start), self.let(stop))

    def load(self, source: Stored, offset: ir.Operand, bounds: tuple[int, int]) -> ir.Expr:
        return ir.Load(*bounds, source.memory, source.address + offset, "list")

    def each(self, source: Source, visit: Visit) -> None:
        bounds = self.codes.bounds(source.member)
        match source:
            case Listed() if self.can_unroll(source):
                self.unrolled *= (copies := max(1, source.capacity))
                for member in source.members:
                    visit(member)
                self.unrolled //= copies
            case Listed():
                self.each(self.stored(source), visit)
            case Run() if source.is_full and ir.known(source.start) is None:
                with self.counting(0, source.capacity) as index:
                    visit(self.changing(source.start + index, bounds))
            case Run():
                with self.counting(source.start, source.stop) as member:
                    visit(member)
            case Stored():
                with self.counting(1, self.size(source) + 1) as index:
                    visit(self.let(self.load(source, index, bounds)))
            case Flags():
                with self.counting(bounds[0], bounds[1] + 1) as member:
                    with self.when(ir.load(source.address + member - bounds[0], (0, 1), "state")):
                        visit(member)
            case Pile():
                self.look_into(source)
                if source.shuffled and self.ordered:
                    self.do("determine_all", source.zone)
                piece = self.changing(
                    ir.load(source.zone + self.layout.bottom, region="links"), (0, bounds[1])
                )
                with self.repeating(ir.binary("!=", piece, 0), source.capacity):
                    visit(self.changing(piece, bounds))
                    self.assign(piece, ir.load(piece + self.layout.above, region="links"))
            case Stream():
                source.produce(visit)

    def can_unroll(self, source: Listed) -> bool:
        """Steps are always worth it: a constant step has a table of neighbours."""
        most = 8 if source.member == t.STEP else 2
        return source.capacity <= 1 or (
            source.capacity <= most and self.unrolled * source.capacity <= _UNROLLED_COPIES
        )

    def look_into(self, source: Pile) -> None:
        if source.hidden:
            with self.when(ir.binary("!=", self.size(source), 0)):
                self.restrict_knowers(ir.call("knowers_of", source.zone))

    def size(self, source: Source) -> ir.Expr:
        bounds = (0, min(source.capacity, t.INT_MAX))
        match source:
            case Listed():
                return ir.expr(len(source.members))
            case Run():
                return self.within(
                    ir.binary("max", source.stop - source.start, 0), t.INT_MIN, t.INT_MAX, self.span
                )
            case Stored():
                return self.load(source, 0, bounds)
            case Pile():
                return ir.load(source.zone + self.layout.length, bounds, "links")
        count = self.changing(0, bounds)
        self.each(source, lambda _: self.assign(count, count + 1))
        return count

    def exists(self, source: Source, test: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
        found = self.changing(0, (0, 1))
        with self.block() as leave:

            def visit(member: ir.Expr) -> None:
                with self.when(test(member)):
                    self.assign(found, 1)
                    self.emit(leave)

            self.each(source, visit)
        return found

    def is_filled(self, source: Source) -> ir.Expr:
        if isinstance(source, Stream | Flags):
            return self.exists(source, lambda _: ir.expr(1))
        if isinstance(source, Run):
            return ir.binary("<", source.start, source.stop)
        return ir.binary("!=", self.size(source), 0)

    def equal(self, a: ir.Expr, b: ir.Expr, type: t.Type) -> ir.Expr:
        """A piece equals itself and its item's bare name."""
        if not self.codes.has_names(t.required(type)):
            return ir.binary("==", a, b)
        a, b, names = self.let(a), self.let(b), self.tables.name_of_piece()
        named = ir.binary(
            "or", *(ir.binary("==", ir.table(x + names), y) for x, y in ((a, b), (b, a)))
        )
        return ir.binary("or", ir.binary("==", a, b), named)

    def contains(self, source: Source, value: ir.Expr) -> ir.Expr:
        value, low = self.let(value), self.codes.bounds(t.required(source.member))[0]
        is_real = ir.binary(">=", value, low)
        if not self.codes.has_names(t.required(source.member)):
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
                    self.look_into(source)
                    return ir.binary(
                        "==", ir.load(value + self.layout.zone, region="links"), source.zone
                    )
                case Listed() if source.capacity <= 8:
                    found = ir.expr(0)
                    for member in source.members:
                        found = ir.binary("or", found, ir.binary("==", value, member))
                    return found
        return self.exists(source, lambda member: self.equal(member, value, source.member))

    def list_limit(self, member: t.Type) -> int:
        plain = t.required(member)
        return max(
            limits.LIST_LENGTH, len(self.codes.domain(plain)) * isinstance(plain, t.Kind | t.Enum)
        )

    def new_list(
        self, member: t.Type, capacity: int, lasting: bool, secret: bool = False
    ) -> Stored:
        capacity = min(capacity, self.list_limit(member))
        address = self.buffer(
            capacity, lasting, secret and t.required(member) in self.secrecy.hidden_kinds
        )
        self.store(address, 0, "list")
        return Stored(member, capacity, True, "M", address, lasting)

    def append(self, target: Stored, member: ir.Expr, may_overflow: bool) -> None:
        def fault() -> int:
            message = f"this collection is over the limit of {target.capacity:,} members"
            return self.fault("limit", message, "narrow it with `where`")

        length = self.size(target) + 1
        length = self.let(ir.check(length, 0, target.capacity, fault) if may_overflow else length)
        self.store(target.address + length, member, "list")
        self.store(target.address, length, "list")

    def copied(
        self, source: Source, lasting: bool = False, secret: bool = False, distinct: bool = False
    ) -> Stored:
        """A new list of the members in order; with `distinct`, of each member once."""
        capacity = (
            min(source.capacity, len(self.codes.domain(source.member)))
            if distinct
            else source.capacity
        )
        target = self.new_list(source.member, capacity, lasting, secret)
        target.distinct = source.distinct or distinct

        def visit(member: ir.Expr) -> None:
            is_new = ir.expr(1)
            if distinct and not source.distinct:
                is_new = ir.negate(
                    self.exists(target, lambda other: ir.binary("==", other, member))
                )
            with self.when(is_new):
                self.append(target, member, target.capacity < capacity)

        if isinstance(source, Listed):
            for member in source.members:
                visit(member)
        else:
            self.in_order(source, visit)
        return target

    def in_order(self, source: Source, visit: Visit) -> None:
        outer, self.ordered = self.ordered, True
        self.each(source, visit)
        self.ordered = outer

    def stored(self, source: Source, lasting: bool = False, secret: bool = False) -> Stored:
        if isinstance(source, Stored) and (source.lasting or not lasting):
            return source
        if isinstance(source, Listed) and all(
            isinstance(value, ir.Const) for value in source.members
        ):
            codes = tuple(value.low for value in source.members)
            address = ir.expr(self.tables.add(codes, lambda: [len(codes), *codes]))
            return Stored(source.member, len(codes), source.distinct, "T", address, True)
        return self.copied(source, lasting, secret)

    def fixed(self, source: Source, lasting: bool, secret: bool = False) -> Source:
        """The members as they are now, whatever changes later."""
        if isinstance(source, Run) or (isinstance(source, Listed) and not secret):
            return source
        return self.stored(source, lasting, secret)
