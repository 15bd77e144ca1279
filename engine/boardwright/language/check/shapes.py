"""Reads a `set of Step`: a picture such as `XX./.XX`, or `step(0, 1) + step(1, 0)`."""

from __future__ import annotations

import re

from boardwright.diagnostics import error
from boardwright.files.nodes import Node, Scalar, Sequence
from boardwright.language import types as t

_STEP = re.compile(r"step\( *(-?[0-9]{1,2}) *, *(-?[0-9]{1,2}) *\)")
_PICTURE = re.compile(r"[Xx.o]{1,99}([/\s]+[Xx.o]{1,99}){0,98}")
_HINT = "draw its rows with `X` and `.`, as in `XX./.XX`, or write `step(0, 1) + step(1, 0)`"


def read_shape(node: Node) -> tuple[t.Step, ...]:
    parts = node.items if isinstance(node, Sequence) else [node]
    steps = {step for part in parts for step in _steps(part)}
    return tuple(sorted(steps, key=lambda step: (step.first, step.second)))


def _steps(node: Node) -> list[t.Step]:
    text = node.text.strip() if isinstance(node, Scalar) else ""
    if text == "none":
        return []
    if _PICTURE.fullmatch(text) and text.count("o") < 2:
        return _pictured(re.split(r"[/\s]+", text.upper()))
    matches = [_STEP.fullmatch(part.strip()) for part in text.split("+")]
    if not all(matches):
        raise error("bad-value", "this is not a shape", node.span, _HINT)
    return [t.Step(int(match[1]), int(match[2])) for match in matches if match]


def _pictured(rows: list[str]) -> list[t.Step]:
    """Steps are taken from the `o`, or else from the first `X`."""
    marks = [(mark, x, -y) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    covered = [(x, y) for mark, x, y in marks if mark == "X"]
    across, up = [*((x, y) for mark, x, y in marks if mark == "O"), *covered, (0, 0)][0]
    return [t.Step(x - across, y - up) for x, y in covered]
