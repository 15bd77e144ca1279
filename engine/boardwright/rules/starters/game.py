"""A small game to start from, and what every file that `new` writes has in common."""

from __future__ import annotations

import json
import re
from pathlib import Path

from boardwright.files.bundled import schema_path
from boardwright.files.text import find_lookalike


def schema_line() -> str:
    return f"# yaml-language-server: $schema={schema_path('rules').as_uri()}\n"


def yaml_text(text: str) -> str:
    """Text as a YAML key or value that reads back the same."""
    plain = re.fullmatch(r"[\w./][\w ./()'+-]*(?<! )", text) and text not in ("null", "remove")
    if plain and find_lookalike(text) is None and len(text) < 100:
        return text
    return "".join(
        char if char.isprintable() else f"\\U{ord(char):08x}"
        for char in json.dumps(text, ensure_ascii=False)
    )


def new_game() -> str:
    return schema_line() + Path(__file__).with_name("game.yaml").read_text(encoding="utf-8")
