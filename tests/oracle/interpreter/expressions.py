"""Works out expressions. `env` has the value of each local, and of `ME`."""

import operator

from boardwright.language import tree as n
from boardwright.language import types as t
from oracle.interpreter import maps, questions
from oracle.interpreter.builtins import BUILT_INS, lines_from, number
from oracle.interpreter.world import Piece, Place, RuleError, contains, equal, item_of, key_of

ME = "me"
# These built-ins work out their arguments themselves.
ON_NODES = maps.BUILT_INS | questions.BUILT_INS


def evaluate(play, node, env):
    return EXPRESSIONS[type(node)](play, node, env)


def evaluate_all(play, nodes, env):
    return [evaluate(play, node, env) for node in nodes]


def holds(play, condition, env):
    return condition is None or evaluate(play, condition, env)


def within_range(value, type, span):
    type = t.required(type)
    if isinstance(type, t.Int) and value is not None and not type.low <= value <= type.high:
        raise RuleError("out-of-range", span)
    return value


def passed(play, node, type, env):
    """An argument. A set keeps the order that it is given in."""
    value = within_range(evaluate(play, node, env), type, node.span)
    return tuple(dict.fromkeys(value)) if isinstance(type, t.Collection) else value


def arguments(play, nodes, parameters, env):
    return [
        passed(play, node, each.type, env) for node, each in zip(nodes, parameters, strict=True)
    ]


def entering(code, values, this=None, me=None):
    """What an effect or a formula can see."""
    return dict(zip(code.parameters, values, strict=True)) | {code.this: this, ME: me}


def one_piece(value, span):
    if isinstance(value, t.Item):
        raise RuleError("which-copy", span)
    return value


# State and fields


def place_of(play, node, env):
    """The variable or zone that an expression stands for."""
    match node:
        case n.StateValue():
            holder = node.holder and one_piece(evaluate(play, node.holder, env), node.span)
            return Place(node.variable, holder)
        case n.Lookup():
            whole = place_of(play, node.per, env)
            return whole._replace(keys=(*whole.keys, key_of(evaluate(play, node.key, env))))
        case n.Conditional():
            return place_of(play, branch_of(play, node, env), env)
        case n.FormulaCall():
            values = arguments(play, node.arguments, node.formula.parameters, env)
            return place_of(play, node.formula.value, entering(node.formula, values))
    raise NotImplementedError(node)


def state_value(play, node, env):
    if isinstance(node.type, t.Per):  # only ever summed
        whole = place_of(play, node, env)
        keys = play.world.keys(node.type.key)
        return [play.world.values[whole._replace(keys=(*whole.keys, key))] for key in keys]
    place = place_of(play, node, env)
    if isinstance(node.type, t.Zone):
        play.host.looked_into(place)
    return play.world.values[place]


def printed_on(play, node, env):
    """An item, and what the file gives for one of its fields, or an entry of that."""
    if isinstance(node, n.Printed):
        this = evaluate(play, node.item, env)
        return this, item_of(this).printed[node.field]
    this, entries = printed_on(play, node.per, env)
    return this, (entries or {}).get(item_of(evaluate(play, node.key, env)))


def printed_value(play, node, env):
    this, value = printed_on(play, node, env)
    return as_written(play.world, value, node.type, this.owner if isinstance(this, Piece) else None)


def as_written(world, value, type, owner=None):
    if isinstance(type, t.Per):  # only ever summed
        keys = [key[0] if isinstance(key, tuple) else key for key in world.keys(type.key)]
        return [world.written((value or {}).get(key), type.value) for key in keys]
    value = world.written(value, type, owner)
    return world.as_set(value) if isinstance(type, t.Collection) else value


def lookup(play, node, env):
    is_printed = isinstance(n.root_of(node), n.Printed)
    return (printed_value if is_printed else state_value)(play, node, env)


