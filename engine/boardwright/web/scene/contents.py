"""What lies on the table: the piles of cards, and all other state as marks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from boardwright.compiler.layout.schema import Place
from boardwright.language import types as t
from boardwright.runtime.names import plain, text
from boardwright.runtime.observe.view import SeatView
from boardwright.web.scene.keys import Json, filled, key_of
from boardwright.web.scene.kit import Kit

_MOST_ZEROS = 8  # a `per` with no more entries than this shows those that are 0


class Contents:
    """`things` says what each piece that has been drawn is called on the page. Face-down cards in
    a row are drawn as one, unless they are `on_offer`."""

    def __init__(self, kit: Kit, view: SeatView, on_offer: Collection[int] = ()) -> None:
        self.kit, self.view, self.on_offer = kit, view, on_offer
        self.memory, self.layout, self.codes = view.memory, view.layout, view.codes
        self.things: dict[int, str] = {}
        self.likeness: dict[str, tuple[str, str]] = {}  # of cards with nothing on them
        self.standing = defaultdict[int, list[Json]](list)
        symbols = self.layout.rules.symbols
        self.table = self.area(symbols.table.values(), 0)
        self.players = [self.area(symbols.player.values(), s.index + 1) for s in symbols.seats]
        self.spots: dict[str, Json] = {}
        for piece, thing in kit.fixed.items():
            if lying := self.lying_on(piece, thing):
                self.spots[thing] = lying

    def area(self, variables: Iterable[t.Variable], holder: int) -> Json:
        counters, piles = [], []
        for variable in variables:
            if variable in self.kit.hidden:
                continue
            if variable.is_zone:
                piles += self.piles(variable, holder, f"{key_of(variable)}@{holder}")
            elif not self.stands(variable, holder) and (
                marks := self.marks(variable, holder, True)
            ):
                counters.append({"of": key_of(variable), "marks": marks})
        return {"counters": counters, "piles": piles}

    def stands(self, variable: t.Variable, holder: int) -> bool:
        """State that names places of a board is drawn on them, as a pawn is."""
        if variable not in self.kit.pawns:
            return False
        (place,) = self.layout.places(variable, holder)
        if not self.view.knows(place):
            return False
        is_set = isinstance(place.type, t.Collection)
        pieces = self.view.members(place, t.core(place.type)) if is_set else [self.memory[place.at]]
        if any(piece and piece not in self.kit.fixed for piece in pieces):
            return False
        seat = holder - 1 if holder else None
        for piece in filter(None, pieces):
            role = "flag" if is_set or not holder else "pawn"
            self.standing[piece].append(filled(of=key_of(variable), seat=seat, role=role))
        return True

    def lying_on(self, piece: int, thing: str) -> Json:
        marks, piles, memory = list[Json](), list[Json](), self.memory
        for variable, address, blank in self.kit.state_on(piece):
            if address and memory[address] == blank:
                continue
            if variable.is_zone:
                found = self.piles(variable, piece, f"{thing}.{variable.name}")
                piles += [pile for pile in found if pile["cards"]]
            else:
                marks += self.marks(variable, piece)
        marks += self.standing.get(piece, ())
        return filled(marks=marks, piles=piles) if marks or piles else {}

    def piles(self, variable: t.Variable, holder: int, name: str) -> list[Json]:
        found = []
        for place in self.layout.places(variable, holder):
            keys = [key_of(key) for key in self.keys(place)]
            thing = "/".join([name, *keys])
            pile = {"thing": thing, "of": key_of(variable), "cards": self.cards(place, thing)}
            found.append(pile | filled(keys=keys))
        return found

    def cards(self, place: Place, pile: str) -> list[Json]:
        """From the bottom."""
        if place.variable.seen_by == "nobody" and (deck := self.plain_deck(place, pile)):
            return [deck]
        found: list[Json] = []
        may_join = False
        for index, piece in enumerate(self.view.pile(place)):
            if self.view.sees(piece):
                thing = self.things[piece] = f"{pile}/{index}"
                card = {"thing": thing, "face": self.kit.keys[piece]}
                found.append(card | (lying := self.lying_on(piece, thing)) | self.clues(piece))
                if not lying:
                    self.likeness[thing] = pile, self.kit.keys[piece]
                may_join = False
                continue
            back, clues = self.kit.backs[piece], self.clues(piece)
            is_apart = bool(clues) or piece in self.on_offer or place.variable.seen_by == "others"
            if may_join and not is_apart and found[-1]["back"] == back:
                found[-1]["count"] = found[-1].get("count", 1) + 1
                continue
            thing = self.things[piece] = f"{pile}/{index}"
            found.append({"thing": thing, "back": back} | clues)
            may_join = not is_apart
        return found

    def plain_deck(self, place: Place, pile: str) -> Json | None:
        """A short cut for a pile of like backs, which is most of the cards in many games."""
        pieces = self.layout.contents(self.memory, place.at)
        backs = {self.kit.backs[piece] for piece in pieces}
        if len(pieces) < 2 or len(backs) > 1 or self.layout.clues.fields:
            return None
        if any(map(self.view.sees, pieces)) or not set(pieces).isdisjoint(self.on_offer):
            return None
        thing = self.things[pieces[0]] = f"{pile}/0"
        return {"thing": thing, "back": backs.pop(), "count": len(pieces)}

    def clues(self, piece: int) -> Json:
        """What a card may still be, as far as it has been narrowed down."""
        kind = self.codes.piece(piece).item.kind
        if kind not in self.layout.clues.fields:
            return {}
        left = self.layout.clues.left(kind, self.view.ruled_out(piece))
        return filled(
            clues=[
                {"label": self.kit.looks.label(field), "values": [*map(_printed, values)]}
                for field, values in left.items()
            ]
        )

    def keys(self, place: Place) -> Iterator[t.Word | t.Seat | t.Item]:
        type = place.variable.type
        for index in place.keys:
            assert isinstance(type, t.Per)
            yield self.codes.keys(type.key)[index]
            type = type.value

    def marks(self, variable: t.Variable, holder: int, with_zeros: bool = False) -> list[Json]:
        places, found = self.layout.places(variable, holder), []
        with_zeros &= len(places) <= _MOST_ZEROS
        for place in places:
            if not self.view.knows(place):
                values: list[Json] = [{"text": "?"}]
            elif isinstance(place.type, t.Collection):
                member = place.type.member
                values = [
                    self.held(code, member, place) for code in self.view.members(place, member)
                ]
                if place.row.holds_pieces:  # the order of the box would say what they are
                    values.sort(key=lambda value: value.get("back", ""))
            else:
                code, type = self.memory[place.at], place.type
                is_blank = code == self.codes.none(type) and isinstance(type, t.Optional)
                is_zero = not code and (type == t.BOOL or isinstance(type, t.Int))
                if is_blank or (is_zero and (type == t.BOOL or not with_zeros)):
                    continue
                values = [{}] if type == t.BOOL else [self.held(code, t.required(type), place)]
            head: Json = {"of": key_of(variable)}
            if place.keys:
                head["keys"] = [key_of(key) for key in self.keys(place)]
            if variable in self.kit.plan.turns:
                head["role"] = "turns"
            found += [head | value for value in values]
        return found

    def held(self, code: int, type: t.Type, place: Place) -> Json:
        if self.view.is_face_down(code, place):
            return {"back": self.kit.backs[code]}
        return self.value(code, type)

    def value(self, code: int, type: t.Type) -> Json:
        """One that the seat knows."""
        if isinstance(type, t.Int):
            return {"count": int(code)}
        if type == t.PLAYER:
            return {"seat": code - 1}
        if isinstance(type, t.Kind):
            return {"look": self.kit.keys[code]}
        if isinstance(type, t.Enum):
            return {"look": key_of(type.words[code - 1])}
        return {"text": text(self.view.names.decode(code, type))}

    def thing(self, piece: int) -> str | None:
        return self.things.get(piece) or self.kit.fixed.get(piece)


def _printed(value: t.Value) -> Json:
    if isinstance(value, t.Item | t.Word | t.Seat):
        return {"look": key_of(value)}
    return {"text": text(plain(value))}
