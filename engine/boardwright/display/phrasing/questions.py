"""What a decision asks, in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from boardwright.compiler.entries import Entry
from boardwright.display import english
from boardwright.display.english import capital, small
from boardwright.display.phrasing import phrasing_for
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.looks import Named, slots_of
from boardwright.runtime.compiled import CompiledGame

_MOST_NAMED = 3  # of the actions on offer
_LONGEST_LEAD = 60


class Questions:
    """`known` has the values of the parameters that the decider knows."""

    def __init__(self, game: CompiledGame) -> None:
        self.phrasing, self.purposes = phrasing_for(game), game.actions.purposes
        self.speaker, graph = self.phrasing.speaker, game.program.call_graph
        self.owners = {
            node: unit
            for unit in graph.nodes
            if isinstance(unit, n.Effect)
            for node in n.walk(*unit.body)
            if isinstance(node, n.Binder)
        }
        display = self.speaker.looks.display
        # An effect that takes a zone runs as copies, which keep its places in the file.
        self.written = {
            (type(thing), thing.span): thing
            for thing in [*display.phrases, *display.labels]
            if isinstance(thing, n.Node | n.Effect)
        }
        self.earlier = {
            binder: node.binders[:at]
            for node in graph.all_nodes()
            if isinstance(node, n.Choose)
            for at, binder in enumerate(node.binders)
        }

    def ask(
        self, node: n.Node, entries: Sequence[Entry], count: int, known: Mapping[n.Local, Any]
    ) -> str:
        """`entries` are those on offer, but for `decline`."""
        ways = list(dict.fromkeys(self.phrasing.labels(entry) for entry in entries))
        binders = {entry.binder for entry in entries}
        phrases = {binder and self._filled(binder, known) for binder in binders}
        binder = binders.pop() if len(binders) == 1 else None
        if not entries:
            return "There is nothing that you can do here"
        if len(phrases) == 1 and (words := phrases.pop()):
            return capital(words + f" (choose {count})" * (count > 1))
        if isinstance(node, n.Decision) and (words := self._filled(node, known)):
            return capital(words)
        if binder and len(ways) == 1:
            lead = english.path(ways[0]) or self._lead(binder, known)
            pick = self._pick(binder, count)
            is_said = lead.endswith(pick.removeprefix("choose"))
            return capital(lead if is_said else ": ".join(filter(None, [lead, pick])))
        if isinstance(node, n.Offer) and (words := self._filled(node.menu, known)):
            return capital(words)
        firsts = list(dict.fromkeys(small(way[0]) for way in ways if way))
        if not 0 < len(firsts) <= _MOST_NAMED:
            return "Choose an action" if isinstance(node, n.Offer) else "Choose one"
        is_optional = isinstance(node, n.MayRepeat) or getattr(node, "optional", False)
        if isinstance(node, n.Either):  # its labels are the designer's, and need not be verbs
            return f"{capital(english.series(firsts, 'or'))}?"
        words = english.series(firsts, "or")
        return f"You may {words}" if is_optional else capital(words)

    def _pick(self, binder: n.Binder, count: int) -> str:
        speaker = self.speaker
        noun, type = speaker.local_noun(binder.local), binder.local.type
        if noun == "number" or not isinstance(type, t.Int):
            is_again = any(
                speaker.local_noun(b.local) == noun for b in self.earlier.get(binder, ())
            )
            some = f"another {noun}" if is_again else english.a(noun)
            kind = speaker.type_noun(type)
            some = some if count == 1 else f"{count} {english.plural(noun)}"
            is_vague = isinstance(type, t.Enum) and kind not in noun
            return f"choose {some}" if not is_vague else f"choose {english.a(kind)} ({noun})"
        return f"choose {'how many' if english.plural(noun) == noun else 'the'} {noun}"

    def _lead(self, binder: n.Binder, known: Mapping[n.Local, Any]) -> str:
        """What the pick is for. An item's code goes unnamed, as the item may be hidden."""
        effect, looks = self.owners.get(binder), self.speaker.looks
        if effect and (label := looks.display.labels.get(self._as_written(effect))):
            return label
        if effect and not effect.this:
            words = self._filled(effect, known)
            if words and len(words) <= _LONGEST_LEAD:
                return words
        return english.spaced(self.purposes.at(binder.span))

    def _filled(self, thing: Named, known: Mapping[n.Local, Any]) -> str | None:
        """None if there is no phrase, or it speaks of something that is not known."""
        phrase = self.speaker.phrase(self._as_written(thing))
        values = {(x.span, x.name, x.type): value for x, value in known.items()}
        wanted = [(x.span, x.name, x.type) for x in slots_of(phrase) if isinstance(x, n.Local)]
        if not phrase or not all(key in values for key in wanted):
            return None
        return self.speaker.fill(phrase, {k[1]: self.speaker.spoken_of(values[k]) for k in wanted})

    def _as_written(self, thing: Named) -> Named:
        if not isinstance(thing, n.Node | n.Effect):
            return thing
        return self.written.get((type(thing), thing.span), thing)

    def under_way(self, effect: n.Effect, known: Mapping[n.Local, Any]) -> str:
        """A paused effect, if it works on an item."""
        items = [value for value in known.values() if isinstance(value, t.Item)]
        if not items:
            return ""
        if effect.this:
            return self.speaker.looks.label(known[effect.this])
        names = ", ".join(map(self.speaker.looks.label, items))
        return self._filled(effect, known) or f"{self.speaker.noun(effect)}: {names}"
