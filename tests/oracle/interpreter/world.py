"""What is on the table: pieces, where they lie, the value of each variable, and who has seen what.

A value is an int, bool, text, `Word`, `Seat`, `Step`, `Piece` or None, and a collection is a tuple.
An `Item` as a value is a bare name, which stands for any of several copies.
"""

import copy
import itertools
from dataclasses import dataclass
from typing import NamedTuple

from boardwright.language import types as t

LARGEST = 2_147_483_647


class RuleError(Exception):
    def __init__(self, code, span=None):
        super().__init__(code)
        self.code, self.span = code, span


@dataclass(eq=False)
class Piece:
    item: t.Item
    owner: t.Seat | None
    copy: int

    def __repr__(self):
        return f"{self.owner.name + '.' if self.owner else ''}{self.item.name}/{self.copy}"


class Place(NamedTuple):
    """One value, set or zone. `holder` is a seat or a piece, and `keys` has one for each `per`."""

    variable: t.Variable
    holder: t.Seat | Piece | None = None
    keys: tuple = ()

    @property
    def owner(self):
        return self.holder.owner if isinstance(self.holder, Piece) else self.holder

    def __repr__(self):
        holder = f"{shown(self.holder)}." if self.holder else ""
        return holder + self.variable.name + "".join(f"[{shown(key)}]" for key in self.keys)


class Knowers(NamedTuple):
    """The seats that have seen something. Those in `unsure` may since have lost track of it."""

    sure: frozenset
    unsure: frozenset = frozenset()

    def joined_by(self, seats):
        return Knowers(self.sure | seats, self.unsure - seats)

    def merged(self, before, after):
        """With what one player's part of a `together` has changed."""
        if self == before:
            return after
        learnt = (self.sure | after.sure) - before.sure - before.unsure
        sure = self.sure & after.sure | learnt
        return Knowers(sure, (self.sure | self.unsure | after.sure | after.unsure) - sure)


def shown(value):
    if isinstance(value, tuple | list | frozenset) and not isinstance(value, Place):
        return f"[{', '.join(map(shown, value))}]"
    return getattr(value, "name", None) or str(value)


def is_row(zone):
    return bool(zone) and zone.variable.seen_by == "others"


def item_of(value):
    return value.item if isinstance(value, Piece) else value


def equal(a, b):
    """A name equals every copy, but two copies are not equal."""
    if isinstance(a, t.Item) or isinstance(b, t.Item):
        return item_of(a) is item_of(b)
    return a == b


def contains(members, value):
    return any(equal(member, value) for member in members)


def key_of(value):
    """Copies of an item share one entry of a `per`."""
    if isinstance(value, Piece):
        return value.item, value.owner
    return (value, None) if isinstance(value, t.Item) else value


