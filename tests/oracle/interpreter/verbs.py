"""The verbs, by name. Each takes the play, the statement and the `env`."""

from boardwright.language import tree as n
from boardwright.language import types as t
from oracle.interpreter.expressions import ME, evaluate, one_piece, place_of


def move(play, node, env):
    what, target = node.operands
    pieces = evaluate(play, what, env)
    pieces = pieces if t.is_collection(what.type) else [pieces]
    zone, under = place_of(play, target, env), node.words == ("under",)
    for piece in reversed(pieces) if under else pieces:
        play.move(one_piece(piece, node.span), zone, under, node.span)


def draw(play, node, env):
    count = evaluate(play, node.operands[0], env)
    source, zone = (place_of(play, operand, env) for operand in node.operands[1:])
    for _ in range(count):
        refill = play.rules.symbols.refills.get(source.variable)
        if refill and not play.world.values[source]:
            play.perform(refill, {ME: source.owner})
        if pile := play.world.values[source]:
            play.host.drawing(source, pile[-1])
            play.move(pile[-1], zone, False, node.span)


def shuffle(play, node, env):
    zone = place_of(play, node.operands[0], env)
    play.world.reorder(zone, play.host.shuffle(zone, play.world.values[zone]))


def reveal(play, node, env):
    what, audience = node.operands
    root = n.root_of(what)
    if isinstance(root, n.StateValue) and root.variable.is_hidden and not root.variable.is_zone:
        whole = place_of(play, what, env)
        entries = play.world.places(whole.variable, [whole.holder])
        secrets = [place for place in entries if place.keys[: len(whole.keys)] == whole.keys]
    elif not isinstance(t.core(what.type), t.Kind):
        secrets = []  # a clue shows no piece
    else:
        secrets = [one_piece(piece, node.span) for piece in evaluate(play, what, env)]
    seats = evaluate(play, audience, env)
    for secret in secrets:
        play.world.show(secret, seats)


VERBS = {"move": move, "draw": draw, "shuffle": shuffle, "reveal": reveal}
