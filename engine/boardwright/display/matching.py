"""The names that a person types, and finding them in what was typed."""

from __future__ import annotations

import re
import unicodedata

from boardwright.language import types as t
from boardwright.runtime.names import title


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


def label(item: t.Item) -> str:
    """An item's name, after its id where that says something else. A card that only stands for
    another item takes its name too."""
    name, axes = title(item), item.kind.axes
    if name == item.name and item.cell and len(axes) == 1:
        stands_for = item.printed[axes[0].field]
        name = title(stands_for) if isinstance(stands_for, t.Item) else name
    return (
        f"{item.name} {name}"
        if re.fullmatch(r"\D{1,2}\d+", item.name) and name != item.name
        else name
    )
