"""Lowers `after`, `repetitions`, `longest_trail` and `shortfall`."""

from __future__ import annotations

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import bind, passing
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import checked
from boardwright.compiler.lower.formulas import mind_hidden_listeners
from boardwright.compiler.lower.maps import link_ends, membership
from boardwright.compiler.lower.sources import copied, each
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.geometry import link_fields
from boardwright.rules.analysis.call_graph import reached_by

_WORD_BITS = 62
_MOST_WORDS = 16
_TRAIL_ROW = 6  # cells, as in the kernel's `searches`


def after(b: Builder, node: n.After, env: Env) -> ir.Expr:
    """Puts aside the cells that the effect can change, and puts them back."""
    runs = _changed_by(b, node.attempt)
    room = b.buffer(sum(length for _, length in runs), lasting=False)
    kept, taken = [], 0
    for start, length in runs:
        kept.append((ir.expr(start), room + taken, ir.expr(length)))
        taken += length
    for original, copy, count in kept:
        b.emit(ir.Copy(copy, original, count))
    # Nothing that is only tried is counted by the lab, limited by `together`, or a chance step.
    modes = [cells.COUNTING, *[cells.TOGETHER_SEAT] * b.layout.has_together]
    modes += [cells.SCRIPT] * bool(b.layout.shuffled)
    were = {mode: b.changing(ir.load(mode)) for mode in modes}
    for mode in modes:
        b.store(mode, 0)
    events = (x.event for x in reached_by(node) if isinstance(x, n.Emit))
    mind_hidden_listeners(b, [each.item for event in events for each in event.reactions], None)
    b.narrate("trying")
    b.statement(node.attempt, env, None)
    b.narrate("tried")  # the question changes nothing, and `explain` follows it
    found = b.value(node.value, env)
    value = b.changing(found, found.bounds)
    for mode, was in were.items():
        b.store(mode, was)
    if b.secrecy.is_secret(node):
        _mind_what_was_shown(b, room - b.layout.world)
    for original, copy, count in kept:
        b.emit(ir.Copy(original, copy, count))
    return value


def _changed_by(b: Builder, attempt: n.Statement) -> list[tuple[int, int]]:
    """The start and length of each run of cells."""
    layout, nodes = b.layout, reached_by(attempt)
    has_secrets = any(variable.is_hidden for variable in layout.rows)
    if has_secrets or any(isinstance(node, n.Command) for node in nodes):
        return [(layout.world, layout.world_size)]
    roots = [n.root_of(node.target) for node in nodes if isinstance(node, n.Assign)]
    rows = {layout.rows[root.variable] for root in roots if isinstance(root, n.StateValue)}
    runs: list[tuple[int, int]] = []
    for row in sorted(rows, key=lambda row: row.start):
        start = runs.pop()[0] if runs and sum(runs[-1]) == row.start else row.start
        runs.append((start, row.start + row.extent - start))
    return runs


def _mind_what_was_shown(b: Builder, to_copy: ir.Expr) -> None:
    """What the effect would turn up is still a secret now."""
    layout = b.layout
    masks = [(row.start + row.to_mask, row.to_mask) for row in layout.rows.values() if row.to_mask]
    for start, length in (layout.seen, b.codes.movable), *masks:
        with b.counting(start, start + length) as cell:
            before, now = b.let(ir.load(to_copy + cell)), b.let(ir.load(cell))
            with b.when(ir.binary("!=", ir.binary("&", now, before), now)):
                b.restrict_knowers(before)


