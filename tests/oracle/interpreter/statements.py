"""Runs the statements that put no decision themselves."""

from boardwright.language import tree as n
from boardwright.language import types as t
from oracle.interpreter.builtins import number
from oracle.interpreter.expressions import (
    ME,
    arguments,
    bindings,
    code_arguments,
    entering,
    evaluate,
    holds,
    place_of,
    printed_on,
    within_range,
    without,
)
from oracle.interpreter.verbs import VERBS
from oracle.interpreter.world import RuleError


class Stop(Exception):
    """Leaves the effect, action or `do` that is running."""


def let(play, node, env):
    env[node.local] = evaluate(play, node.value, env)


def assign(play, node, env):
    place, value = place_of(play, node.target, env), evaluate(play, node.value, env)
    old, type = play.world.values[place], node.target.type
    for marked in place.holder, *(value if isinstance(value, tuple) else [value]):
        if marked in play.world.zone_of:
            play.world.pick_out(marked)
    if isinstance(type, t.Collection):
        members = {"=": value, "+=": old + value, "-=": without(old, value)}[node.op]
        value = play.world.as_set(members)
    elif node.op != "=":
        value = number(old + value if node.op == "+=" else old - value, node.span)
    if place == play.world.start_player and value.neutral:
        raise RuleError("neutral", node.span)
    play.assign(place, within_range(value, type, node.span), node.span)


def callee(play, node, env):
    """The effect that a `Call` or a `Run` starts, with its `env`. Blank code has no effect."""
    if isinstance(node, n.Call):
        values = arguments(play, node.arguments, node.effect.parameters, env)
        return node.effect, entering(node.effect, values, me=env[ME])
    this, effect = printed_on(play, node.code, env)
    values = code_arguments(play, node, env)
    return effect, effect and entering(effect, values, this, env[ME])


def call(play, node, env):
    effect, inner = callee(play, node, env)
    if effect:
        play.perform(effect, inner)


def require(play, node, env):
    if not evaluate(play, node.condition, env):
        raise Stop


def stop(play, node, env):
    raise Stop


def if_(play, node, env):
    play.run(node.body if evaluate(play, node.condition, env) else node.otherwise, env)


def while_(play, node, env):
    while evaluate(play, node.condition, env):
        play.run(node.body, env)


def repeat(play, node, env):
    for _ in range(evaluate(play, node.times, env)):
        play.run(node.body, env)


def for_(play, node, env):
    for inner in bindings(play, node.binders, env):
        play.run(node.body, inner)


def each(play, node, env):
    for player in play.world.turn_order():
        if holds(play, node.condition, inner := env | {ME: player}):
            play.run(node.body, inner)


def as_(play, node, env):
    play.run(node.body, env | {ME: evaluate(play, node.player, env)})


def chance(play, node, env):
    local = node.binder.local
    outcomes = [inner[local] for inner in bindings(play, [node.binder], env)]
    if not outcomes:
        raise RuleError("no-outcome", node.span)
    play.run(node.body, env | {local: play.host.roll(outcomes)})


def command(play, node, env):
    VERBS[node.verb.name.lower()](play, node, env)


def emit(play, node, env):
    values, actor = arguments(play, node.arguments, node.event.parameters, env), env[ME]
    listeners = [
        (owner, piece, reaction.effect)
        for owner in play.world.turn_order()
        for piece, reaction in sorted(
            ((p, r) for r in node.event.reactions for p in play.world.copies[r.item]),
            key=lambda listener: play.world.declared[listener[0]],
        )
        if reaction.hears in ("anyone", "owner" if owner is actor else "others")
        and play.world.is_active(piece, owner)
    ]
    for owner, piece, effect in listeners:
        if play.world.is_active(piece, owner):
            play.perform(effect, entering(effect, [*values, actor], piece, owner))


def log(play, node, env):
    for part in node.parts:
        if not isinstance(part, str):
            evaluate(play, part, env)


STATEMENTS = {
    n.Let: let,
    n.Assign: assign,
    n.Call: call,
    n.Run: call,
    n.Require: require,
    n.Stop: stop,
    n.Nothing: lambda play, node, env: None,
    n.If: if_,
    n.While: while_,
    n.Repeat: repeat,
    n.For: for_,
    n.Each: each,
    n.As: as_,
    n.Together: lambda play, node, env: play.together(node.body, env),
    n.Chance: chance,
    n.Command: command,
    n.Emit: emit,
    n.Log: log,
}
