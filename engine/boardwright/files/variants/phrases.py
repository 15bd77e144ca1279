"""Drops a base's phrase once a variant changes the code that it words, lest a card lie."""

from __future__ import annotations

import re

from boardwright.files.nodes import Mapping, Node, child, entries, text_of, values_in, without
from boardwright.files.variants.merge import name_of

_ANY_NAME = r"\w+"
_EFFECT = r"(?m)(?<![.\w])\w+(?=\s*(?:[(),;+#]|$))"  # not state after a dot, nor a verb


def less_outdated(before: Mapping, after: Mapping, layer: Mapping) -> Mapping:
    """`after` is `before` with the `layer` laid on."""
    display, phrases = after.get("display"), child(after, "display", "phrases")
    inherits = child(before, "display", "phrases")
    if not (inherits and isinstance(display, Mapping) and isinstance(phrases, Mapping)):
        return after
    effects = _changed(_blocks(before), _blocks(after), _EFFECT)
    formulas = _changed(_code(before.get("formulas")), _code(after.get("formulas")), _ANY_NAME)
    code_names = {*_blocks(after), *_code(after.get("formulas")), *_code(after.get("events"))}

    def is_outdated(key: str) -> bool:
        head, _, last = key.rpartition(".")
        if head == "formulas":
            return last in formulas
        if head == "effects" or child(after, "actions", head, last):
            return last in effects
        if head in effects or (not head and last in effects | formulas):
            return True
        kinds = [head] if head or last in code_names else list(_code(after.get("components")))
        words = text_of(phrases.get(key))
        return any(_changes_item(after, layer, kind, last, words) for kind in kinds)

    restated = {entry.key.text for entry in entries(child(layer, "display", "phrases"))}
    outdated = [key for key in phrases.entries if key not in restated and is_outdated(key)]
    return after.having("display", display.having("phrases", without(phrases, outdated)))


def _code(section: Node | None) -> dict[str, str]:
    return {
        name_of(entry.key): "\n".join(part.text for part in values_in(entry.value))
        for entry in entries(section)
    }


def _blocks(root: Mapping) -> dict[str, str]:
    """Effects and actions. Those that share a name count as one."""
    found = _code(root.get("effects"))
    for menu in entries(root.get("actions")):
        for name, text in _code(menu.value).items():
            found[name] = f"{found.get(name, '')}\n{text}"
    return found


def _changed(old: dict[str, str], new: dict[str, str], calls: str) -> set[str]:
    """What differs, and all that calls it however indirectly."""
    found = fresh = {name for name, text in old.items() if new.get(name) != text}
    uses = {name: set(re.findall(calls, text)) for name, text in new.items()} if found else {}
    while fresh := {name for name, used in uses.items() if used & fresh} - found:
        found = found | fresh
    return found


def _changes_item(root: Mapping, layer: Mapping, kind: str, name: str, phrase: str) -> bool:
    """Whether a layer may change something on an item that its phrase does not follow. Tables are
    not read yet, so any may."""
    given = child(layer, "components", kind)
    if child(root, "components", kind, "fields", name):
        return False
    followed = {"name", "copies", *re.findall(r"(\w+)\}", phrase)}
    changed = {name_of(entry.key) for entry in entries(child(given, "items", name))}
    return bool(child(given, "rows") or changed - followed)
