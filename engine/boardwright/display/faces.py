"""An item's face as plain data, which the table and the print page both draw."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from boardwright.api import Game, compiled
from boardwright.display.english import capital, sentence
from boardwright.display.keeping import for_each_game
from boardwright.display.looks import Look, looks_for
from boardwright.display.phrasing import phrasing_for
from boardwright.display.phrasing.cards import Ability, is_code
from boardwright.language import types as t
from boardwright.rules.looks import CARD_AREAS, Thing, slots_of
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.names import plain

Json: TypeAlias = dict[str, Any]


def _part(text: str, look: Look | None = None) -> Json:
    look = look or Look("")
    return {"text": text, "icon": look.icon, "colour": look.colour, "ink": look.ink}


def _is_blank(value: Any) -> bool:
    return all(map(_is_blank, value.values())) if isinstance(value, dict) else not value


class Faces:
    def __init__(self, game: CompiledGame) -> None:
        self.looks, self.phrasing = looks_for(game), phrasing_for(game)
        self.speaker = self.phrasing.speaker
        self.known: dict[t.Item, Json] = {}

    def face(self, item: t.Item) -> Json:
        """`fields` has the printed values, each with its `area`, and `text` the rest."""
        if item not in self.known:
            marks, lines = self.marks(item), self.lines(item)
            face = self._blank(item.kind.name, self.looks.of(item)) | {"id": item.name}
            told = [face["title"], *(mark["text"] for mark in marks)]
            self.known[item] = face | {
                "fields": marks,
                "text": [
                    {"lead": line.lead, "text": line.text, "shown_if": self._test(item, line.field)}
                    for line in lines
                ],
                "summary": " ".join([f"{'. '.join(told)}.", *map(str, lines)]),
            }
        return self.known[item]

    def back(self, kind: t.Kind, back: Json) -> Json:
        """A hidden item. `back` has what the view gives of the fields that still show."""
        look, marks = self.looks.of(kind), list[Json]()
        for field in kind.back:
            alike = (i for i in kind.items.values() if plain(i.printed[field]) == back[field.name])
            if (item := next(alike, None)) and not _is_blank(value := item.printed[field]):
                marks.append(self._mark(field, value, None) | {"area": "foot", "shown_if": None})
        parts = (part for mark in marks for part in mark["parts"])
        tint = next(({"colour": p["colour"], "ink": p["ink"]} for p in parts if p["colour"]), {})
        summary = ". ".join([f"Hidden {self.speaker.noun(kind)}", *(m["text"] for m in marks)])
        face = {"fields": marks, "summary": f"{summary}.", "picture": None, "is_back": True}
        return self._blank(kind.name, look) | face | tint

    def key(self, faces: list[Json]) -> Json | None:
        """A card that says what the icons on some others mean, since paper has no tooltips."""
        marks = [mark for face in faces for mark in face["fields"]]
        used = [part["icon"] for mark in marks for part in mark["parts"] if part["icon"]]
        looks = [self.looks.of(thing) for thing in self.looks.display.icons]
        meant = {str(look.icon): look for look in reversed(looks) if look.icon in used}
        fields: list[Json] = [
            {"name": "", "label": look.label, "text": look.label, "parts": [_part("", look)]}
            | {"is_plain": True, "area": "foot", "shown_if": None}
            for look in reversed(meant.values())
        ]
        summary = f"Key: {', '.join(look.label for look in meant.values())}."
        return (
            self._blank("", Look("Key")) | {"fields": fields, "summary": summary} if meant else None
        )

    def _blank(self, kind: str, look: Look) -> Json:
        return {
            "id": None,
            "kind": kind,
            "title": look.label,
            "colour": look.colour,
            "ink": look.ink,
            "icon": look.icon,
            "picture": look.picture,
            "fields": [],
            "text": [],
        }

    def _test(self, item: t.Item, field: t.Field | None) -> list[str | bool] | None:
        test = self.looks.layout(item.kind).shown_if.get(field) if field else None
        return [*test] if test else None

    def _shown(self, item: t.Item) -> Iterator[tuple[t.Field, str | None, str | None]]:
        """The fields that say something, each with its area and its phrase. One that another's
        phrase has spoken of is not said again, unless the layout gives it a place."""
        kind, layout = item.kind, self.looks.layout(item.kind)
        places = {field: area for area in CARD_AREAS for field in layout.areas.get(area, ())}
        phrases = {f: self.phrasing.field_phrase(item, f) for f in kind.fields.values()}
        said = {
            part
            for field, words in phrases.items()
            if words is not None and not self.looks.of(field).hidden
            for part in slots_of(self.speaker.phrase(field))
            if part is not field
        }
        said |= {*slots_of(self.speaker.phrase(item))}
        said |= {axis.field for axis in kind.axes if item.cell}
        for field in dict.fromkeys([*places, *kind.fields.values()]):
            value, area = item.printed[field], places.get(field)
            is_title = field.name == "name" and field.type == t.TEXT
            if is_title or is_code(field) or field.from_map or self.looks.of(field).hidden:
                continue
            if isinstance(value, t.Word) and self.looks.of(value).hidden:
                continue
            if _is_blank(value) and field in layout.if_blank:
                yield field, area, layout.if_blank[field]
                continue
            is_corner_zero = area in ("left", "right") and type(value) is int
            if (area or field not in said) and (is_corner_zero or not _is_blank(value)):
                yield field, area, phrases[field]

    def marks(self, item: t.Item) -> list[Json]:
        is_borrowed = item.cell and len(item.kind.axes) == 1  # two decks may share their titles
        label = self.looks.label(item.kind)
        kind: Json = {"name": "", "label": label, "text": label, "parts": [_part(label)]}
        kind |= {"is_plain": False, "area": "heading", "shown_if": None}
        return [kind] * bool(is_borrowed) + [
            self._mark(field, item.printed[field], phrase)
            | {"area": area or "foot", "shown_if": self._test(item, field)}
            for field, area, phrase in self._shown(item)
            if area or (phrase is None and field.type != t.TEXT)
        ]

    def lines(self, item: t.Item) -> list[Ability]:
        """Text fields, fields that have a phrase and no place, and then the item's code."""
        found = [
            Ability(
                "",
                sentence(phrase) if phrase else " ".join(str(item.printed[field]).split()),
                field,
            )
            for field, area, phrase in self._shown(item)
            if not area and (phrase is not None or field.type == t.TEXT)
        ]
        abilities = self.phrasing.abilities(item)
        return found + [a for a in abilities if not (a.field and self.looks.of(a.field).hidden)]

    def in_sentences(self, item: t.Item) -> set[t.Field]:
        """The fields that an item's `lines` speak of, other than its plain text."""
        worded = [
            line.field
            for line in self.lines(item)
            if line.field and line.field.type != t.TEXT
            if self.phrasing.field_phrase(item, line.field) is not None
        ]
        phrases = [self.speaker.phrase(item), *map(self.speaker.phrase, worded)]
        slots = (slot for phrase in phrases for slot in slots_of(phrase))
        return {*worded, *(slot for slot in slots if isinstance(slot, t.Field))}

    def _mark(self, field: t.Field, value: Any, phrase: str | None) -> Json:
        """`is_plain` if the parts mean little without the field's label before them."""
        look = self.looks.of(field)
        if phrase is not None or value is True:
            words = capital(phrase or look.label)
            own = self.looks.of(value) if isinstance(value, Thing) else look
            parts, is_plain = [_part(words, look if look.colour or look.icon else own)], False
        elif field.type == t.Collection(t.STEP):
            words, is_plain = f"{look.label}: {self.speaker.value(value)}", True
            parts = [_part("") | {"shape": [[step.first, step.second] for step in value]}]
        else:
            told = list(self._parts(value))
            words = f"{look.label}: {', '.join(words for words, _ in told)}"
            parts = [part for _, part in told]
            if look.icon and len(parts) == 1 and not parts[0]["icon"]:
                parts = [parts[0] | {"icon": look.icon}]
            is_plain = not all(part["icon"] for part in parts)
        names = {"name": field.name, "label": look.label}
        return names | {"text": words, "parts": parts, "is_plain": is_plain}

    def _parts(self, value: Any) -> Iterator[tuple[str, Json]]:
        """Each in full, and as it is drawn: an icon stands in for its label."""
        if isinstance(value, tuple):
            for member in value:
                yield from self._parts(member)
        elif isinstance(value, dict):
            for key, entry in value.items():
                if not _is_blank(entry):
                    look, name = self.looks.of(key), self.speaker.value(key)
                    count = "" if entry is True or entry == 1 else self.speaker.value(entry)
                    words = f"{count} {name}" if type(entry) is int else f"{name} {count}"
                    whole = f"1 {name}" if type(entry) is int and not count else words.strip()
                    yield whole, _part(count if look.icon else words.strip(), look)
        elif isinstance(value, Thing):
            look = self.looks.of(value)
            has_own_icon = value in self.looks.display.icons and look.icon
            shown = look if has_own_icon else Look("", look.colour, look.ink)
            yield look.label, _part("" if has_own_icon else look.label, shown)
        else:
            yield self.speaker.value(value), _part(self.speaker.value(value))


faces_for = for_each_game(Faces)


def faces_of(game: Game) -> Faces:
    return faces_for(compiled(game))
