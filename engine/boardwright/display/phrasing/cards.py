"""What is printed on an item, and the picks on offer, in words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from boardwright.compiler.entries import Entry
from boardwright.display import english
from boardwright.display.english import YOU, capital, sentence
from boardwright.display.looks import looks_for
from boardwright.display.phrasing import expressions as say
from boardwright.display.phrasing import statements
from boardwright.display.phrasing.modifiers import modifier_in_words
from boardwright.display.phrasing.speaker import Speaker
from boardwright.files.nodes import entries, text_of
from boardwright.files.variants.merge import name_of
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.looks import slots_of
from boardwright.runtime.compiled import CompiledGame

_WHOLE_CARD = 200  # the room for an effect that is all that a card does
_LONGEST_BUTTON = 44
_ACTORS = {"owner": YOU, "others": "another player", "anyone": "any player"}


class Ability(NamedTuple):
    """`lead` says when or what it is. One that came from a `field` names it."""

    lead: str
    text: str
    field: t.Field | None = None

    def __str__(self) -> str:
        return f"{self.lead}: {self.text}" if self.lead else self.text


def is_code(field: t.Field) -> bool:
    return isinstance(t.core(field.type), t.Code)


class Phrasing:
    def __init__(self, game: CompiledGame) -> None:
        self.rules, self.speaker = game.rules, Speaker(looks_for(game))
        events = entries(game.document.root.get("events"))
        self.docs = {name_of(entry.key): " ".join(text_of(entry.value).split()) for entry in events}
        self.powers: dict[t.Item, list[Any]] = {}
        for event in self.rules.symbols.events.values():
            for reaction in event.reactions:
                self.powers.setdefault(reaction.item, []).append((event, reaction))
        for formula in self.rules.formulas.values():
            for item, modifier in formula.modifiers:
                self.powers.setdefault(item, []).append((formula, modifier))
        for menu in self.rules.symbols.menus.values():
            for item, action in menu.added:
                self.powers.setdefault(item, []).append((menu, action))
        self.known: dict[t.Item, list[Ability]] = {}
        self.buttons: dict[n.Branch | n.Effect, str] = {}

    def condition(self, node: n.Expression, holds: bool = True) -> str:
        return say.condition(self.speaker, node, holds)

    def abilities(self, item: t.Item) -> list[Ability]:
        """All of an item's code. A phrase for the item stands in for it."""
        if item not in self.known:
            self.known[item] = list(self._abilities(item))
        return self.known[item]

    def _abilities(self, item: t.Item) -> Iterator[Ability]:
        if self.speaker.phrase(item):
            yield Ability("", sentence(self.speaker.spoken_of(item)))
            return
        fields = [field for field in item.kind.fields.values() if is_code(field)]
        for field in fields:
            if (words := self.field_phrase(item, field)) is not None:
                yield Ability("", sentence(words), field)
                continue
            is_sole = len([f for f in fields if f.code]) == 1
            for keys, code in _code_in(item.printed[field]):
                is_plain = is_sole and isinstance(code, n.Effect)
                names = [
                    *map(self.speaker.value, keys),
                    *[self.speaker.noun(field)] * (not is_plain),
                ]
                yield Ability(capital(" ".join(names)), sentence(self._code(code)), field)
        for holder, power in self.powers.get(item, ()):
            if isinstance(holder, n.Event):
                yield self._reaction(holder, power)
            elif isinstance(holder, n.Formula):
                yield Ability("", sentence(modifier_in_words(self._own(power), holder, power)))
            else:
                yield self._action(holder, power)

    def field_phrase(self, item: t.Item, field: t.Field) -> str | None:
        """None unless the item has something in every field that the phrase speaks of."""
        phrase, given = self.speaker.phrase(field), {}
        if phrase is None or item.printed[field] in (None, False, "", (), {}):
            return None
        for part in slots_of(phrase):
            if isinstance(part, t.Field):
                printed = item.printed[part]
                if printed is None or (is_code(part) and isinstance(printed, dict)):
                    return None
                is_runnable = isinstance(printed, n.Effect | n.Formula)
                given[part.name] = (self._code if is_runnable else self.speaker.spoken_of)(printed)
        return self.speaker.fill(phrase, given)

    def _own(self, code: n.Effect | n.Formula) -> Speaker:
        """The first player that a card's formula is given is taken for its owner."""
        player = next((p for p in code.parameters if p.type == t.PLAYER), None)
        names = {player: YOU} if player and isinstance(code, n.Formula) else {}
        is_one_line = isinstance(code, n.Effect) and len(code.body) == 1
        speaker = self.speaker.knowing(names)
        return replace(speaker, room=_WHOLE_CARD) if is_one_line else speaker

    def _code(self, code: Any) -> str:
        if isinstance(code, n.Effect):
            return statements.block(self._own(code), code.body)
        is_condition = code.result == t.BOOL
        return (say.condition if is_condition else say.value)(self._own(code), code.value)

    def _reaction(self, event: n.Event, reaction: n.Reaction) -> Ability:
        actor, effect = _ACTORS[reaction.hears], reaction.effect
        speaker = self._own(effect)
        given = {p.name: english.a(speaker.local_noun(p)) for p in effect.parameters[:-1]}
        doc = self.docs.get(event.name, "").rstrip(".")
        if phrase := speaker.phrase(event):
            lead = speaker.fill(phrase, {"actor": actor} | given)
            names_actor = any(slot.name == "actor" for slot in slots_of(phrase))
            lead += f" ({actor})" * (not names_actor and actor != YOU)
        elif match := re.fullmatch(r"(?i)a player('s)? (.*)", doc):
            lead = f"when {(english.of if match[1] else english.says)(actor, match[2])}"
        else:
            lead = f"when {english.small(doc)}" if doc else f"at “{english.spaced(event.name)}”"
            lead += f" (for {actor})"
        who = YOU if actor == YOU else "that player"
        words = statements.block(speaker.knowing({effect.parameters[-1]: who}), effect.body)
        return Ability(capital(lead), sentence(words))

    def _action(self, menu: n.Menu, action: n.Effect) -> Ability:
        speaker = self._own(action)
        given = [speaker.local(parameter) for parameter in action.parameters]
        words = say.phrased(speaker, action, given) or statements.block(speaker, action.body)
        name = speaker.looks.label(action)
        lead = f"{name} (an action in “{english.spaced(menu.name)}”)"
        return Ability(name if speaker.phrase(action) else lead, sentence(words))

    def labels(self, entry: Entry) -> tuple[str, ...]:
        """The actions and branches that lead to a pick, as buttons would name them."""
        if entry.labels == ("decline",):
            return ("Skip",)
        for way in entry.path:
            if way not in self.buttons:
                self.buttons[way] = capital(self._label(way))
        return tuple(self.buttons[way] for way in entry.path)

    def _label(self, way: n.Branch | n.Effect) -> str:
        speaker = self.speaker
        arguments: list[n.Expression] = []
        if isinstance(way, n.Effect):
            effect = way
        elif len(way.body) == 1 and isinstance(call := way.body[0], n.Call) and _is_bare(way, call):
            effect, arguments = call.written or (call.effect, call.arguments)
        else:
            return way.label
        given = say.arguments(speaker, effect, arguments)
        if effect in speaker.looks.display.labels and not given:
            return speaker.looks.label(effect)
        slots = slots_of(speaker.phrase(effect))
        is_filled = given or not any(isinstance(slot, n.Local) for slot in slots)
        words = say.phrased(speaker, effect, given) if is_filled else None
        if words and (given or len(words) <= _LONGEST_BUTTON):
            return words
        return say.by_name(speaker, effect, [say.operand(speaker, a) for a in arguments])


def _is_bare(branch: n.Branch, call: n.Call) -> bool:
    """Whether a branch has no label but the name of what it calls."""
    return branch.label.partition("(")[0].strip() == call.effect.name


def _code_in(value: Any, keys: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _code_in(inner, (*keys, key))
    elif value is not None:
        yield keys, value