def nth(play, node, env):
    members, index = evaluate(play, node.collection, env), evaluate(play, node.index, env)
    if not 0 <= index < len(members):
        raise RuleError("bad-index", node.span)
    return members[index]


def pieces(play, node, env):
    owner = node.owner and evaluate(play, node.owner, env)
    return tuple(p for p in play.world.pieces[node.kind] if owner in (None, p.owner))


def grid_item(play, node, env):
    owner = node.owner and evaluate(play, node.owner, env)
    axes = node.kind.axes
    at = arguments(play, node.coordinates, [axis.field for axis in axes], env)
    for item in node.kind.items.values():
        if item.cell and all(
            axis.values[index] == item_of(wanted)
            for axis, index, wanted in zip(axes, item.cell, at, strict=True)
        ):
            return play.world.named(item, owner)
    raise RuleError("bad-index", node.span)


# Formulas


def formula_call(play, node, env):
    formula = node.formula
    values = arguments(play, node.arguments, formula.parameters, env)
    result = evaluate(play, formula.value, entering(formula, values))
    for piece, modifier in modifiers(play.world, formula, values):
        result = evaluate(play, modifier.value, entering(modifier, [*values, result], piece))
    return result


def modifiers(world, formula, values):
    every = [(piece, code) for item, code in formula.modifiers for piece in world.copies[item]]
    for parameter, value in zip(formula.parameters, values, strict=True):
        if parameter.type == t.PLAYER:
            return [(piece, code) for piece, code in every if world.is_active(piece, value)]
    return [
        (piece, code)
        for owner in (*world.turn_order(), *world.seats[len(world.players) :], None)
        for piece, code in every
        if world.is_active(piece, owner) and world.zone_of[piece].owner is owner
    ]


def code_call(play, node, env):
    this, code = printed_on(play, node.code, env)
    values = code_arguments(play, node, env)
    if code is None:
        return play.world.written(None, node.type)
    return evaluate(play, code.value, entering(code, values, this))


def code_arguments(play, node, env):
    declared = zip(node.arguments, node.code.type.parameters, strict=True)
    return [passed(play, argument, type, env) for argument, (_, type) in declared]


# Operators


def truth(value, node):
    return bool(value) if isinstance(value, tuple | bool) else value is not None


def present(value, node):
    if value is None:
        raise RuleError("none", node.span)
    return value


UNARY = {
    "not": lambda value, node: not value,
    "-": lambda v, node: t.Step(-v.first, -v.second) if isinstance(v, t.Step) else -v,
    "truth": truth,
    "present": present,
}


def unary(play, node, env):
    if node.op == "truth" and isinstance(node.operand.type, t.Zone):  # its order doesn't matter
        return bool(play.world.values[place_of(play, node.operand, env)])
    return UNARY[node.op](evaluate(play, node.operand, env), node)


def strict(operation):
    return lambda play, node, left, right: operation(left, right())


def arithmetic(operation):
    def apply(play, node, left, right):
        try:
            return number(operation(left, right()), node.span)
        except ZeroDivisionError:
            raise RuleError("divide-by-zero", node.span) from None

    return apply


def ordering(operation):
    return strict(
        lambda a, b: operation(*(x.index if isinstance(x, t.Word) else x for x in (a, b)))
    )


def between(play, node, low, right):
    high = right()
    if isinstance(low, int):
        return tuple(range(low, high + 1))
    if isinstance(low, t.Word):
        return tuple(low.enum.words[low.index : high.index + 1])
    every = play.world.pieces[item_of(low).kind]
    start = min(index for index, piece in enumerate(every) if equal(piece, low))
    end = max(index for index, piece in enumerate(every) if equal(piece, high))
    return every[start : end + 1]


def union(members, more):
    for member in more:
        if not contains(members, member):
            members = (*members, member)
    return members


def without(members, others):
    return tuple(member for member in members if not contains(others, member))


