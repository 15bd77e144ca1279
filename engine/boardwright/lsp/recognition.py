"""Tells our files from other YAML by their top-level keys, even while they are half typed."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal

from boardwright.diagnostics import misspelling
from boardwright.files.bundled import TESTS_SUFFIX, bundled_games, is_path
from boardwright.lsp.schemas import properties, schema

Format = Literal["rules", "tests"]
YAML_SUFFIXES = (".yaml", ".yml")
_TOP_KEY = re.compile(r"""^["']?([\w$.-]+)["']? *:(?:[ \t]+([^#\n]*)|$)""", re.MULTILINE)
# Other tools have `components`, `phases`, `actions` and `events`, but hardly these beside them.
_TELLING = {"players", "player", "table", "effects", "formulas", "scoring", "invariants"}
_COMMON = {"name", "doc", "options", "extends"}
_PLAYERS = re.compile(r"\d+( *\.\. *\d*)?|\[[^{]*")


def format_of(path: Path, text: str, was: Format | None = None) -> Format | None:
    """A file that `was` ours stays so until its keys say otherwise."""
    if path.suffix.lower() not in YAML_SUFFIXES:
        return None
    keys = {key: value.strip() for key, value in _TOP_KEY.findall(text)}
    if "game" in keys and ("tests" in keys or path.name.endswith(TESTS_SUFFIX)):
        return "tests"
    known = keys.keys() & properties(schema(was or "rules")).keys()
    if len(keys) - len(known) >= max(len(known), 2):
        return None
    if was:
        return was
    sections = known - _COMMON
    if len(sections) > 1 and sections & _TELLING:
        return "rules"
    is_all_ours = len(known) == len(keys)
    if is_all_ours and (keys.get("format") == "1" or _PLAYERS.fullmatch(keys.get("players", ""))):
        return "rules"
    if "extends" in keys:
        is_variant = (is_all_ours and sections) or _names_a_game(keys["extends"])
        return "rules" if is_variant else None
    return None


def _names_a_game(value: str) -> bool:
    name, games = value.strip("[]\"' ").partition(",")[0], bundled_games()
    return name in games or (not is_path(name) and bool(misspelling(name, games)))


def extended_files(text: str) -> list[str]:
    """The paths after `extends`. A file that extends one of ours is ours too."""
    found = re.search(r"^extends *:(.*(?:\n *- .*)*)", text, re.MULTILINE)
    parts = re.split(r"[,\n]", found[1].partition(" #")[0]) if found else []
    return [name for part in parts if is_path(name := part.strip("-[]\"' \r"))]
