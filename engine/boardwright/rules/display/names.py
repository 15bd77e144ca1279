"""Finds what a name in `display` stands for: `egg`, or in full `Slot.egg` or `effects.egg`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from boardwright.files.nodes import Node, Scalar, entries
from boardwright.files.variants.merge import name_of
from boardwright.language import tree as n
from boardwright.rules.looks import Entitled, Named
from boardwright.rules.model import Rules

Pick: TypeAlias = n.Binder | n.Decision
Scope: TypeAlias = Mapping[str, Named]


class Names:
    def __init__(self, rules: Rules, effects: Node | None) -> None:
        symbols = self.symbols = rules.symbols
        self.rules, self.effects = rules, effects
        measures = [*rules.categories, *rules.tiebreaks]
        # Each scope goes with what is written before the dot.
        self.scopes: list[tuple[str, Scope]] = [
            ("effects", symbols.effects),
            ("formulas", rules.formulas),
            ("events", symbols.events),
            ("actions", symbols.menus),
            ("components", symbols.kinds),
            ("enums", symbols.enums),
            ("players", {seat.name: seat for seat in symbols.seats}),
            ("table", {"start_player": symbols.start_player} | symbols.table),
            ("player", symbols.player),
            ("options", symbols.options),
            ("phases", {p.name: Entitled("phases", p.name) for p in rules.phases}),
            ("scoring", {m.name: Entitled("scoring", m.name) for m in measures}),
        ]
        for menu in symbols.menus.values():
            for action in menu.actions:
                self.scopes.append((menu.name, {action.name: action}))
            for action in dict.fromkeys(added for _, added in menu.added):
                self.scopes.append((menu.name, {action.name: action}))
        for enum in symbols.enums.values():
            self.scopes.append((enum.name, symbols.members(enum)))
        for kind in symbols.kinds.values():
            self.scopes += [(kind.name, s) for s in (kind.fields, kind.state, kind.items)]

    def find(self, name: str, wanted: Any) -> list[tuple[str, Named]]:
        """All of the `wanted` types by this name, each after its full name."""
        head, _, last = name.rpartition(".")
        return [
            (f"{before}.{last}", scope[last])
            for before, scope in self.scopes
            if head in ("", before) and isinstance(scope.get(last), wanted)
        ]

    def known(self, name: str, wanted: Any) -> list[str]:
        """What a misspelt name may have been meant for."""
        return [
            f"{before}.{last}" if "." in name else last
            for before, scope in self.scopes
            for last, thing in scope.items()
            if isinstance(thing, wanted)
        ]

    def is_absent_seat(self, name: str) -> bool:
        """Whether it is a seat at another number of players."""
        match = re.fullmatch(r"(?:players\.)?(?:p([0-9]{1,2})|neutral[0-9]{1,2})", name)
        return bool(match) and int((match and match[1]) or 0) < max(self.rules.player_counts)

    @cached_property
    def questions(self) -> dict[str, list[tuple[n.Effect, Pick]]]:
        """The picks of each effect and action, by the name that is picked and by their step."""
        found: dict[str, list[tuple[n.Effect, Pick]]] = {}
        written = {name_of(entry.key): entry.value for entry in entries(self.effects)}
        units = [unit for _, scope in self.scopes for unit in _effects(scope)]
        for effect in units:
            is_effect = self.symbols.effects.get(effect.name) is effect
            steps = entries(written[effect.name]) if is_effect else []
            for pick in _picks(effect.body):
                names = [pick.local.name] if isinstance(pick, n.Binder) else []
                names += [step.key.text for step in steps if _holds(step.value, pick)][-1:]
                for name in dict.fromkeys(names):
                    found.setdefault(f"{effect.name}.{name}", []).append((effect, pick))
        return found


def _effects(scope: Scope) -> Sequence[n.Effect]:
    first = next(iter(scope.values()), None)
    return [e for e in scope.values() if isinstance(e, n.Effect)] if type(first) is n.Effect else []


def _picks(block: n.Block) -> Iterator[Pick]:
    for node in n.walk(*block):
        if isinstance(node, n.Choose):
            yield from node.binders
        elif isinstance(node, n.ChooseSeveral):
            yield node.binder
        elif isinstance(node, n.Decision):
            yield node


def _holds(step: Node, pick: Pick) -> bool:
    at = pick.span
    return isinstance(step, Scalar) and any(
        (span.source, span.line) == (at.source, at.line) and span.column <= at.column
        for _, span in step.runs or ((0, step.span),)
    )
