"""Works out a column's type from its cells. Where in doubt it is text, which loses nothing."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from boardwright.diagnostics import RulesError
from boardwright.files.names import RESERVED, slug, squash
from boardwright.files.nodes import Scalar
from boardwright.files.tables.cells import Holds, tidy
from boardwright.files.text import start_of
from boardwright.language.check.literals import read_flag, read_whole

_MOST_WORDS = 30
_REPEATS = 4 / 3  # how often the average word must be used for the words to be an enum
_WORD = re.compile(r"[^\W\d_][\w'’-]*(?: ?[ /] ?[^\W\d_][\w'’-]*){0,2}")
_COUNTED = re.compile(r"([0-9]{1,6}) *(?:[x×] +)?(.*)")
_LIST = re.compile(r"\s*[+,;|]\s*")
_NOWHERE = start_of("")


@dataclass(frozen=True)
class Guess:
    """`type` has `{}` for the name of the enum, if it has `words`."""

    type: str
    words: tuple[str, ...] = ()


TEXT, INT, BOOL = Guess("text"), Guess("int"), Guess("bool")


def name_for(text: str) -> str:
    """`StaminaCost` is `stamina_cost`."""
    return slug(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text))


def _reads(read: Callable[[Scalar], object], texts: set[str]) -> bool:
    try:
        for text in texts:
            read(Scalar(text, _NOWHERE))
    except RulesError:
        return False
    return True


def guess_type(cells: list[str]) -> Guess:
    values = [value for cell in cells if (value := tidy(cell, Holds.VALUE))]
    if not values:
        return TEXT
    distinct = set(values)
    if _reads(read_whole, distinct):
        return INT
    if _reads(read_flag, distinct):
        return BOOL
    if words := _vocabulary(values):
        may_be_none = len(values) < len(cells) or any(value.lower() == "none" for value in distinct)
        return Guess("optional {}" if may_be_none else "{}", words)
    terms = [term for value in values for term in _LIST.split(value)]
    if words := _vocabulary(terms):
        lists = [[squash(term) for term in _LIST.split(value)] for value in distinct]
        has_repeats = any(len(set(members)) < len(members) for members in lists)
        return Guess("int per {}" if has_repeats else "set of {}", words)
    names = [match[2] if (match := _COUNTED.fullmatch(term)) else term for term in terms]
    if not any(" " in name for name in names) and (words := _vocabulary(names)):
        return Guess("int per {}", words)
    return TEXT


def odd_one_out(cells: list[str]) -> int | None:
    """In a column that is mostly whole numbers, the index of the first cell that is not one."""
    values = {n: value for n, cell in enumerate(cells[:1000]) if (value := tidy(cell, Holds.VALUE))}
    odd = [n for n, value in values.items() if not _reads(read_whole, {value})]
    return odd[0] if odd and 2 * len(odd) <= len(values) else None


def _vocabulary(texts: list[str]) -> tuple[str, ...]:
    """The enum's words, if these are a few short ones that come up again and again."""
    words: dict[str, str] = {}
    for text in dict.fromkeys(texts):
        if len(text) > 30 or not _WORD.fullmatch(text) or len(words) > _MOST_WORDS:
            return ()
        if text.lower() != "none":
            word = name_for(text)
            words.setdefault(squash(text), word + "_" * (word in RESERVED))
    return tuple(words.values()) if len(texts) >= _REPEATS * len(words) else ()
