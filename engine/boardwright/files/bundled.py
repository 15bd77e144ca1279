"""Finds the bundled games and schemas, in a wheel or in a checkout."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from boardwright.diagnostics import Diagnostic, Span, error, suggest

_PACKAGE = Path(__file__).resolve().parents[1]
_HOME = _PACKAGE if (_PACKAGE / "games").is_dir() else _PACKAGE.parents[1]
TESTS_SUFFIX = ".tests.yaml"


def schema_path(name: str) -> Path:
    return _HOME / "schemas" / f"{name}.schema.json"


def games_folder() -> Path:
    return _HOME / "games"


def bundled_games() -> dict[str, Path]:
    paths = sorted(games_folder().rglob("*.yaml"), key=lambda path: (len(path.parts), path))
    return {path.stem: path for path in paths if not path.name.endswith(TESTS_SUFFIX)}


def is_path(game: str) -> bool:
    return "/" in game or "\\" in game or game.lower().endswith((".yaml", ".yml"))


def find_game(game: str, beside: Path = Path(), named_at: Span | None = None) -> Path:
    """The file of a bundled game, or of a path that starts from the folder `beside`."""
    if is_path(game):
        return beside / game.replace("\\", "/")
    games = bundled_games()
    if game not in games:
        local = {path.stem for path in beside.glob("*.yaml")}
        hint = f"for your own file, write `{game}.yaml`" if game in local else suggest(game, games)
        raise error("unknown-game", f"no bundled game is called `{game}`", named_at, hint)
    return games[game]


def hidden_by_bundled(
    game: str, beside: Path = Path(), named_at: Span | None = None, besides: Iterable[Path] = ()
) -> Diagnostic | None:
    """Says so if a bundled game's name is also that of a file or folder of the user's."""
    if is_path(game) or not (bundled := bundled_games().get(game)):
        return None
    others = {os.path.realpath(path) for path in [bundled, bundled.parent, *besides]}
    for name in f"{game}.yaml", f"{game}.yml", game:
        if os.path.exists(beside / name) and os.path.realpath(beside / name) not in others:
            message = f"`{game}` is the bundled game, not your `{name}`"
            hint = f"for your own, write `./{name}`"
            return Diagnostic("bundled-name", message, named_at, hint, severity="remark")
    return None
