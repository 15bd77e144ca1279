"""Which picks an agent's `avoid` and `favour` are about."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from boardwright.agents.kernel.cells import AVOIDED, FAVOURED
from boardwright.agents.settings import Restriction
from boardwright.compiler.entries import DecisionPoint, Entries, Entry
from boardwright.diagnostics import WrongUse, suggest
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import opening_of
from boardwright.runtime.compiled import CompiledGame


@lru_cache(maxsize=16)
def restriction_table(game: CompiledGame, restriction: Restriction) -> list[int]:
    """Flags for each entry, by its labels and the effects that it leads to, and then for each
    action, by the item or word that it picks. A piece that is face down has none."""
    entries = Entries(game.program.layout.codes)
    subjects = [each for point in game.program.points.values() for each in _of(point, entries)]
    picked: dict[str, str] = {}
    for entry in dict.fromkeys(game.actions.entries):
        picked |= _picked(game, entry)
    subjects += [
        {picked[name]} if (name := action.partition("#")[0]) in picked else set()
        for action in game.actions.by_name
    ]
    known = set[str]().union(*subjects)
    for name in *restriction.avoid, *restriction.favour:
        if name not in known:
            hint = suggest(name, sorted(known)) or "it has no named picks"
            what = f"`{name}` is no action, effect or item that can be picked in {game.rules.name}"
            raise WrongUse(f"{what}: {hint}")
    return [
        AVOIDED * (not names.isdisjoint(restriction.avoid))
        | FAVOURED * (not names.isdisjoint(restriction.favour))
        for names in subjects
    ]


def _picked(game: CompiledGame, entry: Entry) -> Iterator[tuple[str, str]]:
    """Each name that an entry can have, with the item or word in it."""
    type = entry.binder and t.required(entry.binder.local.type)
    if entry.binder and isinstance(type, t.Kind | t.Enum):
        for value in filter(None, game.program.picks[entry.binder]):
            is_item = isinstance(type, t.Kind)
            piece = game.program.layout.codes.piece(value) if is_item else None
            word = piece.item.name if piece else str(game.actions.names.decode(value, type))
            for seat in {0, piece.owner if piece else 0}:
                yield game.actions.name(entry, value, seat), word


def _of(point: DecisionPoint, entries: Entries) -> list[set[str]]:
    found = [set(entry.labels) for entry in point.entries]

    def add_ways(node: n.Statement, first: int, end: int) -> None:
        if isinstance(node, n.Choose):
            found[first] |= _calls(node.body)
        ways = entries.shape(node)[0]
        ends = [*(way.first for way in ways[1:]), len(entries.shape(node)[1])]
        for way, stop in zip(ways, ends, strict=False):
            names = _calls(way.block) | ({way.effect.name} if way.effect else set())
            names |= {entries.codes.piece(way.piece).item.name} if way.piece else set()
            for index in range(first + way.first, min(end, first + stop)):
                found[index] |= names
            opening = opening_of(way.block)
            if opening and first + way.first < end and entries.fuses(opening):
                add_ways(opening, first + way.first, min(end, first + stop))

    if isinstance(point.node, n.Decision):
        add_ways(point.node, 0, len(found) - 1)
    return found


def _calls(block: n.Block) -> set[str]:
    """The effects that a block calls whatever happens."""
    return {statement.effect.name for statement in block if isinstance(statement, n.Call)}
