"""Rows and columns that can be read, but may not mean what they seem to."""

from __future__ import annotations

import re
from statistics import median

from boardwright.diagnostics import Report
from boardwright.files.names import slug
from boardwright.files.nodes import Scalar
from boardwright.files.tables.headings import Kind
from boardwright.files.tables.rows import Record

SURE_SUM = "the sum of the rows above"
_SUM = re.compile(
    r"((grand|sub)_?)?totals?(_(cards|count|copies|points))?|sum|average|avg"
    r"|summe|gesamt|totale|totaal|итого|合計|合计|总计|總計|小計|小计|平均"
)
_TICKS = {*"✓✔☑✅√○◯〇●"}


def doubts(records: list[Record]) -> dict[Record, str]:
    """The rows that may not be items, with what each looks like."""
    full = [record for record in records if record.filled]
    always_filled = frozenset.intersection(*(r.filled for r in full)) if full else frozenset()
    styles = {_style(record.id.text) for record in full if record.id}
    usual_width = median(len(record.filled) for record in full) if full else 0
    found = {}
    for record in records:
        label = record.id or record.name
        if _SUM.fullmatch(slug(label.text if label else record.first_text)):
            found[record] = "a sum"
        elif not label:
            is_lone = len(record.filled) == 1 and usual_width > 2
            if record.columns.label is not None or is_lone:
                found[record] = "a sum or a title"
        elif full and not record.filled:
            # A blank item is common enough where there is only one thing to say of each.
            heads_others = len(record.columns.given) > 1 and record is not records[-1]
            is_unlike = record.id and _style(record.id.text) not in styles
            if is_unlike or (always_filled and (heads_others or not record.id)):
                found[record] = "a title"
    if records and "sum" in found.get(records[-1], ""):
        above = [record for record in records if record not in found]
        found[records[-1]] = SURE_SUM if _adds_up(records[-1], above) else found[records[-1]]
    return found


def _style(text: str) -> tuple[bool, bool, bool]:
    return text == text.lower(), text[0].isdigit(), bool(re.search(r"[^\w.-]", text))


def _number(record: Record, column: int) -> int | None:
    match = re.fullmatch(r"(-?[0-9]{1,12})(\.0+)?", record.row.text(column))
    return int(match[1]) if match else None


def _adds_up(total: Record, above: list[Record]) -> bool:
    sums = {n: number for n in total.filled if (number := _number(total, n)) is not None}
    return (
        len(above) > 1
        and any(sums.values())
        and all(sum(_number(r, n) or 0 for r in above) == number for n, number in sums.items())
    )


def doubt_crosses(records: list[Record], kind: Kind, report: Report) -> None:
    """Where every row has a tick or an `x`, the `x` must have been meant as a no."""
    for name in (name for name, type in kind.types.items() if type == "bool"):
        cells = [cell for r in records if isinstance(cell := r.fields.get(name), Scalar)]
        marks = {cell.text[0].lower() for cell in cells}
        if len(cells) == len(records) and marks - _TICKS == {"x"} and marks & _TICKS:
            cross = next(cell for cell in cells if cell.text[0] in "xX")
            message = (
                f"`{cross.text}` is read as true, as a tick is, so `{name}` is true throughout"
            )
            report.warning("doubtful-value", message, cross.span, "for false, leave the cell blank")
