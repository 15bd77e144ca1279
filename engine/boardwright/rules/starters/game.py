"""A small game to start from, and what every file that `new` writes has in common."""

from __future__ import annotations

from pathlib import Path

from boardwright.files.bundled import schema_path


def schema_line() -> str:
    return f"# yaml-language-server: $schema={schema_path('rules').as_uri()}\n"


def new_game() -> str:
    return schema_line() + Path(__file__).with_name("game.yaml").read_text(encoding="utf-8")
