"""What every format of table is read into."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

from boardwright.files.nodes import Scalar

Row = list[Scalar]


@dataclass(frozen=True, eq=False)
class UnusableCell(Scalar):
    """A date, an error or a formula with no result. It does no harm where nothing reads it."""

    problem: str = ""


def fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:400]).casefold()
    return ".".join("_".join(part.replace("-", " ").split()) for part in plain.split("."))


def is_header(cells: list[str]) -> bool:
    return any(fold(cell) == "id" for cell in cells)
