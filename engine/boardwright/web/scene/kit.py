"""All of a table that the rules alone decide, which is the same for every seat and sent once."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardwright.api import Game, compiled
from boardwright.display.faces import faces_of
from boardwright.display.looks import looks_of
from boardwright.display.story import has_logs
from boardwright.language import types as t
from boardwright.web.scene.grids import Grid
from boardwright.web.scene.keys import Json, Named, filled, fixed_thing, key_of
from boardwright.web.scene.maps import map_board
from boardwright.web.scene.plan import Plan, is_grid

# Designers call piles that are out of play by much the same few words.
_SPENT = re.compile(
    r"(^|_)(discard(s|ed)?|old|used|gone|past|spent|spares?|trash|removed|box)(_|$)"
)


class Reading(NamedTuple):
    """A variable of a piece, which shows nothing while the cell at `address` is `blank`. The
    address is 0 if one cell cannot tell."""

    variable: t.Variable
    address: int
    blank: int


class Kit:
    """By a piece's number, `keys` has its item, `backs` what it shows face down, and `fixed` its
    name on the page if it is part of a board. `pawns` are the variables that name such parts."""

    def __init__(self, game: Game) -> None:
        inner = compiled(game)
        self.rules, self.layout = inner.rules, inner.program.layout
        self.looks, self.faces = looks_of(game), faces_of(game)
        self.plan = plan = Plan(inner.program, self.looks)
        self.hidden = {v for v in self.rules.variables if self.looks.of(v).hidden}
        self.pawns = {
            variable
            for variable in self.rules.variables
            if t.required(t.member_of(variable.type)) in plan.drawn
        }
        pieces = dict(enumerate(self.layout.codes.pieces, 1))
        self.keys = {number: key_of(piece.item) for number, piece in pieces.items()}
        self.fixed = {
            number: fixed_thing(piece)
            for number, piece in pieces.items()
            if piece.item.kind in plan.drawn and piece.copy is not None
        }
        self.readings: dict[int, list[Reading]] = {}
        self.grids = {kind: Grid(kind, plan, self.looks) for kind in plan.boards if is_grid(kind)}

        names, faces = inner.actions.names, dict[str, Json]()
        self.backs: dict[int, str] = {}
        for number, piece in pieces.items():
            if (kind := piece.item.kind) in plan.cards:
                back = self.backs[number] = f"{kind}:{names.face_down(number)}?"
                if back not in faces:
                    faces[back] = self.faces.back(kind, names.back(number))
        items = [item for kind in plan.kinds for item in kind.items.values()]
        faces |= {key_of(item): self.faces.face(item) for item in items if self.has_face(item)}
        seats = self.rules.symbols.seats
        self.json: Json = {
            "name": self.rules.name,
            "seats": [{"key": key_of(s), "name": s.name, "neutral": s.neutral} for s in seats],
            "looks": {key_of(thing): self.look(thing) for thing in self.named()},
            "faces": faces,
            "boards": [self.board(kind) for kind in plan.boards],
            "reference": [
                {"kind": key_of(kind), "faces": keys}
                for kind in plan.reference
                if (keys := [k for i in kind.items.values() if (k := key_of(i)) in faces])
            ],
            "order": {name: self.order(name) for name in ("table", "player")},
            "details": not (has_logs(inner.program) or plan.boards or plan.cards),
        }

    def named(self) -> Iterator[Named]:
        symbols = self.rules.symbols
        yield from symbols.seats
        yield from self.rules.variables
        yield from self.plan.kinds
        yield from (word for enum in symbols.enums.values() for word in enum.words)
        yield from (item for kind in self.plan.kinds for item in kind.items.values())

    def has_face(self, item: t.Item) -> bool:
        """A bare cell has nothing printed on it."""
        kind, axes = item.kind, [axis.field for axis in item.kind.axes]
        if kind in self.plan.cards:
            return True
        if kind in self.plan.parts or is_grid(kind):
            fields = (f for f in kind.fields.values() if not f.from_map and f not in axes)
            return any(item.printed[field] for field in fields)
        return kind in self.plan.drawn or any(item.printed.values())

    def look(self, thing: Named) -> Json:
        found = filled(**self.looks.of(thing).to_json())
        if isinstance(thing, t.Item):
            found |= filled(shape=shape_of(thing))
        elif isinstance(thing, t.Word):
            found["index"] = thing.index
        elif isinstance(thing, t.Variable) and thing.is_zone:
            found |= filled(lies=self.lies(thing), idle=t.core(thing.type) not in self.plan.picked)
        return found

    def lies(self, zone: t.Variable) -> str:
        if style := self.looks.layout(zone).style:
            return style
        if zone.seen_by == "nobody":
            return "deck"
        return "stack" if _SPENT.search(zone.name) else "spread"

    def board(self, kind: t.Kind) -> Json:
        grid = self.grids.get(kind)
        drawing = grid.board() if grid else map_board(kind, self.plan, self.looks)
        return {"kind": key_of(kind)} | filled(own=kind.per_player) | drawing

    def order(self, section: str) -> list[str]:
        """The keys of the state and the boards that `display` puts first."""
        symbols = self.rules.symbols
        known: dict[str, Named] = {**symbols.kinds, **getattr(symbols, section)}
        known |= {kind.per_player: kind for kind in self.plan.kinds if kind.per_player}
        rows = self.looks.layout(section).rows
        return [key_of(known[name]) for row in rows for name in row if name and name in known]

    def state_on(self, piece: int) -> list[Reading]:
        if piece not in self.readings:
            variables = self.layout.codes.piece(piece).item.kind.state.values()
            self.readings[piece] = [
                self.reading(v, piece) for v in variables if v not in self.hidden
            ]
        return self.readings[piece]

    def reading(self, variable: t.Variable, piece: int) -> Reading:
        place, type = self.layout.places(variable, piece)[0], variable.type
        if isinstance(type, t.Zone):
            return Reading(variable, self.layout.length + place.at, 0)
        if variable.is_hidden or not t.is_single(type):
            return Reading(variable, 0, 0)
        blank = self.layout.codes.none(type) if isinstance(type, t.Optional) else 0
        return Reading(variable, place.at, blank)


def shape_of(item: t.Item) -> Json:
    """The shape that is printed on an item, if any."""
    for field, value in item.printed.items():
        if field.type == t.Collection(t.STEP) and isinstance(value, tuple) and value:
            steps = [[step.first, step.second] for step in value if isinstance(step, t.Step)]
            return {"field": field.name, "steps": steps}
    return {}
