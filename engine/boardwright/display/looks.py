"""The label, colour, icon and picture of everything in a game, with or without a `display`."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from boardwright.api import Game, compiled
from boardwright.display.english import capital, spaced
from boardwright.display.keeping import for_each_game
from boardwright.language import types as t
from boardwright.rules.display import pictures
from boardwright.rules.display.colours import PLAIN, ink_on
from boardwright.rules.looks import Entitled, Layout, Named, Picture, Thing
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.names import title

Icon: TypeAlias = dict[str, Any]

# They differ in lightness too, for those who confuse hues.
_SEAT_COLOURS = (
    *(PLAIN[name] for name in ("blue", "orange", "green", "purple", "red", "yellow", "pink")),
    *("#1f9e9e", PLAIN["brown"], PLAIN["grey"], "#9bc53d", "#1d2f6f"),
)
_TINT_BYTES = 20_000


@dataclass(frozen=True)
class Look:
    """`ink` can be read on `colour`. `picture` is a key of `Looks.pictures`."""

    label: str
    colour: str | None = None
    ink: str | None = None
    icon: Icon | None = None
    picture: str | None = None
    hidden: bool = False

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


class Looks:
    def __init__(self, game: CompiledGame) -> None:
        self.display, self.symbols = game.rules.display, game.rules.symbols
        self.found: dict[Named, Look] = {}
        self.files: dict[str, Path] = {}
        self.tinted: set[str] = set()

    def of(self, thing: Named) -> Look:
        if thing not in self.found:
            colour = self._colour(thing)
            self.found[thing] = Look(
                self.label(thing),
                colour,
                colour and ink_on(colour),
                self._icon(thing),
                self._picture(thing),
                thing in self.display.hidden,
            )
        return self.found[thing]

    def named(self, section: str, name: str) -> str:
        """The label of a phase, a line of the score sheet or an option."""
        return self.label(
            self.symbols.options[name] if section == "options" else Entitled(section, name)
        )

    def layout(self, holder: t.Kind | t.Variable | str) -> Layout:
        return self.display.layouts.get(holder) or Layout()

    @cached_property
    def pictures(self) -> dict[str, Path]:
        """Every file that the rules name, by a name that tells nothing of its folder."""
        for thing in [*self.display.icons, *self.display.pictures]:
            for each in [thing, *(thing.items.values() if isinstance(thing, t.Kind) else ())]:
                self.of(each)
        return dict(self.files)

    def label(self, thing: Named) -> str:
        if thing in self.display.labels:
            return self.display.labels[thing]
        if isinstance(thing, t.Seat):
            if thing.neutral and re.fullmatch(r"neutral\d+", thing.name):
                neutrals = [seat for seat in self.symbols.seats if seat.neutral]
                return "Neutral" + f" {neutrals.index(thing) + 1}" * (len(neutrals) > 1)
            return thing.name if thing.name[-1].isdigit() else capital(spaced(thing.name))
        if isinstance(thing, t.Item):
            return self._title(thing)
        return capital(spaced(getattr(thing, "name", "")))

    def _title(self, item: t.Item) -> str:
        if (name := title(item)) != item.name:
            return name
        kind = item.kind
        values = [item.printed[axis.field] for axis in kind.axes] if item.cell else []
        if item.cell and self.layout(kind).letters and item.cell[0] < 26:
            return f"{chr(ord('a') + item.cell[0])}{getattr(values[1], 'name', values[1])}"
        if values and all(isinstance(value, int) for value in values):
            return f"{self.label(kind)} {','.join(map(str, values))}"
        if values:
            return " ".join(self.label(v) if isinstance(v, Thing) else str(v) for v in values)
        if item.point and (place := re.search(r"_(m?\d+)_(m?\d+)_([nesw]+)$", item.name)):
            cell = f"{place[1]},{place[2]}".replace("m", "-")
            return f"{self.label(kind)} {cell} {place[3].upper()}"
        is_number = re.fullmatch(r"[A-Za-z]\d+", item.name) and not kind.axes
        return f"{self.label(kind)} {item.name}" if is_number else capital(spaced(item.name))

    def _sources(self, item: t.Item) -> list[t.Word | t.Item]:
        """The printed values whose looks an item may take. Another item's count only where a
        grid made this one for it."""
        axes = [axis.field for axis in item.kind.axes] if item.cell else []
        chosen = self.layout(item.kind).colour
        return [
            value
            for field in ([chosen] if chosen else item.kind.fields.values())
            if isinstance(value := item.printed[field], t.Word)
            or (isinstance(value, t.Item) and (field is chosen or field in axes))
            if not (isinstance(value, t.Item) and value.kind is item.kind)
        ]

    def _own_colour(self, thing: Named) -> str | None:
        is_value = isinstance(thing, t.Word | t.Item | t.Seat)
        return self.display.colours.get(thing) or PLAIN.get(getattr(thing, "name", "") * is_value)

    def _colour(self, thing: Named) -> str | None:
        if colour := self._own_colour(thing):
            return colour
        if isinstance(thing, t.Seat):
            seats = self.symbols.seats
            taken = set(map(self._own_colour, seats))
            free = [colour for colour in _SEAT_COLOURS if colour not in taken] or _SEAT_COLOURS
            plain = [seat for seat in seats if not self._own_colour(seat)]
            return PLAIN["grey"] if thing.neutral else free[plain.index(thing) % len(free)]
        if isinstance(thing, t.Item):
            others: list[Named] = [*self._sources(thing), thing.kind]
            return next(filter(None, map(self._own_colour, others)), None)
        return None

    def _icon(self, thing: Named) -> Icon | None:
        item = thing if isinstance(thing, t.Item) else None
        for each in [thing, *([*self._sources(item), item.kind] if item else ())]:
            given = self.display.icons.get(each)
            if isinstance(given, str):
                return {"text": given}
            if given and (name := self._file(given, item)):
                return {"picture": name, **({"tint": True} if name in self.tinted else {})}
        return None

    def _picture(self, thing: Named) -> str | None:
        item = thing if isinstance(thing, t.Item) else None
        given = self.display.pictures
        if name := self._file(given.get(thing), None):
            return name
        if not item:
            return None
        for source in self._sources(item):
            inner = source if isinstance(source, t.Item) else None
            pattern = given.get(inner.kind) if inner else None
            if name := self._file(given.get(source), None) or self._patterned(pattern, inner):
                return name
        if len(item.kind.axes) == 2 and item.kind.state:  # the one picture is the board's
            return self._patterned(given.get(item.kind), item)
        return self._file(given.get(item.kind), item)

    def _patterned(self, picture: Picture | None, item: t.Item | None) -> str | None:
        is_pattern = picture and pictures.PLACEHOLDER.search(picture.pattern)
        return self._file(picture, item) if is_pattern else None

    def _file(self, picture: Picture | None, item: t.Item | None) -> str | None:
        if not (picture and (path := pictures.find(picture, item))):
            return None
        try:
            stamp = path.stat()
            recipe = f"{path} {stamp.st_mtime_ns} {stamp.st_size}"  # a new drawing gets a new name
            name = hashlib.sha256(recipe.encode(errors="replace")).hexdigest()[:16]
            name += path.suffix.lower()
            is_small_svg = name.endswith(".svg") and stamp.st_size < _TINT_BYTES
            if name not in self.files and is_small_svg and b"currentColor" in path.read_bytes():
                self.tinted.add(name)
        except OSError:
            return None
        self.files[name] = path
        return name


def looks_of(game: Game) -> Looks:
    return looks_for(compiled(game))


looks_for = for_each_game(Looks)
