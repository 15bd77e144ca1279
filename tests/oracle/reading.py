"""Reads the engine's memory in the interpreter's terms, and says where the two differ."""

from boardwright.api import compiled
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.encoding import decode_step
from boardwright.language import types as t
from boardwright.rules.model import END
from oracle.interpreter.world import Piece, shown


class Reader:
    def __init__(self, game, world):
        """`world` is the start of the game, whose pieces and places all its plays share."""
        inner = compiled(game)
        self.layout = layout = inner.program.layout
        self.codes, self.seats = layout.codes, world.seats
        self.phases = [*(phase.name for phase in inner.rules.phases), END]
        own = {
            (p.item, p.owner.index + 1 if p.owner else 0, p.copy): p
            for pieces in world.pieces.values()
            for p in pieces
        }
        self.pieces = [None] + [
            own.get((p.item, p.owner, p.copy), p.item) for p in self.codes.pieces
        ]
        self.numbers = {piece: number for number, piece in enumerate(self.pieces)}
        self.movable = [p for p in self.pieces[: self.codes.movable] if isinstance(p, Piece)]
        self.places = [
            (place, theirs, self.reader_for(theirs))
            for variable in inner.rules.variables
            for holder in world.holders(variable)
            for place, theirs in zip(
                world.places(variable, [holder]),
                layout.places(variable, self.number_of(holder)),
                strict=True,
            )
        ]
        self.secrets = [
            (place, theirs.at + theirs.row.to_mask)
            for place, theirs, _ in self.places
            if place.variable.is_hidden and not place.variable.is_zone
        ]

    def number_of(self, holder):
        return holder.index + 1 if isinstance(holder, t.Seat) else self.numbers[holder]

    def value(self, code, type):
        if isinstance(type, t.Optional):
            return None if code == self.codes.none(type) else self.value(code, type.inner)
        if isinstance(type, t.Kind):
            return self.pieces[code]
        if isinstance(type, t.Enum) or type == t.PLAYER:
            return self.codes.keys(type)[code - 1]
        if type == t.TEXT:
            return list(self.codes.texts)[code - 1]
        return decode_step(code) if type == t.STEP else bool(code) if type == t.BOOL else code

    def reader_for(self, place):
        type, at, pieces, contents = place.type, place.at, self.pieces, self.layout.contents
        if isinstance(type, t.Zone):
            return lambda memory: tuple([pieces[code] for code in contents(memory, at)])
        if isinstance(type, t.Collection):
            codes = enumerate(self.codes.domain(type.member), at)
            members = [(cell, self.value(code, type.member)) for cell, code in codes]
            return lambda memory: tuple([member for cell, member in members if memory[cell]])
        if isinstance(type, t.Int):
            return lambda memory: memory[at]
        return lambda memory: self.value(memory[at], type)

    def seat(self, memory, cell):
        return self.seats[memory[cell] - 1] if memory[cell] else None

    def decider(self, memory):
        return self.seat(memory, cells.DECIDER)

    def has_seen(self, memory, seat, piece):
        number = self.numbers[piece]
        return number >= self.codes.movable or memory[self.layout.seen + number] >> seat.index & 1

    def world_of(self, memory):
        """The cells that must be equal on every back end."""
        heads = [memory[cell] for cell in (cells.PHASE, cells.TURN, cells.TURNS, cells.DECIDER)]
        return [*heads, *memory[self.layout.world : self.layout.world + self.layout.world_size]]

    def could_be(self, memory, theirs, ours):
        """Whether two piles differ only in an order that the engine has left open."""

        def fixed(pile):
            return [None if memory[self.layout.undetermined + self.numbers[p]] else p for p in pile]

        return set(theirs) == set(ours) and fixed(theirs) == fixed(ours)

    def differences(self, memory, play):
        """Each as (what, the engine's, the interpreter's)."""
        world = play.world
        for what, theirs, ours in [
            ("the phase", self.phases[memory[cells.PHASE]], play.phase),
            ("the turn", self.seat(memory, cells.TURN), play.turn),
            ("the count of turns", memory[cells.TURNS], play.turns),
        ]:
            if theirs != ours:
                yield what, theirs, ours
        for place, _, read in self.places:
            theirs, ours = read(memory), world.values[place]
            if theirs != ours and not (
                place.variable.is_zone and self.could_be(memory, theirs, ours)
            ):
                yield place, theirs, ours
        for piece in self.movable if self.layout.clue_words else ():
            for mind in range(self.layout.minds + 1):
                words = [memory[at] for at in self.layout.clue_cells(self.numbers[piece], mind)]
                for field, left in self.layout.clues.left(piece.item.kind, words).items():
                    if piece.item.printed[field] not in left:
                        yield f"the {field.name} of {shown(piece)}", left, piece.item.printed[field]
        seen = [(piece, self.layout.seen + self.numbers[piece]) for piece in self.movable]
        for thing, cell in seen + self.secrets:
            theirs = frozenset(p for p in world.players if memory[cell] >> p.index & 1)
            sure, unsure = world.knowers[thing]
            if not sure <= theirs <= sure | unsure:
                yield f"who has seen {shown(thing)}", theirs, sure
