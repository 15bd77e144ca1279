"""Lays a variant over its base."""

from __future__ import annotations

import difflib
import re
from dataclasses import dataclass, replace
from functools import cache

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
from boardwright.files.variants.splice import says_value, splice_block, splice_expression

Path = tuple[str, ...]
_KEY = re.compile(r"(.*?)\s*(\(.*\))?(\s+by\s+\w+)?(?:\s+(before|after)\s+(\S+))?\s*", re.DOTALL)
# Places in a rules file, where `*` is any name.
_BLOCKS = (
    "effects *, actions * *, phases * do, phases * turns do, * * when_empty, "
    "components * state * when_empty, components * items * when *, components * items * actions * *"
)
_EXPRESSIONS = (
    "formulas *, scoring * *, invariants *, phases * turns until, neutrals, * * starts_with"
)
_STATE = "table *, player *, components * state *"
_NAMED = (
    "options, enums, components, table, player, phases, actions, actions *, effects, formulas, "
    "events, invariants, scoring *, components * fields, components * state, components * items, "
    "components * items * actions *, components * grid"
)
_MOST_COMPARISONS = 1_000_000


def _is(path: Path, places: str) -> bool:
    return bool(_pattern(places).fullmatch("\0".join(path)))


@cache
def _pattern(places: str) -> re.Pattern[str]:
    return re.compile(places.replace(", ", "|").replace(" ", "\0").replace("*", "[^\0]*"))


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


class Merger:
    """`fields` holds the declared types of the kind whose items are being merged, and `removed`
    gathers the names taken out. While `wary`, a new name that is near an old one is warned of."""

    def __init__(
        self, report: Report, removed: dict[str, Span], fields: Node | None = None
    ) -> None:
        self.removed = removed
        self.report = report
        self.fields = fields
        self.wary = self.in_variant = True
        self.comparisons = 0

    def merge(self, base: Node | None, over: Node, path: Path) -> Node:
        if base is None:
            return self.maps(Mapping(over.span), over, path) if isinstance(over, Mapping) else over
        added = additions(over)
        if added is not None and not isinstance(base, Mapping) and not _is(path, _BLOCKS):
            return Sequence([*_members(base), *added], over.span)
        if is_blank(over) and isinstance(base, Mapping):
            return base
        base, over = _spell_out(base, over, path)
        if isinstance(over, Mapping):
            return self.maps(base if isinstance(base, Mapping) else Mapping(over.span), over, path)
        if isinstance(over, Scalar) and says_value(over):
            return self.splice(base, over, path)
        return over

    def splice(self, base: Node, code: Scalar, path: Path) -> Scalar:
        in_item = _is(path[:4], "components * items *") and len(path) > 4
        field = child(self.fields, path[4]) if in_item else None
        declared = text_of(child(field, "type") or field)
        if _is(path, _BLOCKS) or _is(path[:-1], _BLOCKS) or re.search(r"\beffect\b", declared):
            return splice_block(code, base)
        if isinstance(base, Scalar):
            if _is(path, _EXPRESSIONS) or declared.startswith("formula"):
                return splice_expression(code, base)
            if declared not in ("", "text") or _is(path, "options * default"):
                return splice_expression(code, base, brackets=False)
        return code

    def maps(self, base: Mapping, over: Mapping, path: Path) -> Mapping:
        merged = {_read_key(entry.key).name: entry for entry in entries(base)}
        old_names, given = list(merged), dict[str, Entry]()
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
            if is_removal(entry.value):
                if merged.pop(key.name, None):
                    self.removed[key.name] = key.key.span
                else:
                    message = f"there is no `{key.name}` to remove"
                    self.report.error(
                        "unknown-name", message, key.key.span, suggest(key.name, merged)
                    )
                continue
            is_new = not old and not key.side and old_names
            if is_new and not self.check_new(key, entry.value, old_names, fewest, path):
                continue
            value = self.merge(old.value if old else None, entry.value, (*path, key.name))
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

    def check_new(self, key: _Key, value: Node, names: list[str], fewest: int, path: Path) -> bool:
        """Whether a new entry may stand. A misspelt name must not pass as one. `fewest` is the
        least that an entry of the base holds."""
        name, span = key.name, key.key.span
        if _is(path, _BLOCKS):
            if words := re.fullmatch(r"\w+ +(\w+) +\w+", name):
                hint = suggest(words[1], ["before", "after"])
            else:
                hint = hints(suggest(name, names), f"a new step says `{name} after {names[-1]}`")
            self.report.error("unknown-name", f"the base has no step `{name}`", span, hint)
            return False
        is_code = _is((*path, name), f"{_BLOCKS}, {_EXPRESSIONS}")
        if is_code and isinstance(value, Scalar) and says_value(value) and _is(path, _NAMED):
            message = f"the base has no `{name}` for `value` to stand for"
            self.report.error("unknown-name", message, span, suggest(name, names))
            return False
        self.comparisons += len(names)
        if self.wary and _is(path, _NAMED) and self.comparisons < _MOST_COMPARISONS:
            meant = misspelling(name, names)
            if meant and re.sub(r"\d+", "0", meant) == re.sub(r"\d+", "0", name):
                meant = None  # numbered names differ little by design
            if path[-1] == "items":  # giving too few fields is another sign
                if self.in_variant and len(entries(value)) < fewest:
                    meant = meant or misspelling(name, names, loosely=True)
            elif path[0] in ("scoring", "invariants") or _is(path, "actions *"):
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


def _members(node: Node) -> list[Node]:
    return node.items if isinstance(node, Sequence) else [] if is_blank(node) else [node]


def _spell_out(base: Node, over: Node, path: Path) -> tuple[Node, Node]:
    """Writes a short option, field or state entry in full, so that it merges with a long one."""

    def under(key: str, node: Node) -> Node:
        entry = Entry(Scalar(key, node.span), node)
        return node if isinstance(node, Mapping) else Mapping(node.span, {key: entry})

    def is_start(node: Node) -> bool:
        return bool(re.fullmatch(r"-?\d+|true|false", text_of(node)))

    if _is(path, "options *"):
        return under("default", base), under("default", over)
    if _is(path, "components * fields *") and Mapping in (type(base), type(over)):
        return under("type", base), under("type", over)
    if _is(path, _STATE) and not (is_start(base) and is_start(over)):
        base, over = (under("starts_with" if is_start(n) else "type", n) for n in (base, over))
    return base, over
