"""The built-in functions, by name. Each takes the world, its place in the file, and its values."""

from collections.abc import Iterable

from boardwright.language import types as t
from oracle.interpreter.world import LARGEST, Piece, RuleError, item_of


def number(value, span):
    if abs(value) > LARGEST:
        raise RuleError("overflow", span)
    return value


def plain(function):
    return lambda world, span, *values: function(*values)


def total(world, span, numbers):
    found = 0
    for each in numbers:
        found = number(found + each, span)
    return found


def extreme(function):
    def find(world, span, numbers):
        if (found := function(numbers, default=None)) is None:
            raise RuleError("none", span)
        return found

    return find


def only(members):
    members = list(members)
    return members[0] if len(members) == 1 else None


def most(ranked):
    greatest = max((rank for _, rank in ranked), default=None)
    return tuple(member for member, rank in ranked if rank == greatest)


def same(world, span, a, b):
    if isinstance(a, Iterable) and not isinstance(a, str):
        return {*map(item_of, a)} == {*map(item_of, b)}
    return item_of(a) == item_of(b)


def distinct(world, span, members):
    different = dict.fromkeys(map(item_of, members))
    return tuple(world.named(each) if isinstance(each, t.Item) else each for each in different)


def players_from(world, span, player):
    if player.neutral:
        raise RuleError("neutral", span)
    return world.turn_order(player)


def lines_from(world, origin, ways):
    """For each way, the cells from beside the origin to the edge, or to a hole in the grid."""
    owner = origin.owner if isinstance(origin, Piece) else None
    grid = {item.cell: item for item in item_of(origin).kind.items.values() if item.cell}
    for way in ways:
        line, at = [], item_of(origin).cell
        while way != t.Step(0, 0) and (at := (at[0] + way.first, at[1] + way.second)) in grid:
            line.append(world.named(grid[at], owner))
        yield line


def rays(world, span, origin, ways):
    return tuple(cell for line in lines_from(world, origin, ways) for cell in line)


BUILT_INS = {
    "count": plain(lambda members: len(list(members))),
    "sum": total,
    "min": extreme(min),
    "max": extreme(max),
    "any": plain(any),
    "all": plain(all),
    "first": plain(lambda members: next(iter(members), None)),
    "top": plain(lambda members: [None, *members][-1]),
    "only": plain(only),
    "same": same,
    "distinct": distinct,
    "most": plain(most),
    "players_from": players_from,
    "next": lambda world, span, p: (players_from(world, span, p) * 2)[1],
    "previous": lambda world, span, p: players_from(world, span, p)[-1],
    "seat": plain(lambda seat: seat.index),
    "reversed": plain(lambda members: tuple(members)[::-1]),
    "abs": plain(abs),
    "step": plain(t.Step),
    "rays": rays,
}
