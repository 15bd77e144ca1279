"""Drops a base's phrase once a variant changes the code that it words, lest a card lie."""

from __future__ import annotations

import re

from boardwright.files.nodes import Mapping, Node, child, entries, text_of, values_in, without
from boardwright.files.variants.merge import name_of

_POWERS = ("when", "modify", "actions")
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
        return any(_changes_item(after, layer, kind, last) for kind in kinds)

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


def _changes_item(root: Mapping, layer: Mapping, kind: str, name: str) -> bool:
    """Whether a layer may give an item other code. Tables are not read yet, so any may."""
    fields = child(root, "components", kind, "fields")
    given = child(layer, "components", kind)
    if child(fields, name) or not given:
        return False
    types = {e.key.text: text_of(child(e.value, "type") or e.value) for e in entries(fields)}
    code = [field for field, type in types.items() if re.search(r"\b(effect|formula)\b", type)]
    return bool(child(given, "rows")) or any(
        child(given, "items", name, key) or child(given, "fields", key) for key in [*code, *_POWERS]
    )
