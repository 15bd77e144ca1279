"""Lays a variant over its base."""

from __future__ import annotations

import difflib
import re
from dataclasses import dataclass, replace
from typing import TypeGuard

from boardwright.diagnostics import Note, Report, Span, hints, misspelling, suggest
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    child,
    entries,
    is_blank,
    text_of,
)
from boardwright.files.tables.cells import Holds, holds
from boardwright.files.tables.headings import Kind
from boardwright.files.variants.clashes import GONE, Clashes
from boardwright.files.variants.edits import ADDED, build_on, covers, edit, is_edit, last_word
from boardwright.files.variants.places import (
    BLOCKS,
    COPIES,
    DEFAULTS,
    EXPRESSIONS,
    NAMED,
    STATE,
    Place,
    is_at,
)
from boardwright.files.variants.splice import says_value, splice_block, splice_expression

_KEY = re.compile(r"(.*?)\s*(\(.*\))?(\s+by\s+\w+)?(?:\s+(before|after)\s+(\S+))?\s*", re.DOTALL)
_MOST_COMPARISONS = 1_000_000


def is_removal(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.text == "remove" and not node.quoted


def additions(node: Node) -> list[Node] | None:
    """The members of `{add: […]}`."""
    if isinstance(node, Mapping) and list(node.entries) == ["add"]:
        added = node.entries["add"].value
        return added.items if isinstance(added, Sequence) else [added]
    return None


@dataclass(frozen=True)
class _Key:
    name: str  # what entries are matched by
    has_parameters: bool
    side: str | None
    neighbour: str | None
    key: Scalar  # without its `before` or `after`


def _read_key(key: Scalar) -> _Key:
    if key.text.isidentifier():
        return _Key(key.text, False, None, None, key)
    match = _KEY.fullmatch(key.text[:300])
    assert match
    name = " ".join([match[1], *(match[3] or "").split()])
    kept = replace(key, text=key.text[: match.start(4)].rstrip()) if match[4] else key
    return _Key(name, bool(match[2]), match[4], match[5], kept)


def name_of(key: Scalar) -> str:
    """A key less its parameters and its place."""
    return _read_key(key).name


class Merger:
    """`kind` is the one whose items are being merged, and `removed` gathers the names taken out.
    While `wary`, a new name that is near an old one is warned of, unless that one is `unknown`."""

    def __init__(
        self, report: Report, removed: dict[str, Span], clashes: Clashes, kind: Kind | None = None
    ) -> None:
        self.report, self.removed, self.clashes, self.kind = report, removed, clashes, kind
        self.wary = self.in_variant = True
        self.unknown: set[str] = set()
        self.is_old_item = False
        self.comparisons = 0

    def declared(self, path: Place) -> str | None:
        """The type of the item's field that a place is in, or is an entry of."""
        return self.kind.types.get(path[4]) if self.kind and len(path) > 4 else None

    def holds_value(self, path: Place) -> bool:
        declared = self.declared(path)
        return declared is not None and holds(declared) is Holds.VALUE

    def merge(self, base: Node | None, over: Node, path: Place) -> Node:
        if is_edit(over) and (self.holds_value(path) or is_at(path, DEFAULTS)):
            return over  # as a record stores it
        if base is None:
            return self.maps(Mapping(over.span), over, path) if isinstance(over, Mapping) else over
        added, is_value = additions(over), self.holds_value(path)
        keys = self.kind.keys.get(path[4]) if self.kind and is_value else None
        is_list = "add" not in (keys or ()) if is_value else not isinstance(base, Mapping)
        if added is not None and is_list and not is_at(path, BLOCKS):
            return self.lengthen(base, Sequence(added, over.span), path, keys is not None)
        if is_blank(over) and isinstance(base, Mapping) and not is_value:
            return base
        base, over = _spell_out(base, over, path)
        if isinstance(over, Mapping) and keys is not None and len(path) == 5:
            return self.change_entries(base, over, path, keys)
        if isinstance(over, Mapping):
            if not isinstance(base, Mapping):
                self.clashes.replace(path, base, over)
            return self.maps(base if isinstance(base, Mapping) else Mapping(over.span), over, path)
        merged = self.splice(base, over, path) if _says_value(over) else over
        self.clashes.replace(path, base, over, merged is not over)
        return merged

    def lengthen(self, base: Node, added: Sequence, path: Place, is_per: bool) -> Node:
        if isinstance(base, Mapping) or (is_per and not re.search(r"[^\W\d]|^$", text_of(base))):
            return edit(base, added, ADDED)
        old, new = _members(base), []
        for member in added.items:
            twin = next((m for m in old if text_of(m) == text_of(member) != ""), None)
            if path[0] == "enums" and twin and self.clashes.is_rival(twin.span):
                self.clashes.replace((*path, text_of(member)), twin, member)
            else:
                new.append(member)
        return Sequence([*old, *new], added.span)

    def change_entries(self, base: Node, over: Mapping, path: Place, keys: list[str]) -> Node:
        """The other entries of a `per` stay, whether the base has one cell or a cell for each."""
        unresolved = [
            entry
            for entry in entries(over)
            if (_says_value(entry.value) or is_removal(entry.value))
            and (is_edit(base) or not child(base, entry.key.text))
        ]
        if isinstance(base, Mapping) and not is_edit(base) and not unresolved:
            return self.maps(base, over, path)
        for entry in entries(over):
            old = last_word(base, entry.key.text)
            self.clashes.replace((*path, entry.key.text), old, entry.value)
        if not unresolved and covers(over, base, keys):
            return self.maps(Mapping(over.span), over, path)
        for entry in filter(lambda entry: is_removal(entry.value), entries(over)):
            over = over.having(entry.key.text, Scalar("", entry.value.span))
        return edit(base, over)

    def splice(self, base: Node, code: Scalar, path: Place) -> Node:
        declared = self.declared(path) or ""
        if is_at(path, BLOCKS) or is_at(path[:-1], BLOCKS) or re.search(r"\beffect\b", declared):
            return splice_block(code, base)
        if is_at(path, DEFAULTS) or self.holds_value(path):
            return build_on(base, code)
        if not isinstance(base, Scalar):
            return code
        if is_at(path, COPIES):
            count = re.sub(r"^([0-9]+)[.,]0+$", r"\1", base.text.strip()) or "1"
            return splice_expression(code, base if count == base.text else Scalar(count, base.span))
        if declared.startswith("formula") and is_blank(base):
            blank = "false" if declared.endswith("bool") else "0"
            return splice_expression(code, Scalar(blank, code.span))
        if is_at(path, EXPRESSIONS) or declared.startswith("formula"):
            return splice_expression(code, base)
        return code

    def implied(self, path: Place, over: Node) -> Node | None:
        """What the base means by saying nothing of a field or of the copies."""
        is_field = self.kind and len(path) == 5 and self.is_old_item
        if self.kind and is_field and (path[4] in self.kind.types or path[4] == "copies"):
            default = self.kind.defaults.get(path[4])
            if isinstance(over, Mapping) and not self.holds_value(path):
                return None
            return default or Scalar("", over.span)
        return Scalar("", over.span) if is_at(path, "components * copies") else None

    def maps(self, base: Mapping, over: Mapping, path: Place) -> Mapping:
        merged = {_read_key(entry.key).name: entry for entry in entries(base)}
        old_names, given = [name for name in merged if name not in self.unknown], dict[str, Entry]()
        fewest = min((len(entries(old.value)) for old in merged.values()), default=0)
        for entry in entries(over):
            self.report.stop_if_flooded()
            key = _read_key(entry.key)
            old = merged.get(key.name)
            if first := given.get(key.name):
                note, hint = Note("first here", first.key.span), "join the two, or rename one"
                self.report.error(
                    "duplicate", f"`{key.name}` is given twice", key.key.span, hint, note
                )
                continue
            given[key.name] = entry
            place = (*path, key.name)
            if is_at(path, "components * items"):
                self.is_old_item = bool(old or (self.kind and self.kind.is_grid))
            if not old and (removal := self.clashes.rival_removal(place)):
                outcome = None if is_removal(entry.value) else GONE
                self.clashes.add(place, removal, key.key.span, outcome)
                continue
            self.clashes.settle(place)
            if is_removal(entry.value):
                if old:
                    del merged[key.name]
                    self.removed[key.name] = key.key.span
                    self.clashes.remove(place, old.value, key.key)
                elif not (self.implied(place, entry.value) or self.clashes.is_settled(place)):
                    message = f"there is no `{key.name}` to remove"
                    self.report.error(
                        "unknown-name", message, key.key.span, suggest(key.name, merged)
                    )
                continue
            is_new = not old and not key.side and old_names
            if is_new and not self.check_new(key, entry.value, old_names, fewest, path):
                continue
            if old and self.wary and is_at(path, NAMED):
                self.clashes.join(place, old.value, entry)
            was = old.value if old and not is_blank(old.value) else self.implied(place, entry.value)
            value = self.merge(was or (old.value if old else None), entry.value, place)
            # Messages point at the newer key, unless only the older one has the parameters.
            keeps_old = old and not key.has_parameters and old.key.text != key.key.text
            merged[key.name] = Entry(old.key if old and keeps_old else key.key, value)
            if key.side:
                merged = self.place(merged, key)
        return Mapping(base.span, {entry.key.text: entry for entry in merged.values()})

    def place(self, merged: dict[str, Entry], key: _Key) -> dict[str, Entry]:
        names = [name for name in merged if name != key.name]
        if key.neighbour not in names:
            message = f"there is no `{key.neighbour}` to put `{key.name}` {key.side}"
            hint = (
                suggest(key.neighbour or "", names) or "to add to plain code, write `value` in it"
            )
            self.report.error("unknown-name", message, key.key.span, hint)
            return merged
        names.insert(names.index(key.neighbour) + (key.side == "after"), key.name)
        return {name: merged[name] for name in names}

    def check_new(self, key: _Key, value: Node, names: list[str], fewest: int, path: Place) -> bool:
        """Whether a new entry may stand. A misspelt name must not pass as one. `fewest` is the
        least that an entry of the base holds."""
        name, span = key.name, key.key.span
        if is_at(path, BLOCKS):
            if words := re.fullmatch(r"\w+ +(\w+) +\w+", name):
                hint = suggest(words[1], ["before", "after"])
            else:
                hint = hints(suggest(name, names), f"a new step says `{name} after {names[-1]}`")
            self.report.error("unknown-name", f"the base has no step `{name}`", span, hint)
            return False
        is_code = is_at((*path, name), f"{BLOCKS}, {EXPRESSIONS}")
        if is_code and isinstance(value, Scalar) and says_value(value) and is_at(path, NAMED):
            message = f"the base has no `{name}` for `value` to stand for"
            self.report.error("unknown-name", message, span, suggest(name, names))
            return False
        self.comparisons += len(names)
        if self.wary and is_at(path, NAMED) and self.comparisons < _MOST_COMPARISONS:
            meant = misspelling(name, names)
            if meant and re.sub(r"\d+", "0", meant) == re.sub(r"\d+", "0", name):
                meant = None  # numbered names differ little by design
            if path[-1] == "items":  # giving too few fields is another sign
                if self.in_variant and len(entries(value)) < fewest:
                    meant = meant or misspelling(name, names, loosely=True)
            elif path[0] in ("scoring", "invariants", "metrics") or is_at(path, "actions *"):
                # Nothing needs to name these, so no other check would notice.
                meant = meant or _same_but_for_a_little(name, names)
            if meant:
                hint = f"did you mean `{meant}`? If it is new, write `{name} after {names[-1]}`"
                old = "the base" if self.in_variant else "the table"
                message = f"`{name}` adds a new entry, and changes nothing in {old}"
                self.report.warning("similar-name", message, span, hint)
        return True


def _same_but_for_a_little(name: str, names: list[str]) -> str | None:
    """`school_pts` for `school_points`, or `young_and_eggs` for `eggs_and_young`. One word
    swapped for an unlike one is how parallel entries are named."""
    words = name.split("_")
    for other in names:
        theirs = other.split("_")
        a, b = ("_".join(w for w in x if w not in y) for x, y in ((words, theirs), (theirs, words)))
        if difflib.SequenceMatcher(None, a, b).ratio() >= (0.65 if len(a) < len(name) else 0.8):
            return other
    return None


def _says_value(node: Node) -> TypeGuard[Scalar]:
    return isinstance(node, Scalar) and says_value(node)


def _members(node: Node) -> list[Node]:
    return node.items if isinstance(node, Sequence) else [] if is_blank(node) else [node]


def _spell_out(base: Node, over: Node, path: Place) -> tuple[Node, Node]:
    """Writes a short option, field or state entry in full, so that it merges with a long one."""

    def under(key: str, node: Node) -> Node:
        entry = Entry(Scalar(key, node.span), node)
        return node if isinstance(node, Mapping) else Mapping(node.span, {key: entry})

    def is_start(node: Node) -> bool:
        return bool(re.fullmatch(r"-?\d+|true|false", text_of(node)))

    if is_at(path, "options *"):
        return under("default", base), under("default", over)
    if is_at(path, "components * fields *") and Mapping in (type(base), type(over)):
        return under("type", base), under("type", over)
    if is_at(path, STATE) and _says_value(over):
        return under("starts_with" if is_start(base) else "type", base), under("starts_with", over)
    if is_at(path, STATE) and not (is_start(base) and is_start(over)):
        base, over = (under("starts_with" if is_start(n) else "type", n) for n in (base, over))
    return base, over
