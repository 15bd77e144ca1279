"""The features of a game, which are the rows of a policy's weights, and the tables that find them.

Each has a name made from the rules' own, so that weights carry over to a variant."""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict

from boardwright.agents.kernel.cells import MOST_TRAITS, ONE, SHORTFALLS, Mode, P
from boardwright.agents.tables.codings import Coding, number_label
from boardwright.agents.tables.numbered import numbered_picks
from boardwright.agents.tables.sight import RowNames, Sight
from boardwright.backends.driver import TableBuilder
from boardwright.compiler.entries import DECLINE, DecisionPoint, Entry
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.runtime.compiled import CompiledGame

_TRAIT_LEVELS = 8
_MOST_REMEMBERED = 8_192  # actions that have rows as recent picks
_SHORTFALLS = 0, 1, 2, 3, 4, 6, 8, 12, 16, 24  # sixteenths of a policy's scale
_RUN = 16  # cells that the kernel compares at once
_LIKING = re.compile(r"(take|decline) (?!.*: ).*|(take|pick) .*: it([=~]\S*)?")


def is_liking(name: str) -> bool:
    """Whether the row is that of a pick's own label or value, and not of something's state."""
    return bool(_LIKING.fullmatch(name))


class Features:
    """`names` has the name of each row. Rows before `first_pick` add up to the hidden layer, apart
    from the first few. `slot_count` is rounded up to whole vectors."""

    def __init__(self, game: CompiledGame, tables: TableBuilder) -> None:
        self.game, self.program, self.tables = game, game.program, tables
        self.rows = RowNames(game.players, game.rules.span)
        self.sights = [Sight(game.program, seat + 1, self.rows) for seat in range(game.players)]
        self.places = _places_in_the_rules(game.program.call_graph)
        self.action_names = _action_names(game)
        self.value_tables: dict[tuple[t.Type, range], tuple[list[str], int]] = {}
        self.slot_count = -(-len(self.sights[0].slots) // _RUN) * _RUN
        self.add_slots()
        self.add_readers()
        self.add_passing_rows()
        self.add_picks_in_use()
        self.first_pick = len(self.rows.names)
        points = self.program.points.values()
        tables.set(P.PICKS, [x for point in points for x in self.describe_picks(point)])
        if self.program.addresses.has_restarts:  # a hidden card's code may ask, and go unnamed
            tables.set(P.BLIND_ROWS, [self.rows.one(f"blindly {x}") for x in self.action_names])
        self.add_numbered()
        self.add_shortfalls()
        self.names = self.rows.names

    @property
    def most_changes(self) -> int:
        """How many rows an eye can gain and lose in one look."""
        return sum(
            len(slot.coding.labels) if slot.coding.mode == Mode.ORDINAL else 2
            for slot in self.sights[0].slots
        )

    def add_slots(self) -> None:
        open_to_all, numbers = self.program.layout.seen, list[int]()  # the mask of no piece
        addresses: dict[Coding, int] = {}
        blank = [0, open_to_all, open_to_all, self.tables.add([0]), 0, 0, 0, Mode.ONE_HOT]
        for sight in self.sights:
            for cell, masks, coding, row in sight.slots:
                if coding not in addresses:
                    addresses[coding] = self.tables.add(coding.codes)
                gates = (*masks, open_to_all, open_to_all)[:2]
                numbers += cell, *gates, addresses[coding], coding.low, coding.high, row
                numbers.append(coding.mode)
            numbers += blank * (self.slot_count - len(sight.slots))
        self.tables.set(P.SLOTS, numbers)
        self.tables.cells[P.SLOT_COUNT] = self.slot_count

    def add_readers(self) -> None:
        """`P.WATCHED` lists the runs of cells that slots read, each with a bit for every such
        cell, and `P.READERS` where each cell's slots are listed. `P.RESTLESS` lists those that
        read the mask of whichever piece they hold, and so are read at every look."""
        slots, readers, runs = self.sights[0].slots, defaultdict(list), list[int]()
        for index, slot in enumerate(slots):
            for cell in slot.cell, *slot.masks:
                readers[cell].append(index)
        for cell in sorted(readers):
            if not runs or cell >= runs[-2] + _RUN:
                runs += cell, 0
            runs[-1] |= 1 << cell - runs[-2]
        self.tables.set(P.WATCHED, [len(runs) // 2, *runs])
        lists = [readers[cell] for cell in range(self.program.layout.stack)]
        start = self.tables.add(itertools.chain(*lists))
        self.tables.set(P.READERS, itertools.accumulate(map(len, lists), initial=start))
        restless = [index for index, slot in enumerate(slots) if slot.coding.mode == Mode.PIECE]
        self.tables.set(P.RESTLESS, [len(restless), *restless])

    def add_passing_rows(self) -> None:
        """Those of the pending decision, and of an action as the last pick or an earlier one."""
        points = self.program.points.values()
        rows = [self.rows.one(f"deciding {self.places[point.node]}") for point in points]
        by_entry = (row for row, point in zip(rows, points, strict=True) for _ in point.entries)
        self.tables.set(P.POINT_ROWS, by_entry)
        self.tables.cells[P.RESTRICTED_ROW] = self.rows.one("restricted")
        self.tables.set(
            P.RECENT_ROWS,
            (
                self.rows.one(f"{when} {name}") if action < _MOST_REMEMBERED else 0
                for action, name in enumerate(self.action_names)
                for when in ("just after", "after")
            ),
        )

    def add_picks_in_use(self) -> None:
        """For each pick or roll that a paused rule may still need: the row before those of its
        values, the table that `value_table` makes, how many values it has, and the first."""
        numbers = list[int]()
        for binder in self.program.shown_picks:
            values = self.program.picks[binder]
            labels, table = self.value_table(binder.local.type, values)
            block = self.rows.before(f"in use {self.places[binder]}: ", labels)
            numbers += block, table, len(values), values.start
        if numbers:
            self.tables.set(P.IN_USE, numbers)

    def add_numbered(self) -> None:
        """For each entry that picks a piece by its place, a record: the row before those of the
        pieces, their table and its stride, what to add to the pick, and each seat's zone."""
        layout, numbered = self.program.layout, numbered_picks(self.program)
        binders = [
            entry.binder for point in self.program.points.values() for entry in point.entries
        ]
        records: dict[n.Binder | None, int] = {}
        for binder in dict.fromkeys(binders):
            if binder and binder.local in numbered:
                zone, offset = numbered[binder.local]
                kind, zones = t.core(zone.type), [place.at for place in layout.places(zone)]
                pieces = layout.codes.domain(kind)
                labels, table = self.value_table(kind, pieces)
                block = self.rows.before(f"pick from {zone.name} {self.places[binder]}: ", labels)
                by_seat = zones if zone.holder else zones * self.game.players
                records[binder] = self.tables.add([block, table, len(pieces), offset, *by_seat])
        if records:
            self.tables.set(P.NUMBERED, [records.get(binder, 0) for binder in binders])

    def add_shortfalls(self) -> None:
        """For each decision, the rows of a pick whose preview is so far behind the best."""
        assert len(_SHORTFALLS) == SHORTFALLS
        self.tables.set(P.SHORTFALLS, [level * ONE // 16 + 1 for level in _SHORTFALLS])
        labels, rows = [f">{level}/16" for level in _SHORTFALLS], list[int]()
        for point in self.program.points.values():
            first = self.rows.before(f"shortfall at {self.places[point.node]}", labels) + 1
            rows += [first] * len(point.entries)
        self.tables.set(P.SHORTFALL_ROWS, rows)

    def describe_picks(self, point: DecisionPoint) -> list[int]:
        """For each entry: the row of its labels, the row before those of its values, the table
        that `value_table` makes, and how far on each viewer's is."""
        found = list[int]()
        labels_of = defaultdict(set)
        for entry in point.entries:
            labels_of[entry.binder].add(entry.labels)
        for entry in point.entries:
            name = self.pick_name(entry, point)
            found.append(self.rows.one(name))
            if entry.binder is None:
                found += 0, 0, 0
                continue
            values = self.program.picks[entry.binder]
            labels, table = self.value_table(entry.binder.local.type, values)
            stem = name if len(labels_of[entry.binder]) > 1 else f"pick {self.places[entry.binder]}"
            found += self.rows.before(f"{stem}: ", labels), table, len(values)
        return found

    def pick_name(self, entry: Entry, point: DecisionPoint) -> str:
        if entry is DECLINE:
            others = {other.labels[0] for other in point.entries[:-1] if other.labels}
            return f"decline {'/'.join(sorted(others)) or self.places[point.node]}"
        picked = [self.places[entry.binder]] if entry.binder else []
        return " ".join(["take", *entry.labels, *picked])

    def value_table(self, type: t.Type, values: range) -> tuple[list[str], int]:
        """The labels of a pick's rows, and a table by viewer and value, where viewer 0 cannot see
        the piece. It leads to the value's own row, a count of traits, and for each its slot, the
        row before its codes, what to take from its code, the highest code that then counts, and
        the highest that has a row of its own."""
        if (type, values) in self.value_tables:
            return self.value_tables[type, values]
        labels: list[str] = []
        starts: dict[tuple[str, str], int] = {}
        records: dict[tuple[int, ...], int] = {}

        def before(stem: str, endings: tuple[str, ...]) -> int:
            if (key := (stem, endings[0])) not in starts:
                starts[key] = len(labels)
                labels.extend(stem + ending for ending in endings)
            return starts[key]

        def record(sight: Sight | None, value: int) -> int:
            if isinstance(type, t.Int):
                own = number_label(value, values)
            elif sight:
                own = f"={sight.viewer.name(value, type)}"
            else:
                own = self.game.actions.names.face_down(value) if isinstance(type, t.Kind) else ""
            clues = self.sights[0].clues.get(value, []) if isinstance(type, t.Kind) else []
            traits = (sight.traits_of(type, value) if sight else clues)[:MOST_TRAITS]
            numbers = [before(f"it{own}", ("",)) + 1, len(traits)]
            for name, slot, coding, equals in traits:
                endings = coding.labels[: _TRAIT_LEVELS if coding.mode == Mode.ORDINAL else None]
                numbers += slot, before(name, endings), max(0, equals - 1)
                numbers += len(coding.labels), len(endings)
            if (key := tuple(numbers)) not in records:
                records[key] = self.tables.add(key)
            return records[key]

        addresses = [record(sight, value) for sight in (None, *self.sights) for value in values]
        self.value_tables[type, values] = labels, self.tables.add(addresses, values.start)
        return self.value_tables[type, values]


def _action_names(game: CompiledGame) -> list[str]:
    """With numbers for seats, since those who play may give them names of their own."""
    seats = {seat.name: f"seat {seat.index}" for seat in game.rules.players}
    pattern = re.compile(f"(?<![^ ])({'|'.join(map(re.escape, seats))})(?![^.#])")
    return [pattern.sub(lambda found: seats[found[1]], name) for name in game.actions.by_name]


def _places_in_the_rules(call_graph: CallGraph) -> dict[n.Node, str]:
    """A name for each decision and pick, which an edit elsewhere in the rules leaves alone."""
    found: dict[n.Node, str] = {}
    counts: Counter[str] = Counter()
    for unit, nodes in call_graph.nodes.items():
        if isinstance(unit, n.Formula):
            continue
        owner = "phases"
        if isinstance(unit, n.Effect):
            owner = ".".join([*(item.name for item in unit.items[:1]), unit.name])
        for node in nodes:
            if isinstance(node, n.Binder | n.Decision):
                name = f"{owner}({node.local.name if isinstance(node, n.Binder) else ''})"
                counts[name] += 1
                found[node] = f"{name}{counts[name]}"
    return found