def repetitions(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr:
    history, turns = b.layout.histories[node]
    key = _key_of(b, node, env.anyone)
    return b.let(ir.call("count_positions", history, turns, key, bounds=(0, turns)))


def note_positions(b: Builder, me: ir.Expr) -> None:
    """As a turn begins."""
    for node, (history, turns) in b.layout.histories.items():
        b.do("note_position", history, turns, _key_of(b, node, me))


def _key_of(b: Builder, node: n.BuiltinCall, me: ir.Expr) -> ir.Expr:
    """A hash of the position. Values are packed into words first."""

    def build() -> None:
        env = Env(b.parameter(b.codes.bounds(t.PLAYER)))
        key = b.changing(0, (0, ir.ANY[1]))
        for part in node.arguments[1:]:
            _mix_in(b, key, part, env)
        b.emit(ir.Return(key))

    name = b.define((node, "position"), build, "a position", node.span)
    return ir.call(name, me, bounds=(0, ir.ANY[1]))


def _mix_in(b: Builder, key: ir.Var, part: n.Expression, env: Env) -> None:
    type = t.member_of(part.type)
    low, high = b.codes.bounds(type)
    bits, word = max(1, (high - low).bit_length()), b.changing(1, (0, 2**_WORD_BITS))

    def code_of(value: ir.Expr) -> ir.Expr:
        if isinstance(kind := t.required(type), t.Kind) and b.codes.has_copies(kind):
            alike = b.tables.first_copy() if kind.per_player else b.tables.name_of_piece()
            value = ir.table(value + alike, (low, high))
        return value - low

    def flush() -> None:
        b.assign(key, ir.binary("hash", key, word))
        b.assign(word, 1)

    def add(value: ir.Expr) -> None:
        b.assign(word, ir.binary("|", ir.binary("<<", word, bits), code_of(value)))
        with b.when(ir.binary(">=", word, 1 << _WORD_BITS - bits)):
            flush()

    if cells := _whole_kind(b, part):
        # The length is known, so no value need test for room, and no word needs its leading bit.
        assert isinstance(part, n.Query)
        for start in cells[:: _WORD_BITS // bits]:
            b.assign(word, 0)
            with b.counting(start, min(cells.stop, start + _WORD_BITS // bits)) as cell:
                value = b.let(b.value(part.value, env.bind(part.binders[0].local, cell)))
                b.assign(word, word * (1 << bits) + code_of(value))
            flush()
        return
    if t.is_collection(part.type):
        each(b, b.members(part, env), add)
    else:
        add(b.let(b.value(part, env)))
    flush()


def _whole_kind(b: Builder, part: n.Expression) -> range | None:
    """The pieces, if this is a small value for each of a kind's, as a board mostly is."""
    match part:
        case n.Query(binders=[n.Binder(source=n.Pieces(kind=kind, owner=None), condition=None)]):
            stretch, (low, high) = b.codes.stretches[kind], b.codes.bounds(part.value.type)
            if stretch.count * (high - low).bit_length() <= _MOST_WORDS * _WORD_BITS:
                return range(stretch.first, stretch.names)
    return None


def longest_trail(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr:
    lengths, stops = node.arguments
    assert isinstance(lengths, n.Query)
    (binder,), is_stop = lengths.binders, membership(b, stops, env)
    kind, links = binder.local.type, passing(b, binder, env)
    assert isinstance(kind, t.Kind)
    (field,) = link_fields(kind)
    places, first = b.codes.bounds(t.core(field.type)), b.codes.bounds(kind)[0]
    table = b.tables.add(
        (field, "ends"),
        lambda: [end for ends in link_ends(b, kind, field).values() for end in ends],
    )
    most = 2 * min(links.capacity, len(b.codes.domain(kind)))
    rows, count = b.buffer(_TRAIL_ROW * most, lasting=False), b.changing(0, (0, most))

    def add(link: ir.Expr) -> None:
        length = b.let(b.value(lengths.value, env.bind(binder.local, link)))
        with b.counting(0, 2) as side:
            at = b.let((link - first) * 2 + table)
            end = b.let(ir.table(at + 1 - side, places))
            onward = ir.select(is_stop(end), 0, end)
            b.do("add_direction", rows + count * _TRAIL_ROW, ir.table(at + side), onward, length)
            b.assign(count, count + 1)

    each(b, links if links.distinct else copied(b, links, distinct=True), add)
    message = f"the search for this trail runs past the limit of {b.step_limit:,} steps"
    fault = b.fault("endless-loop", message, "give it fewer links", node.span)
    found = ir.call("search_trails", rows, count, b.step_limit, fault, bounds=(0, ir.ANY[1]))
    return b.let(checked(b, b.let(found)))


def shortfall(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr:
    cost, sources = node.arguments
    assert isinstance(cost, n.Query) and isinstance(sources, n.Query)
    good = cost.binders[0].local
    goods = len(b.codes.domain(good.type))
    needs, lacking = b.buffer(2 * goods, lasting=False), b.changing(0, (0, t.INT_MAX))
    b.do("clear_cells", needs, goods)

    def need(inner: Env) -> None:
        amount = b.let(ir.binary("max", b.value(cost.value, inner), 0))
        b.assign(lacking, checked(b, lacking + amount))
        cell = b.let(needs + inner.values[good] - 1)
        b.store(cell, ir.binary("min", ir.load(cell) + amount, t.INT_MAX))

    bind(b, cost.binders, env, need)
    room, used = b.buffer(2 * limits.LIST_LENGTH + 2, lasting=False), b.changing(0)
    with b.block() as leave:

        def offer(inner: Env) -> None:
            with b.when(ir.binary("==", lacking, 0)):
                b.emit(leave)
            choices = b.changing(0)
            each(
                b,
                b.members(sources.value, inner),
                lambda word: b.assign(
                    choices, ir.binary("|", choices, ir.binary("<<", 1, word - 1))
                ),
            )
            helps = b.let(ir.call("use_source", needs, goods, room, used, choices, bounds=(0, 1)))
            b.assign(lacking, lacking - helps)
            b.assign(used, used + helps)
            message = f"this cost is over the limit of {limits.LIST_LENGTH:,} goods"
            is_over = ir.binary(">", used, limits.LIST_LENGTH)
            b.fail_if(is_over, "limit", message, "take plain stocks off the cost first")

        bind(b, sources.binders, env, offer)
    return lacking
