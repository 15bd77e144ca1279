"""Places in a rules file, by what they hold. In a pattern, `*` is any name."""

from __future__ import annotations

import re
from functools import cache

Place = tuple[str, ...]

BLOCKS = (
    "effects *, actions * *, phases * do, phases * turns do, * * when_empty, "
    "components * state * when_empty, components * items * when *, components * items * actions * *"
)
EXPRESSIONS = (
    "formulas *, scoring * *, invariants *, metrics *, phases * turns until, phases * turns next, "
    "scoring wins, neutrals, "
    "* * starts_with"
)
STATE = "table *, player *, components * state *"
COPIES = "components * copies, components * items * copies"
DEFAULTS = "options * default, components * state * starts_with"
NAMED = (
    "options, enums, components, table, player, phases, actions, actions *, effects, formulas, "
    "events, invariants, scoring *, components * fields, components * state, components * items, "
    "components * items * actions *, components * grid, metrics"
)
PROSE = "name, doc, format, options * doc, events *"


def is_at(place: Place, patterns: str) -> bool:
    return bool(_pattern(patterns).fullmatch("\0".join(place)))


@cache
def _pattern(patterns: str) -> re.Pattern[str]:
    return re.compile(patterns.replace(", ", "|").replace(" ", "\0").replace("*", "[^\0]*"))
