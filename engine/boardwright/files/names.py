"""Names for the rules, out of the words that people write in a sheet."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

_KEYWORDS = (
    "and as chance choose do each either else false for from if in let may none not of optional "
    "or per repeat require stop to together true under until where while"
)
KEYWORDS = frozenset(_KEYWORDS.split())
RESERVED = KEYWORDS | {"me", "this", "value", "all", "remove", "decline"}
NAME = re.compile(r"[^\W\d]\w{0,199}")


def slug(text: str) -> str:
    """`Dragon's Fire!` is `dragons_fire`. Stored games hold these, so the rule cannot change."""
    plain = unicodedata.normalize("NFKC", text[:400]).lower()
    plain = "".join(c for c in plain if c not in "'’" and unicodedata.category(c)[0] != "M")
    return "_".join(re.findall(r"[^\W_]+", plain))[:150].rstrip("_")


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """The same for `SaltMarsh`, `Salt marsh` and `salt_marsh`."""
    return slug(text).casefold().replace("_", "")


def item_id(text: str, kind: str) -> str | None:
    """The id that a name or a number stands for, if it has a letter or a digit."""
    name = slug(re.sub(r"^([0-9]+)[.,]0+$", r"\1", text))
    if name and (name in RESERVED or not NAME.fullmatch(name)):
        return f"{kind.lower()}_{name}"
    return name or None
