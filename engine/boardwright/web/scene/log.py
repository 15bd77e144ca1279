"""The story as one seat reads it. Seats and items stay apart from the text, so that the page can
give people's names and point at things."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from boardwright.api import Game, State, position_of
from boardwright.display import english
from boardwright.display.story import sentence
from boardwright.language import types as t
from boardwright.rules.analysis.pieces import Piece
from boardwright.runtime.trace.story import Line, Part, Story
from boardwright.web.scene.keys import Json, filled, fixed_thing, key_of
from boardwright.web.scene.kit import Kit
from boardwright.web.scene.views import PUBLIC

Word = str | Json


class Teller:
    def __init__(self, game: Game, kit: Kit) -> None:
        self.game, self.kit, self.looks = game, kit, kit.looks
        symbols = kit.rules.symbols
        self.seats = {seat.name: seat for seat in symbols.seats}
        kinds = [kind for kind in symbols.kinds.values() if not self.looks.of(kind).hidden]
        # A card may share its name with the place that it stands for.
        self.items, self.cards = (
            {item.name: item for kind in [*kinds, *winning] for item in kind.items.values()}
            for winning in (kit.plan.drawn, kit.plan.cards)
        )
        self.words = {word.name: word for enum in symbols.enums.values() for word in enum.words}

    def tell(self, line: Line, readers: int) -> Json | None:
        """As far as all the `readers` know it. With none, it is told whole, and with its rule."""
        if line.knowers & readers != readers:
            return None
        parts = [
            part if part.knowers & readers == readers else _veiled(part) for part in line.parts
        ]
        told = filled(kind=line.kind, seat=line.seat, follows=line.follows)
        if not readers and line.rule:
            told["rule"] = {"file": line.rule.source.name, "line": line.rule.line}
        match line.kind:
            case "phase":
                return told | {"words": [self.looks.named("phases", parts[0].title)]}
            case "turn":
                return told | {"words": []}
            case "pick":
                return told | {"words": _joined(self.pick(line._replace(parts=tuple(parts))))}
            case "move":
                way = (word for part in parts[1:] for word in self.place(part, is_move=True))
                card = self.cards.get(parts[0].text) if parts[0].title else None
                what = [self.item(card, None)] if card else _joined(self.value(parts[0]))
                if parts[-1].text.startswith(": "):  # a clue, which the cards themselves show
                    return told | {"kind": "detail", "words": what + _joined(way)}
                return told | {"words": what, "way": _joined(way)}
            case "detail":
                if self.path(parts[0].text)[2] in self.kit.hidden:
                    return None
                rest = (word for part in parts[1:] for word in self.value(part))
                return told | {"words": _joined(iter([*self.place(parts[0]), *rest]))}
        return told | {"words": _joined(word for part in parts for word in self.value(part))}

    def pick(self, line: Line) -> Iterator[Word]:
        _, labels, *picked = line.parts
        if labels.text:
            words = sentence(self.game, line._replace(parts=(Part(""), labels)), None)
            yield english.capital(english.spaced(words)) + ":" * bool(picked)
        elif not line.follows and labels.title:
            yield english.capital(english.spaced(labels.title.strip("() "))) + ": "
        for part in picked:
            name, is_named, number = part.title.partition(" = ")
            if is_named and number == part.text:
                yield _counted(english.spaced(name), number)
            else:
                yield from self.value(part, line.seat)
        if line.seat is None:
            yield " (by chance)"

    def value(self, part: Part, owner: int | None = None) -> Iterator[Word]:
        """A seat, an item or a list of them, or else plain text."""
        names = part.text.split(", ")
        found = [self.named(name, owner, bool(part.title)) for name in names]
        if all(found):
            for index, words in enumerate(found):
                yield from [", "] * bool(index) + words
        elif part.text.endswith("'s ") and part.text[:-3] in self.seats:
            yield from _owned_by(self.seats[part.text[:-3]])
        elif part.text in self.words:
            yield english.small(self.looks.label(self.words[part.text]))
        else:
            yield part.title or part.text

    def named(self, name: str, owner: int | None, may_be_item: bool) -> list[Word]:
        if name in self.seats:
            return [{"seat": self.seats[name].index}]
        seat, _, rest = name.rpartition(".")
        if not (may_be_item and rest in self.items and (not seat or seat in self.seats)):
            return []
        return [self.item(self.items[rest], self.seats[seat].index if seat else owner)]

    def item(self, item: t.Item, owner: int | None) -> Json:
        word = {"look": key_of(item)}
        if item.kind in self.kit.plan.drawn and (owner is not None or not item.kind.per_player):
            holder = owner + 1 if owner is not None and item.kind.per_player else 0
            word["thing"] = fixed_thing(Piece(item, holder))
        return word

    def path(self, name: str) -> tuple[t.Seat | None, t.Item | None, t.Variable | None]:
        """The parts of a name such as `p0.green_2.pile`."""
        *holders, last = name.partition("[")[0].split(".")
        symbols = self.kit.rules.symbols
        seat = self.seats.get(holders[0]) if holders else None
        items = (x.get(holders[-1]) for x in (self.items, self.cards) if holders[bool(seat) :])
        item = next((item for item in items if item and last in item.kind.state), None)
        variables = item.kind.state if item else symbols.player if seat else symbols.table
        return seat, item, variables.get(last)

    def place(self, part: Part, is_move: bool = False) -> Iterator[Word]:
        seat, item, variable = self.path(part.text)
        if not variable:
            yield (part.title or part.text).replace("_", " ")
            return
        if seat:
            yield from _owned_by(seat)
        if item:
            yield self.item(item, seat.index if seat else None)
        if not (item and is_move and sum(v.is_zone for v in item.kind.state.values()) == 1):
            label = self.looks.label(variable)
            start = " " if item else "the " if is_move and not seat else ""
            yield start + (english.small(label) if seat or start else label)
        for key in re.findall(r"\[(.*?)\]", part.text):
            yield from [" (", *self.value(Part(key, key)), ")"]


def _counted(name: str, number: str) -> str:
    """A number that was picked as `name`, which may be what it counts."""
    if len(name) == 1:
        return number
    return english.amount(number, name) if english.plural(name) == name else f"{name} {number}"


def _owned_by(seat: t.Seat) -> list[Word]:
    return [{"seat": seat.index}, "'s "]


def _veiled(part: Part) -> Part:
    """`hidden(main)` reads as `something hidden (main)`."""
    words = re.sub(r"^hidden\.?", "something hidden ", part.veil).strip()
    return Part(words)


def _joined(words: Iterator[Word]) -> list[Word]:
    found: list[Word] = []
    for word in words:
        if isinstance(word, str) and found and isinstance(found[-1], str):
            found[-1] += word
        elif word:
            found.append(word)
    return found


class Feed:
    """The log of one browser. Lines that it has may change, when a secret comes out or a move is
    taken back, so an update says how many to keep."""

    def __init__(self, teller: Teller, seat: int | None) -> None:
        self.teller, self.seat, self.story = teller, seat, Story()
        everyone = teller.kit.layout.everyone
        self.readers = 0 if seat is None else everyone if seat == PUBLIC else 1 << seat
        self.told: list[Json] = []
        self.counts = [0]  # how many have been told before each line of the story

    def update(self, state: State) -> Json:
        old, new = self.story, position_of(state).story()
        same = min([_shared_start(old.lines, new.lines), *(old.withheld.keys() ^ new.withheld)])
        del self.counts[same + 1 :]
        kept, lines = self.counts[same], list[Json]()
        for index, line in enumerate(new.lines[same:], same):
            is_withheld = self.seat is not None and new.withheld.get(index, self.seat) != self.seat
            if not is_withheld and (told := self.teller.tell(line, self.readers)):
                lines.append(told | filled(beside=self._is_beside(new.lines, index)))
            self.counts.append(kept + len(lines))
        # A change that this seat cannot see must not show in where the update starts.
        unchanged = _shared_start(self.told[kept:], lines)
        self.story, self.told[kept:] = new, lines
        return {"from": kept + unchanged, "lines": lines[unchanged:]}

    def _is_beside(self, lines: Sequence[Line], index: int) -> bool:
        """Whether it is a pick that was made at the same time as the last one told."""
        start = lines[index].together
        if start is None or lines[index].kind != "pick":
            return False
        told = (at for at in range(start, index) if self.counts[at + 1] > self.counts[at])
        return any(lines[at].kind == "pick" for at in told)


def _shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    if old == new[: len(old)]:
        return len(old)
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