class World:
    def __init__(self, rules):
        self.seats, self.players = tuple(rules.symbols.seats), tuple(rules.players)
        self.everyone = frozenset(self.players)
        self.start_player = Place(rules.symbols.start_player)
        self.pieces = {
            kind: tuple(
                Piece(item, owner, number)
                for owner in self.owners(kind)
                for item in kind.items.values()
                for number in range(item.copies)
            )
            for kind in rules.symbols.kinds.values()
        }
        every_piece = [piece for pieces in self.pieces.values() for piece in pieces]
        self.copies = {item: [] for kind in self.pieces for item in kind.items.values()}
        for piece in every_piece:
            self.copies[piece.item].append(piece)
        self.declared = {piece: index for index, piece in enumerate(every_piece)}
        self.values = {}  # by place
        self.zone_of = {}  # by piece; those that are still in the box are missing
        self.knowers = dict.fromkeys(every_piece, Knowers(self.everyone))  # and by hidden place
        for variable in rules.variables:
            for place in self.places(variable):
                self.start(place)

    def copy(self):
        other = copy.copy(self)
        other.values, other.zone_of = dict(self.values), dict(self.zone_of)
        other.knowers = dict(self.knowers)
        return other

    # What the rules declare

    def owners(self, kind):
        return self.seats if kind.per_player else (None,)

    def keys(self, type):
        if isinstance(type, t.Kind):
            return [(item, owner) for owner in self.owners(type) for item in type.items.values()]
        return type.words if isinstance(type, t.Enum) else self.seats

    def holders(self, variable):
        if isinstance(variable.holder, t.Kind):
            return self.pieces[variable.holder]
        return self.seats if variable.holder else (None,)

    def places(self, variable, holders=None):
        keys, type = [], variable.type
        while isinstance(type, t.Per):
            keys.append(self.keys(type.key))
            type = type.value
        return [
            Place(variable, holder, entry)
            for holder in holders or self.holders(variable)
            for entry in itertools.product(*keys)
        ]

    def named(self, item, owner=None):
        """The piece that an item's name stands for, or the name if there is not just one."""
        pieces = self.copies[item]
        if item.kind.per_player:
            pieces = [piece for piece in pieces if piece.owner is owner]
        return pieces[0] if len(pieces) == 1 else item

    def written(self, value, type, owner=None):
        """A value as the file gives it. A blank is what the type starts as."""
        if isinstance(type, t.Collection):
            return tuple(self.written(member, type.member, owner) for member in value or ())
        if value is None:
            value = self.blank(type)
        return self.named(value, owner) if isinstance(value, t.Item) else value

    def blank(self, type):
        match type:
            case t.Int():
                return 0 if type.low <= 0 <= type.high else type.low
            case t.Enum():
                return type.words[0]
            case t.Kind():
                return next(iter(type.items.values()))
        blanks = {t.BOOL: False, t.TEXT: "", t.PLAYER: self.seats[0], t.STEP: t.Step(0, 0)}
        return blanks.get(type)

    def as_set(self, members):
        """Each at most once, in the order that their type declares them, with bare names last."""

        def rank(member):
            if isinstance(member, t.Step):
                return member.first, member.second
            if isinstance(member, t.Item):
                return 1, list(member.kind.items.values()).index(member)
            return 0, self.declared[member] if isinstance(member, Piece) else member.index

        return tuple(sorted(set(members), key=rank))

    def start(self, place):
        variable, value = place.variable, place.variable.start
        if isinstance(place.holder, Piece):
            value = place.holder.item.start.get(variable, value)
        for key in place.keys:
            value = (value or {}).get(key[0] if isinstance(key, tuple) else key)
        type = t.entry_type(variable.type)
        if not variable.is_zone:
            value = self.written(value, type, place.owner)
            self.assign(place, self.as_set(value) if isinstance(type, t.Collection) else value)
            return
        self.values[place] = ()
        for item in value or ():
            spare = (piece for piece in self.copies[item] if piece not in self.zone_of)
            own = (p for p in spare if not (p.owner and place.owner) or p.owner is place.owner)
            self.move(next(own), place)

    # Play

    def turn_order(self, first=None):
        index = (first or self.values[self.start_player]).index
        return self.players[index:] + self.players[:index]

    def viewers(self, place):
        if place.variable.seen_by == "owner":
            return self.everyone & {place.owner}
        if place.variable.seen_by == "others":
            return self.everyone - {place.owner}
        return self.everyone if place.variable.seen_by == "everyone" else frozenset()

    def assign(self, place, value):
        if place.variable.is_hidden:
            # The others may not know which entry was set, nor whether it has changed.
            for other in self.places(place.variable) if place in self.knowers else ():
                self.doubt(other, self.viewers(other))
            may_last = place in self.knowers and (
                isinstance(value, tuple) or value == self.values[place]
            )
            unsure = self.knowers[place].unsure if may_last else frozenset()
            self.knowers[place] = Knowers(self.viewers(place), unsure)
        self.values[place] = value

    def move(self, piece, zone, under=False):
        self.pick_out(piece, self.viewers(zone))
        if source := self.zone_of.get(piece):
            self.values[source] = tuple(p for p in self.values[source] if p is not piece)
            self.knowers[piece] = self.knowers[piece].joined_by(self.viewers(zone))
        else:
            self.knowers[piece] = Knowers(self.viewers(zone))
        pile = self.values[zone]
        self.values[zone] = (piece, *pile) if under else (*pile, piece)
        self.zone_of[piece] = zone

    def pick_out(self, piece, onlookers=frozenset()):
        """A piece is moved, shown or marked. If it was picked unseen, those who cannot see into
        its zone lose track of the cards there. `onlookers` see it, but not which copy it is."""
        zone = self.zone_of.get(piece)
        viewers = self.viewers(zone) if zone else frozenset()
        if viewers == self.everyone or is_row(zone) or (zone and len(self.values[zone]) < 2):
            return
        box = (p for p in self.pieces[piece.item.kind] if p not in self.zone_of)
        for other in self.values[zone] if zone else box:
            self.doubt(other, viewers if other.item is piece.item else viewers | onlookers)

    def doubt(self, thing, witnesses):
        sure, unsure = self.knowers[thing]
        self.knowers[thing] = Knowers(sure & witnesses, unsure | (sure - witnesses))

    def reorder(self, zone, pieces):
        self.values[zone] = tuple(pieces)
        for piece in pieces:
            self.knowers[piece] = Knowers(self.viewers(zone))

    def show(self, thing, seats):
        if isinstance(thing, Piece):
            self.pick_out(thing, self.everyone)
        self.knowers[thing] = self.knowers[thing].joined_by(self.everyone & set(seats))

    def is_active(self, piece, player):
        """Whether a piece bends the rules for a player, or with None, lies in a shared zone."""
        zone = self.zone_of.get(piece)
        return bool(zone) and zone.variable.active and zone.owner in (player, None)

    def are_twins(self, a, b):
        """Whether two values are copies of one item, in one zone and with the same state."""
        return (
            isinstance(a, Piece)
            and isinstance(b, Piece)
            and not is_row(self.zone_of.get(a))
            and (a.item, a.owner, self.zone_of.get(a)) == (b.item, b.owner, self.zone_of.get(b))
            and all(
                self.values[place] == self.values[place._replace(holder=b)]
                for variable in a.item.kind.state.values()
                for place in self.places(variable, [a])
            )
        )
