"""The games that the start page offers, and what can be chosen for each."""

from __future__ import annotations

import contextlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError, Source, WrongUse
from boardwright.display.looks import looks_of
from boardwright.files.bundled import TESTS_SUFFIX, bundled_games, is_path
from boardwright.files.nodes import child, text_of
from boardwright.files.text import display_name, read_source
from boardwright.files.yaml.reader import read_yaml
from boardwright.language import types as t
from boardwright.rules.declare.settings import setting_text

_MOST_FILES = 200


@dataclass(frozen=True)
class Defaults:
    """What the command line gave, for the pages to start from."""

    game: str | None = None
    players: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    agents: list[str] = field(default_factory=list)
    seed: int | None = None


class Catalogue:
    """A browser can name a bundled game, or rules under the current folder or beside `first`."""

    def __init__(self, first: str | None) -> None:
        self.first = first if first and is_path(first) else None
        beside = [Path(os.path.abspath(self.first)).parent] if self.first else []
        self.folders = [Path.cwd(), *beside]

    def games(self) -> list[dict[str, Any]]:
        own = [self.first] if self.first else []
        for folder in self.folders:
            found = sorted([*folder.glob("*.yaml"), *folder.glob("*.yml")])[:_MOST_FILES]
            own += [display_name(path) for path in found if _looks_like_rules(path)]
        return [
            {"name": name, "title": _title(Path(name)), "isOwn": True}
            for name in dict.fromkeys(own)
        ] + [
            {"name": name, "title": _title(path), "isOwn": False}
            for name, path in bundled_games().items()
        ]

    def checked(self, name: object) -> str:
        if isinstance(name, str) and (name in bundled_games() or name == self.first):
            return name
        if isinstance(name, str) and re.fullmatch(r"[^\0\\]+\.ya?ml", name):
            with contextlib.suppress(ValueError):
                path = Path(os.path.realpath(name))
                if any(path.is_relative_to(os.path.realpath(folder)) for folder in self.folders):
                    return display_name(Path(name))
        raise WrongUse("name a bundled game, or a rules file under the server's folder")


def _looks_like_rules(path: Path) -> bool:
    """By its text, since a file with a mistake is still to be listed."""
    try:
        text = read_source(path).text
    except RulesError:
        return False
    is_rules = re.search(r"^(extends|players) *:", text, re.MULTILINE)
    return bool(is_rules) and not path.name.endswith(TESTS_SUFFIX)


def _title(path: Path) -> str:
    try:
        return _name_in(read_source(path).text) or path.stem
    except RulesError:
        return path.stem


def _name_in(text: str) -> str:
    """Only the line that names it is read, which is far quicker."""
    line = re.search(r"^name *:.*", text, re.MULTILINE)
    return text_of(child(read_yaml(Source("", line[0])), "name")) if line else ""


def described(game: Game) -> dict[str, Any]:
    inner, looks = compiled(game), looks_of(game)
    return {
        "doc": text_of(child(inner.document.root, "doc")),
        "counts": inner.rules.player_counts,
        "options": [
            _option(option, game.options[name]) | {"label": looks.named("options", name)}
            for name, option in inner.rules.symbols.options.items()
        ],
    }


def _option(option: t.Option, value: object) -> dict[str, Any]:
    found: dict[str, Any] = {"name": option.name, "doc": option.doc, "value": setting_text(value)}
    if option.type == t.BOOL:
        return found | {"kind": "flag"}
    if isinstance(option.type, t.Enum):
        return found | {"kind": "word", "words": [word.name for word in option.type.words]}
    if isinstance(option.type, t.Int):
        return found | {"kind": "number", "low": option.type.low, "high": option.type.high}
    return found | {"kind": "text"}
