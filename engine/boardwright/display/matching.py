"""Finds a name in what a person has typed."""

from __future__ import annotations

import re
import unicodedata


def words_of(entry: str) -> list[str]:
    """Less case, accents and punctuation, and with full-width digits made plain."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", entry) if not "\u0300" <= c <= "\u036f")
    return re.findall(r"(?<!\w)-\d+|[^\W_]+", unicodedata.normalize("NFC", bare).casefold())


def mentions(entry: list[str], name: str) -> bool:
    """Whether the entry's words come in the name in order, whole or begun. A number is whole."""
    rest = iter(words_of(name))
    return bool(entry) and all(
        any(word == part if part[-1].isdigit() else word.startswith(part) for word in rest)
        for part in entry
    )
