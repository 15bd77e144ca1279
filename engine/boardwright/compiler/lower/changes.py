"""Lowers assignments and `log`."""

from __future__ import annotations

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.formulas import fit
from boardwright.compiler.lower.places import address_of, real_player
from boardwright.compiler.lower.sources import (
    contains,
    each,
    fixed,
)
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import variable_of
from boardwright.rules.analysis.taint import naming


def owner_of(b: Builder, root: n.StateValue, env: Env) -> ir.Expr:
    if root.holder is None:
        return ir.expr(0)
    holder = b.let(b.value(root.holder, env))
    return holder if root.holder.type == t.PLAYER else ir.table(holder + b.tables.owner_of_piece())


def viewers_of(b: Builder, variable: t.Variable, owner: ir.Expr) -> ir.Expr:
    """Of private state."""
    own = ir.binary(">>", ir.binary("<<", 1, owner), 1)
    if variable.seen_by == "owner":
        return own
    return ir.binary("&", b.layout.everyone, ir.expr(-1) - own)


def together_fault(b: Builder) -> int:
    message = (
        "inside `together`, a player may change only their own state, and give their own items"
    )
    return b.fault(
        "together",
        message,
        "keep the choice in the player's own state, and act on it afterwards",
    )


def assignment(b: Builder, node: n.Assign, env: Env) -> None:
    root, type = n.root_of(node.target), node.target.type
    assert isinstance(root, n.StateValue)
    variable, address = root.variable, b.let(address_of(b, node.target, env))
    if node in b.simultaneous:
        piece = b.value(root.holder, env) if root.holder and root.holder.type != t.PLAYER else 0
        b.do("guard_change", owner_of(b, root, env), piece, together_fault(b))
    viewers = ir.expr(0)
    if variable.is_private:
        viewers = b.let(viewers_of(b, variable, owner_of(b, root, env)))
    note, row = b.note(variable), b.layout.rows[variable]
    if not variable.is_hidden:
        note_marks(b, node, env)
    if isinstance(type, t.Collection):
        change_set(b, node, address, env)
        b.narrate("set_changed", note, address)
    else:
        value = new_value(b, node, address, env)
        b.narrate("changing", note, address, value)
        b.store(address, value, "state")
    if (
        row.to_earlier
        and node.op == "="
        and not (root.holder and b.secrecy.holds_placed(root.holder))
    ):
        b.emit(ir.Copy(address + row.to_earlier, address, ir.expr(b.codes.size(type))))
    if variable.is_hidden:
        if any(map(b.secrecy.is_secret, naming(node.target))):
            forget_which_changed(b, node, env)
        with b.counting(0, b.codes.size(type)) as offset:
            b.store(address + offset + row.to_mask, viewers)


def note_marks(b: Builder, node: n.Assign, env: Env) -> None:
    """Open state that is put on a face-down piece, or that refers to one, marks its place."""
    root = n.root_of(node.target)
    assert isinstance(root, n.StateValue)

    def mark(pieces: n.Expression, function: str) -> None:
        def visit(piece: ir.Expr) -> None:
            is_real = ir.binary(
                "and", ir.binary(">", piece, 0), ir.binary("<", piece, b.codes.movable)
            )
            with b.when(is_real):
                if b.secrecy.is_by_choice(pieces):
                    b.do("mark_by_choice", piece)
                b.do(function, piece)

        if t.is_collection(pieces.type):
            each(b, fixed(b, b.members(pieces, env), lasting=False), visit)
        else:
            visit(b.let(b.value(pieces, env)))

    if root.holder and b.secrecy.holds_placed(root.holder):
        mark(root.holder, "change_unseen")
    if b.secrecy.holds_placed(node.value):
        mark(node.value, "anchor")


def forget_which_changed(b: Builder, node: n.Assign, env: Env) -> None:
    """Those who do not know which entry has changed can rely on none that they were shown."""
    with b.watching(True) as knowers:
        b.let(address_of(b, node.target, env))
    variable = variable_of(node.target)
    row, size = b.layout.rows[variable], b.codes.size(variable.type)
    with b.counting(0, row.extent) as offset:
        holder = ir.binary("//", offset, size) + b.layout.holders(variable).start
        owner = (
            holder if variable.holder == t.PLAYER else ir.table(holder + b.tables.owner_of_piece())
        )
        own = viewers_of(b, variable, owner) if variable.is_private else 0
        mask = b.let(offset + row.start + row.to_mask)
        b.store(mask, ir.binary("&", ir.load(mask), ir.binary("|", knowers, own)))


def new_value(b: Builder, node: n.Assign, address: ir.Expr, env: Env) -> ir.Expr:
    root, type, value = n.root_of(node.target), node.target.type, b.value(node.value, env)
    assert isinstance(root, n.StateValue)
    if node.op != "=":
        value = ir.binary(node.op[0], ir.load(address, b.codes.bounds(type), "state"), value)
    if root.variable is b.rules.symbols.start_player:
        value = real_player(b, value, node.span)
    elif isinstance(t.required(type), t.Int):
        value = fit(b, value, type, node, f"`{root.variable.name}`")
    return b.let(value)


def change_set(b: Builder, node: n.Assign, address: ir.Expr, env: Env) -> None:
    member = t.member_of(node.target.type)
    source, domain = (
        fixed(b, b.members(node.value, env), lasting=False),
        b.codes.domain(member),
    )
    if node.op == "=" or (node.op == "-=" and b.codes.has_names(member)):
        with b.counting(domain.start, domain.stop) as code:
            with b.when(ir.expr(1) if node.op == "=" else contains(b, source, code)):
                b.store(address + code - domain.start, 0, "state")
    each(b, source, lambda code: b.store(address + code - domain.start, node.op != "-=", "state"))


def log(b: Builder, node: n.Log, env: Env) -> None:
    note = b.note(node)
    for index, part in enumerate(node.parts):
        if isinstance(part, n.Expression):
            # A lone piece is shown to whoever has seen it by the end of the block.
            with b.watching(b.secrecy.is_secret(part) and not is_lone_piece(b, part)) as knowers:
                if t.is_collection(part.type):
                    each(
                        b,
                        b.members(part, env),
                        lambda member: b.narrate("log_value", member),
                    )
                else:
                    b.narrate("log_value", b.let(b.value(part, env)))
            b.narrate("log_part", note, index, knowers)
    b.narrate("log", note)


def is_lone_piece(b: Builder, node: n.Expression) -> bool:
    return (
        isinstance(node, n.LocalValue)
        and t.required(node.type) in b.secrecy.hidden_kinds
        and node.local not in b.secrecy.by_value
    )