# Each takes the left value, and a function that gives the right one.
BINARY = {
    "+": arithmetic(operator.add),
    "-": arithmetic(operator.sub),
    "*": arithmetic(operator.mul),
    "//": arithmetic(operator.floordiv),
    "%": arithmetic(operator.mod),
    "==": strict(equal),
    "!=": strict(lambda a, b: not equal(a, b)),
    "<": ordering(operator.lt),
    "<=": ordering(operator.le),
    ">": ordering(operator.gt),
    ">=": ordering(operator.ge),
    "and": lambda play, node, left, right: left and right(),
    "or": lambda play, node, left, right: left or right(),
    "fallback": lambda play, node, left, right: right() if left is None else left,
    "in": strict(lambda value, members: contains(members, value)),
    "..": between,
    "union": strict(union),
    "without": strict(without),
}


def binary(play, node, env):
    left = evaluate(play, node.left, env)
    return BINARY[node.op](play, node, left, lambda: evaluate(play, node.right, env))


def branch_of(play, node, env):
    return node.then if evaluate(play, node.condition, env) else node.otherwise


# Collections


def candidates(play, binder, env):
    """A binder's members before its `where`."""
    if not binder.reach:
        return evaluate(play, binder.source, env)
    if binder.source.function.name == "REGION":
        return maps.region(play, binder.source, env, binder)
    found = []
    for line in lines_from(play.world, *evaluate_all(play, binder.source.arguments, env)):
        for cell in line:
            passes = evaluate(play, binder.reach, env | {binder.local: cell})
            if passes or binder.until:
                found.append(cell)
            if passes == binder.until:
                break
    return found


def bindings(play, binders, env):
    """Each `env` that the binders give. A `where` is tested only when its member's moment comes."""
    if not binders:
        yield env
        return
    binder, *later = binders
    for member in candidates(play, binder, env):
        if holds(play, binder.condition, inner := env | {binder.local: member}):
            yield from bindings(play, later, inner)


def members_of(play, node, env):
    """A collection, with each member of a query worked out only once it is needed."""
    if not isinstance(node, n.Query):
        return evaluate(play, node, env)
    return (evaluate(play, node.value, inner) for inner in bindings(play, node.binders, env))


def builtin_call(play, node, env):
    name, given = node.function.name.lower(), node.arguments
    if name in ON_NODES:
        return ON_NODES[name](play, node, env)
    if name == "most":
        local, inners = given[0].binders[0].local, bindings(play, given[0].binders, env)
        values = [[(inner[local], evaluate(play, given[0].value, inner)) for inner in inners]]
    else:
        values = [members_of(play, argument, env) for argument in given]
    return BUILT_INS[name](play.world, node.span, *values)


EXPRESSIONS = {
    n.Constant: lambda play, node, env: play.world.written(node.value, node.type),
    n.Me: lambda play, node, env: env[ME],
    n.LocalValue: lambda play, node, env: env[node.local],
    n.OptionValue: lambda play, node, env: as_written(play.world, node.option.value, node.type),
    n.StateValue: state_value,
    n.Printed: printed_value,
    n.Lookup: lookup,
    n.Nth: nth,
    n.FormulaCall: formula_call,
    n.Possible: lambda play, node, env: play.is_possible(node.attempt, env),
    n.After: lambda play, node, env: play.after(node, env),
    n.CodeCall: code_call,
    n.Unary: unary,
    n.Binary: binary,
    n.Conditional: lambda play, node, env: evaluate(play, branch_of(play, node, env), env),
    n.ListOf: lambda play, node, env: tuple(evaluate_all(play, node.members, env)),
    n.Pieces: pieces,
    n.OwnItem: lambda play, node, env: play.world.named(node.item, evaluate(play, node.owner, env)),
    n.GridItem: grid_item,
    n.Query: lambda play, node, env: tuple(members_of(play, node, env)),
    n.BuiltinCall: builtin_call,
}
