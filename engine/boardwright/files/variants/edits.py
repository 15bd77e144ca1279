"""Changes to a value that only the checker can work out, since they depend on its type.

An edit is a map with the old value under `value`. Beside it is either code under `=`, members to
add under `+`, or some entries of a `per`. No enum word or id can be one of those three keys.
"""

from __future__ import annotations

import re
from typing import TypeGuard

from boardwright.files.nodes import Entry, Mapping, Node, Scalar, child, entries, is_blank, text_of
from boardwright.files.variants.splice import splice_expression

OLD, CODE, ADDED = "value", "=", "+"
_NUMBER = re.compile(r"-?[0-9]+([.,]0{1,2})?")
_MEMBER = re.compile(r"(-?[0-9]+ *)?[^\W\d]\w*( *\.\. *\w+)?")


def is_edit(node: Node | None) -> TypeGuard[Mapping]:
    return isinstance(node, Mapping) and OLD in node.entries and len(node.entries) > 1


def edit(old: Node, new: Node, key: str | None = None) -> Mapping:
    """`new` goes under `key`, or else is the entries."""
    changes = [Entry(Scalar(key, new.span), new)] if key else entries(new)
    parts = [Entry(Scalar(OLD, old.span), old), *changes]
    return Mapping(new.span, {part.key.text: part for part in parts})


def original(node: Node) -> Node:
    while is_edit(node):
        node = node.entries[OLD].value
    return node


def build_on(old: Node, code: Scalar) -> Node:
    """What code that says `value` makes of a value. A plain sum is itself a value."""
    if code.text.strip() == OLD and not isinstance(old, Scalar):
        return old
    if isinstance(old, Scalar) and not is_blank(old):
        joined = splice_expression(code, old, brackets=False)
        terms = [term.strip() for term in joined.text.split("+") if term.strip()]
        is_sum = not re.search(r"[^+\s]\s*\bvalue\b|\bvalue\b\s*[^+\s]", code.text)
        are_alike = any(all(map(form.fullmatch, terms)) for form in (_NUMBER, _MEMBER))
        if code.text.strip() == OLD or (is_sum and are_alike):
            return joined
    return edit(old, code, CODE)


def covers(new: Mapping, old: Node, keys: list[str]) -> bool:
    """Whether some entries of a `per` leave nothing of its old value, which has those `keys`."""
    if is_blank(old) or text_of(old) == "0" or (keys and new.entries.keys() >= set(keys)):
        return True
    words = re.findall(r"[^\W\d]\w*", text_of(old))
    return bool(words) and new.entries.keys() >= set(words)


def last_word(node: Node, key: str) -> Node | None:
    """What last settled one entry of a `per`."""
    while is_edit(node):
        if found := node.get(key) or node.get(CODE):
            return found
        node = node.entries[OLD].value
    return child(node, key) if isinstance(node, Mapping) else node
