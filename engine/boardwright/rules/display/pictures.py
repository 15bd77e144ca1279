"""Finds the pictures that rules name. None may lie outside the folder of the file that names it."""

from __future__ import annotations

import os
import re
from pathlib import Path, PureWindowsPath

from boardwright.diagnostics import Report, error, suggest
from boardwright.files import watched
from boardwright.files.bundled import games_folder
from boardwright.files.nodes import Scalar
from boardwright.files.sources import real_path
from boardwright.language import types as t
from boardwright.rules.looks import Picture

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def read_picture(node: Scalar, folder: Path | None) -> Picture:
    """The bundled pictures come second, so that a copy of a bundled game keeps its looks."""
    text = node.text.strip().replace("\\", "/")
    if not text.lower().endswith(SUFFIXES):
        hint = f"name a file that ends in {', '.join(f'`{end}`' for end in SUFFIXES)}"
        raise error("bad-picture", f"`{text[:60]}` is not a picture", node.span, hint)
    is_absolute = PureWindowsPath(text).anchor or "://" in text
    if is_absolute or ".." in text.split("/") or (folder and not _inside(folder, text)):
        message = f"`{text[:60]}` is outside the folder of these rules"
        hint = "copy it to that folder or one inside it, and give the path from there"
        raise error("bad-picture", message, node.span, hint)
    return Picture(text, (folder, games_folder()) if folder else (games_folder(),))


def _inside(folder: Path, name: str) -> Path | None:
    path = real_path(folder / name)
    return path if path.is_relative_to(real_path(folder)) else None


def _places(picture: Picture, item: t.Item | None) -> list[Path]:
    def filled(match: re.Match[str]) -> str:
        field = item.kind.fields.get(match[1]) if item else None
        value = item.printed[field] if item and field else item
        return str(getattr(value, "name", value))

    name = PLACEHOLDER.sub(filled, picture.pattern)
    paths = (_inside(folder, name) for folder in picture.folders)
    return [path for path in paths if path and path.suffix.lower() in SUFFIXES]


def find(picture: Picture, item: t.Item | None = None) -> Path | None:
    return next(filter(os.path.isfile, _places(picture, item)), None)


def check_exists(picture: Picture, node: Scalar, kind: t.Kind | None, report: Report) -> None:
    """One file is enough for a pattern, since a deck gets its artwork card by card. Play needs
    no picture, so this only warns."""
    items = list(kind.items.values()) if kind and PLACEHOLDER.search(picture.pattern) else []
    for item in *items, None:
        for path in _places(picture, item):
            watched.note(path)
            if os.path.isfile(path):
                return
    message, hint = f"there is no picture `{picture.pattern[:80]}`", None
    if items:
        message += f" for any {kind}"
    elif os.path.isdir(folder := (picture.folders[0] / picture.pattern).parent):
        beside = [name for name in os.listdir(folder) if name.lower().endswith(SUFFIXES)]
        hint = suggest(Path(picture.pattern).name, beside)
    hint = hint or "give its path from the folder of this file"
    report.warning("missing-picture", message, node.span, hint)
