"""The built-ins that go from place to place. Each takes the play, the call and the `env`."""

from boardwright.language import types as t
from oracle.interpreter.world import Piece, RuleError, contains, item_of


def owner_of(value):
    return value.owner if isinstance(value, Piece) else None


def moved(world, cell, across, up):
    if across == up == 0:
        return cell
    at = item_of(cell).cell
    for item in item_of(cell).kind.items.values() if at else ():
        if item.cell == (at[0] + across, at[1] + up):
            return world.named(item, owner_of(cell))
    return None


def offset(play, node, env):
    cell, way, times = (play.value(argument, env) for argument in node.arguments)
    if max(abs(way.first * times), abs(way.second * times)) > 500:
        raise RuleError("out-of-range", node.span)
    return moved(play.world, cell, way.first * times, way.second * times)


def ends_of(world, link, kind=None):
    fields = [
        field
        for field in item_of(link).kind.fields.values()
        if isinstance(field.type, t.Collection)
        and isinstance(field.type.member, t.Kind)
        and kind in (None, field.type.member)
    ]
    field = next((field for field in fields if field.name == "ends"), fields[0])
    return world.as_set(world.written(item_of(link).printed[field], field.type, owner_of(link)))


def next_places(play, ways, kind, env):
    """A function from a place to those that follow it."""
    world, member = play.world, ways.type.member
    if member is kind:
        here, onward = ways.binders
        return lambda place: play.value(onward.source, env | {here.local: place})
    given = play.value(ways, env)
    if member == t.STEP:
        return lambda place: filter(None, (moved(world, place, s.first, s.second) for s in given))
    links = [ends_of(world, link, kind) for link in world.pieces[member] if contains(given, link)]
    return lambda place: [end for ends in links if place in ends for end in ends if end != place]


def neighbours(play, node, env):
    start, ways = node.arguments
    places, onward = play.value(start, env), next_places(play, ways, node.type.member, env)
    return tuple(dict.fromkeys(other for place in places for other in onward(place)))


def layers(play, start, ways, env, enters=lambda _: True, ends=lambda _: False):
    """The places at each distance."""
    layer, met = play.value(start, env), set()
    onward = next_places(play, ways, start.type.member, env)
    while layer := [place for place in dict.fromkeys(layer) if place not in met and enters(place)]:
        met |= set(layer)
        yield layer
        layer = [other for place in layer if not ends(place) for other in onward(place)]


def region(play, node, env, binder=None):
    def passes(place):
        return play.value(binder.reach, env | {binder.local: place})

    limit = {"ends" if binder.until else "enters": passes} if binder else {}
    return tuple(place for layer in layers(play, *node.arguments, env, **limit) for place in layer)


def distance(play, node, env):
    start, goal, ways = node.arguments
    goals = play.value(goal, env)
    for steps, layer in enumerate(layers(play, start, ways, env)):
        if any(contains(goals, place) for place in layer):
            return steps
    return None


def longest_trail(play, node, env):
    query, stops = node.arguments[0], play.value(node.arguments[1], env)
    local = query.binders[0].local
    lengths = {e[local]: play.value(query.value, e) for e in play.bindings(query.binders, env)}
    ends = {link: ends_of(play.world, link) for link in lengths}

    def longest(place, unused):
        best = 0
        for link in (link for link in unused if place in ends[link]):
            (other,) = set(ends[link]) - {place}
            rest = 0 if contains(stops, other) else longest(other, unused - {link})
            best = max(best, lengths[link] + rest)
        return best

    places = {place for pair in ends.values() for place in pair}
    return max((longest(place, frozenset(lengths)) for place in places), default=0)


def changed(shape, change):
    return tuple(map(change, shape)) if isinstance(shape, tuple) else change(shape)


def turned(play, node, env):
    shape, turns, hexagons = (play.value(argument, env) for argument in node.arguments)
    # Where a step along each axis ends up.
    compass = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
    compass = compass if hexagons else [(1, 0), (0, -1), (-1, 0), (0, 1)]
    (a, b), (c, d) = compass[turns % len(compass)], compass[(turns - 1) % len(compass)]
    return changed(shape, lambda s: t.Step(a * s.first + c * s.second, b * s.first + d * s.second))


def mirrored(play, node, env):
    shape, hexagons = (play.value(argument, env) for argument in node.arguments)
    return changed(shape, lambda s: t.Step(-s.first - s.second * hexagons, s.second))


BUILT_INS = {
    function.__name__: function
    for function in (offset, neighbours, region, distance, longest_trail, turned, mirrored)
}
