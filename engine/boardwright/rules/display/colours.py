"""Reads colours."""

from __future__ import annotations

import re

from boardwright.diagnostics import error, misspelling
from boardwright.files.nodes import Scalar

# Softer than the colours that CSS gives these names. Whatever is called by one has that colour.
PLAIN = {
    "black": "#26262b",
    "blue": "#2b6cb8",
    "brown": "#80552f",
    "gold": "#d4a72c",
    "gray": "#7b8088",
    "green": "#2f7d48",
    "grey": "#7b8088",
    "orange": "#e5862b",
    "pink": "#ea8fb4",
    "purple": "#7a4aa8",
    "red": "#c43a32",
    "silver": "#bcc2c9",
    "white": "#f7f5ee",
    "yellow": "#f0c93a",
}


def read_colour(node: Scalar) -> str:
    """As `#rrggbb`."""
    text = node.text.strip().lower()
    if re.fullmatch(r"#[0-9a-f]{3}", text):
        text = "#" + "".join(digit * 2 for digit in text[1:])
    if re.fullmatch(r"#[0-9a-f]{6}", text):
        return text
    if text in PLAIN:
        return PLAIN[text]
    import webcolors

    if text in webcolors.names():
        return str(webcolors.name_to_hex(text))
    hint = 'write a name such as `teal`, or `"#2a9d8f"` in quotes'
    if not text:
        raise error(
            "bad-colour", "there is no colour here, as `#` starts a comment", node.span, hint
        )
    if re.fullmatch(r"[0-9a-f]{6}", text):
        hint = f'write `"#{text}"`'
    elif near := misspelling(text, webcolors.names(), loosely=True):
        hint = f"did you mean `{near}`?"
    raise error("bad-colour", f"`{node.text[:40]}` is not a colour", node.span, hint)


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast as WCAG measures it."""
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
    light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    return "#000000" if light / 0.05 > 1.05 / light else "#ffffff"
