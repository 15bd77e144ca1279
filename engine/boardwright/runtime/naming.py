"""Tables from a decision's entries to the ids of their actions, as `Actions.offered` gives them."""

from __future__ import annotations

from boardwright.backends.driver import TableBuilder
from boardwright.compiler.entries import Entry
from boardwright.language import types as t
from boardwright.runtime.actions import Actions


def add_action_tables(actions: Actions, tables: TableBuilder) -> tuple[int, int]:
    """Gives two addresses. The first has three numbers for each entry: the table of its ids by
    value, how far on each seat's is, and the table for a piece that is face down. The second leads
    from the id of a name to that of `name#2`, and so on."""
    program, naming = actions.program, list[int]()
    players = program.layout.player_count
    ids = {name: action.id for name, action in actions.by_name.items()}
    known: dict[object, tuple[int, int, int]] = {}

    def lay_out(entry: Entry, values: range, may_be_hidden: bool) -> tuple[int, int, int]:
        type = entry.binder and entry.binder.local.type
        by_seat = isinstance(type, t.Kind) and bool(type.per_player)
        seats, step = range(1, 1 + (players if by_seat else 1)), len(values) * by_seat
        names = (actions.name(entry, value, seat) for seat in seats for value in values)
        start = tables.add((ids.get(name, 0) for name in names), values.start + step)
        if not may_be_hidden:
            return start, step, 0
        unseen = (ids[actions.unseen_name(entry, value)] for value in values)
        return start, step, tables.add(unseen, values.start)

    for entry, may_be_hidden in zip(actions.entries, actions.may_be_hidden, strict=True):
        values = program.picks[entry.binder] if entry.binder else range(1)
        key = entry.labels, entry.binder and entry.binder.local.type, values, may_be_hidden
        if key not in known:
            known[key] = lay_out(entry, values, may_be_hidden)
        naming += known[key]
    return tables.add(naming), tables.add(ids.get(_next_repeat(name), 0) for name in ids)


def _next_repeat(name: str) -> str:
    stem, mark, count = name.rpartition("#")
    return f"{stem}#{int(count) + 1}" if mark and count.isdecimal() else f"{name}#2"
