"""The little English grammar that wording needs."""

from __future__ import annotations

import re
from collections.abc import Sequence

YOU = "you"
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_IRREGULAR = {"is": "are", "has": "have", "was": "were", "does": "do"}
_MODALS = ("can", "may", "must", "will", "would")


def spaced(name: str) -> str:
    """`game_end` or `GameEnd` as words."""
    parted = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda m: f" {m[0].lower()}", name)
    return " ".join(parted.replace("_", " ").split()) or name


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capital(words) + "." * (words[-1:].isalnum() or words[-1:] in ")”")


def small(words: str) -> str:
    """A label inside a sentence. One with more capitals is taken for a proper name."""
    return words[:1].lower() + words[1:] if words[1:] == words[1:].lower() else words


def a(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    return f"an {noun}" if re.match(r"(?i)[aeio]|u(?!ni|s)", noun) else f"a {noun}"


def plural(noun: str) -> str:
    if not noun.isascii() or re.search(r"(fish|[^s]s|sheep|deer)$", noun):
        return noun
    if re.search(r"(s|x|ch|sh)$", noun):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if re.search(r"[^aeiou]y$", noun) else f"{noun}s"


def amount(number: str, noun: str) -> str:
    """`noun` is the name of a counter, which is often a plural already."""
    is_plural = re.search(r"[^sui]s$", noun) and not noun.endswith("ies")
    return f"{number} {noun[:-1] if number == '1' and is_plural else noun}"


def ordinal(place: int) -> str:
    return _ORDINALS[place - 2] if place - 2 < len(_ORDINALS) else f"number {place}"


def times(count: str) -> str:
    return {"1": "once", "2": "twice"}.get(count, f"{count} times")


def series(parts: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if parts[1:] else "".join(parts)


def path(labels: Sequence[str]) -> str:
    """Labels that lead one to another."""
    return ", ".join([*labels[:1], *map(small, labels[1:])])


def negated(clause: str) -> str:
    """Only a simple clause takes its `not` inside."""
    verbs = re.findall(r"\b(?:can|may|is|are)\b", clause)
    if len(verbs) != 1 or re.search(r"\b(and|or|not|no|if|a|an|some|any|all|every)\b|,", clause):
        return f"it is not so that {clause}"
    return re.sub(rf"\b{verbs[0]}\b", "cannot" if verbs[0] == "can" else f"{verbs[0]} not", clause)


def of(owner: str, noun: str) -> str:
    if owner == YOU:
        return f"your {noun}"
    return f"the {noun} of {owner}" if owner.count(" ") > 2 else f"{owner}'s {noun}"


def says(subject: str, verb: str, holds: bool = True) -> str:
    """`verb` is in the third person, and may have more words after it."""
    first, space, rest = verb.partition(" ")
    stem = _IRREGULAR.get(first) or re.sub(r"(?<=ch|sh|ss)es$|s$", "", first)
    if first in _MODALS:
        first = first if holds else "cannot" if first == "can" else f"{first} not"
    elif first in ("is", "was"):
        first = (stem if subject == YOU else first) + " not" * (not holds)
    elif not holds:
        first = f"{'do' if subject == YOU else 'does'} not {stem}"
    elif subject == YOU:
        first = stem
    return f"{subject} {first}{space}{rest}"


def is_adjective(name: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,}(ed|ing)|given|taken|chosen|old|new|next|other|kept", name))


def as_verb(name: str) -> str:
    """A flag's name as what is said of its holder: `has beacon`, `fits`, `is used`."""
    first = name.partition(" ")[0]
    return name if first in _MODALS or re.search(r"[^su]s$", first) else f"is {name}"
