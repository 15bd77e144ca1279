"""A cell's text, less the habits of spreadsheets that a value in the rules would not have."""

from __future__ import annotations

import re
from enum import Enum, auto

from boardwright.files.tables.grid import Number, Unusable
from boardwright.files.text import find_lookalike, plain_form

# How spreadsheets in the larger languages print a formula that failed.
_ERROR = re.compile(
    r"#[¡¿]?(REF|NAME|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN"
    r"|BEZUG|WERT|ZAHL|NOM|VALEUR|NOMBRE|NUL|VALOR|NOME|VALORE|RIF|ССЫЛКА|ЗНАЧ|ИМЯ|ДЕЛ/0)[!?]"
    r"|#N/[AD]|#NV|#Н/Д|#GETTING_DATA|Err:5[0-9][0-9]"
)
_BLANKS = {"-", "--", "---", "–", "—", "−", "－", "―", "ー", "N/A", "n/a"}


class Holds(Enum):
    TEXT = auto()
    CODE = auto()
    VALUE = auto()


def holds(type: str) -> Holds:
    """By a type as it is written in the rules."""
    if re.search(r"\b(effect|formula)\b", type):
        return Holds.CODE
    return Holds.TEXT if re.search(r"\btext\b", type) else Holds.VALUE


def problem_with(text: str) -> str | None:
    """Why a cell cannot be used, as the end of a sentence."""
    if isinstance(text, Unusable):
        return text.problem
    return "holds an error" if text[:1] in ("#", "E") and _ERROR.fullmatch(text) else None


def is_dash(text: str) -> bool:
    return text in _BLANKS


def as_shown(text: str) -> str:
    return text.removesuffix(".0") if isinstance(text, Number) else text


def tidy(text: str, content: Holds) -> str:
    if content is Holds.TEXT:
        return as_shown(text)
    if text in _BLANKS:
        return ""
    if content is Holds.CODE:
        return as_shown(text)
    if text.isascii() or find_lookalike(text) is None:
        return text
    # Full-width digits and the like. To some a cross means yes and to others no, so it stays.
    return "".join(c if c == "×" or find_lookalike(c) is None else plain_form(c) for c in text)
