"""Numbers and flags, as people and spreadsheets write them."""

from __future__ import annotations

import re
from decimal import Decimal

from boardwright.diagnostics import error, suggest
from boardwright.files.nodes import Scalar
from boardwright.language.check.signatures import read_number

WHOLE = re.compile(r"([-+]?[0-9]+)([.,](?:0{1,2}|0{4,}))?")
_GROUPED = re.compile(
    r"[-+]?[1-9][0-9]{0,2}(([ '’])[0-9]{3}(\2[0-9]{3})*|([.,])[0-9]{3}(\4[0-9]{3})+)"
)
SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]{1,20})?[eE][-+][0-9]{1,2}")
_NOISY = re.compile(r"[-+]?[0-9]{1,12}[.,][0-9]{10,30}")
_TWO_WAYS = re.compile(r"[-+]?([1-9][0-9]{0,2})[.,]([0-9]{3})")

PLAIN_FLAGS = dict.fromkeys(["true", "yes", "y", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "0"], False
)
# Marks, and what spreadsheets in the larger languages print for TRUE and FALSE.
_TRUE = "x t ✓ ✔ ☑ ✅ √ ○ ◯ 〇 ● wahr vrai verdadero vero verdadeiro waar истина ja oui sí 是"
_FALSE = "f ☐ ❌ falsch faux falso onwaar ложь nein non 否"
_FLAGS = PLAIN_FLAGS | dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
_CROSSES = "×", "✗", "✘", "✕", "☒"


def without_times(text: str) -> str:
    """A count of copies, less the sign of `3x` or `×3`."""
    match = re.fullmatch(r"([0-9]+) ?[xX×]|[xX×] ?([0-9]+)", text)
    return match[1] or match[2] if match else text


def read_whole(scalar: Scalar) -> int:
    text = scalar.text
    if match := WHOLE.fullmatch(text):
        return read_number(match[1], scalar.span)
    if _GROUPED.fullmatch(text):
        return read_number(re.sub(r"[ '’.,]", "", text), scalar.span)
    if _NOISY.fullmatch(text) or SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if abs(number - round(number)) < Decimal("1e-9"):  # what binary arithmetic leaves
            return read_number(str(round(number)), scalar.span)
    hint = "write digits only, such as `3` or `-12`"
    if match := _TWO_WAYS.fullmatch(text):
        hint = f"its mark is ambiguous: if it is for thousands, write `{match[1]}{match[2]}`"
    elif match := re.fullmatch(r"\(([0-9]+)\)|([0-9]+)-", text):
        hint = f"that may or may not mean a negative number: write `-{match[1] or match[2]}` if so"
    elif text == "value":
        hint = "the base has nothing here for `value` to stand for"
    raise error("bad-value", f"`{text}` is not a whole number", scalar.span, hint)


def read_flag(scalar: Scalar) -> bool:
    text = scalar.text.strip()
    word = re.sub(r"[.,]0+$", "", text.lower().replace("\ufe0f", ""))
    if word in _FLAGS:
        return _FLAGS[word]
    hint = suggest(text, ["true", "false"])
    if word in _CROSSES:
        hint = "a cross means yes to some and no to others: write `yes` or `no`"
    raise error("bad-value", f"`{text}` is not true or false", scalar.span, hint)
