"""What things are called at one place in some code."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from boardwright.display import english
from boardwright.display.looks import Looks
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.looks import Named, Phrase
from boardwright.runtime.names import plain, title

_SHORTEST_NAME = 3  # a local such as `s` is called by its type


class Several(str):
    """The words for a collection, with those for `one` of its members."""

    one: str


@dataclass(frozen=True)
class Speaker:
    """`names` has the words for locals, and `called` the code being spelt out, outermost first.
    `room` is how long the words for an effect with no phrase may be, before its name is used."""

    looks: Looks
    me: str = english.YOU
    names: Mapping[n.Local, str] = field(default_factory=dict)
    called: tuple[n.Effect | n.Formula, ...] = ()
    room: int = 70

    def noun(self, thing: Named) -> str:
        return english.small(self.looks.label(thing))

    def type_noun(self, type: t.Type) -> str:
        type = t.core(type)
        if isinstance(type, t.Kind | t.Enum):
            return self.noun(type)
        return "player" if type == t.PLAYER else "direction" if type == t.STEP else "number"

    def local_noun(self, local: n.Local) -> str:
        if len(local.name) >= _SHORTEST_NAME or not local.name.isascii():
            name = english.spaced(local.name)
            is_adjective = english.is_adjective(name) and t.is_single(local.type)
            noun = self.type_noun(local.type)
            return f"{name} {noun}" if is_adjective and name not in noun else name
        noun = self.type_noun(local.type)
        return noun if t.is_single(local.type) else english.plural(noun)

    def local(self, local: n.Local) -> str:
        if local in self.names:
            return self.names[local]
        if local.name == "this":
            return f"this {self.type_noun(local.type)}"
        return f"the {self.local_noun(local)}"

    def meet(self, local: n.Local) -> tuple[str, Speaker]:
        """A noun for a new local that no other has, and the speaker who knows it."""
        noun = first = self.local_noun(local)
        place = 1
        while f"the {noun}" in self.names.values():
            noun = f"{english.ordinal(place := place + 1)} {first}"
        return noun, self.knowing({local: f"the {noun}"})

    def knowing(self, names: Mapping[n.Local, str]) -> Speaker:
        return replace(self, names={**self.names, **names})

    def value(self, value: Any) -> str:
        """Something that is known before play."""
        if isinstance(value, tuple):
            return english.series([*map(self.value, value)]) or "none"
        if isinstance(value, dict):
            counts = [(key, count) for key, count in value.items() if count]
            return english.series([f"{self.value(c)} {self.value(key)}" for key, c in counts])
        if isinstance(value, t.Item):
            is_proper = title(value) != value.name or value.cell
            name = self.looks.label(value) if is_proper else self.noun(value)
            icon = self.looks.display.icons.get(value)
            return f"{name} ({icon})" if isinstance(icon, str) and icon.isalnum() else name
        if isinstance(value, t.Word | t.Seat):
            return self.noun(value)
        if isinstance(value, t.Step):
            ways = (value.second, "north", "south"), (value.first, "east", "west")
            parts = [f"{abs(by)} {ahead if by > 0 else back}" for by, ahead, back in ways if by]
            return " ".join(parts) or "in place"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "none" if value is None else str(plain(value))

    def phrase(self, thing: Named) -> Phrase | None:
        return self.looks.display.phrases.get(thing)

    def spoken_of(self, value: Any) -> str:
        """A value inside a phrase, where an item goes by a phrase of its own."""
        if isinstance(value, t.Item) and (phrase := self.phrase(value)):
            fields = {f.name: self.value(v) for f, v in value.printed.items()}
            return self.fill(phrase, fields)
        return self.value(value)

    def fill(self, phrase: Phrase, given: Mapping[str, str]) -> str:
        """`(s)` is left out after a 1 or a `you`."""
        words, is_bare = "", False
        for part in phrase:
            if not isinstance(part, str):
                slot = part.slot
                said = self.value(slot.value) if isinstance(slot, t.Option) else given[slot.name]
                said = getattr(said, "one", f"one of {said}") if part.is_one_of else said
                words, is_bare = words + said, said in ("1", english.YOU)
                continue
            if is_bare and words.endswith(english.YOU) and part.startswith("'s"):
                part, is_bare = f"r{part[2:]}", False
            words += re.sub(r"(?<=\w)\((e?s)\)", "" if is_bare else r"\1", part)
        return words.strip()

    def inside(self, code: n.Effect | n.Formula, arguments: Sequence[str]) -> Speaker:
        names = dict(zip(code.parameters, arguments, strict=False))
        return replace(self, names={**self.names, **names}, called=(*self.called, code))
