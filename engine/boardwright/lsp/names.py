"""Everything that a game names, sorted into spaces in which a name has one meaning."""

from __future__ import annotations

from collections.abc import Mapping as Named
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from boardwright.files.document import Document
from boardwright.files.nodes import Node, entries
from boardwright.files.variants.merge import name_of
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.symbols import SymbolTable
from boardwright.language.verbs import VERBS

Space: TypeAlias = tuple[str, ...]
_OF_THE_LANGUAGE = {
    "builtin", "verb", "keyword", "given", "type", "key", "setting", "file", "label",
    "string", "number", "operator", "comment",
}  # fmt: skip


@dataclass(frozen=True)
class Symbol:
    """The same in a base and in its variants. A space is a sort and an owner, such as
    `("field", "Card")`. `thing` is what the checker made of it, if it could."""

    space: Space
    name: str
    thing: Any = field(default=None, compare=False)

    @property
    def sort(self) -> str:
        return self.space[0]

    @property
    def is_declared(self) -> bool:
        """Whether it is a game's own name, and no word of the language."""
        return self.sort not in _OF_THE_LANGUAGE


Choices: TypeAlias = Named[str, Symbol]


def bare_name(key: str) -> str:
    return key.replace("(", " ").partition(" ")[0]


def holder_space(holder: t.Type | None) -> Space:
    return "variable", "table" if holder is None else str(holder)


def plain(sort: str, *names: str) -> dict[str, Symbol]:
    """Words of the language, which nobody declares."""
    return {name: Symbol((sort,), name) for name in names}


class Names:
    def __init__(self, symbols: SymbolTable, document: Document | None) -> None:
        self.symbols, self.document = symbols, document
        self.spaces: dict[Space, dict[str, Symbol]] = {}
        self._add(("builtin",), {function.name.lower(): function for function in Builtin})
        self._add(("verb",), VERBS)
        self._add(("option",), symbols.options)
        self._add(("enum",), symbols.enums)
        self._add(("kind",), symbols.kinds)
        self._add(("seat",), {seat.name: seat for seat in symbols.seats})
        self._add(holder_space(None), {"start_player": symbols.start_player, **symbols.table})
        self._add(holder_space(t.PLAYER), symbols.player)
        self._add(("effect",), symbols.effects)
        self._add(("formula",), symbols.formulas)
        self._add(("event",), symbols.events)
        self._add(("menu",), symbols.menus)
        for menu in symbols.menus.values():
            actions = [*(effect for _, effect in menu.added), *menu.actions]
            self._add(("action", menu.name), {action.name: action for action in actions})
        for enum in symbols.enums.values():
            self._add(("word", enum.name), symbols.members(enum))
        for kind in symbols.kinds.values():
            self._add(("item", kind.name), kind.items)
            self._add(("field", kind.name), kind.fields)
            self._add(holder_space(kind), kind.state)
        self._add(("set",), {k.per_player: k for k in symbols.kinds.values() if k.per_player})

    def _add(self, space: Space, things: Named[str, object]) -> None:
        self.spaces[space] = {name: Symbol(space, name, thing) for name, thing in things.items()}

    def of(self, *space: str) -> Choices:
        """An `entry` is a key that only the document has, such as a phase, by the keys above."""
        if space not in self.spaces and space[0] == "entry":
            found = entries(self.node_at(*space[1:]))
            self._add(space, {name_of(entry.key): entry for entry in found})
        return self.spaces.get(space, {})

    def node_at(self, *place: str) -> Node | None:
        node: Node | None = self.document.root if self.document else None
        for key in place:
            node = next((e.value for e in entries(node) if bare_name(e.key.text) == key), None)
        return node

    def members(self, type: t.Type | None) -> Choices:
        if isinstance(type, t.Enum | t.Kind):
            return self.of("word" if isinstance(type, t.Enum) else "item", type.name)
        if type == t.BOOL:
            return plain("keyword", "true", "false")
        return self.of("seat") if type == t.PLAYER else {}

    @cached_property
    def types(self) -> Choices:
        return {**self.of("enum"), **self.of("kind")}

    @cached_property
    def by_thing(self) -> dict[int, Symbol]:
        """By `id`, since the nodes of a tree hold all sorts of things."""
        spaces = (names for space, names in self.spaces.items() if space[0] not in ("set", "entry"))
        return {id(symbol.thing): symbol for names in spaces for symbol in names.values()}
