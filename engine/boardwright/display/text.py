"""Lays out text in a terminal's columns, where a Japanese letter takes two."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells
from rich.text import Text

from boardwright.diagnostics import printable

GAP = 2
_NARROWEST = 9  # a table's column wraps its words down to this width


def styled(words: str, style: str = "") -> Text:
    """The user's text, which is never read as markup or escape codes."""
    return Text(printable(words), style)


def heading(words: str, width: int) -> list[Text]:
    line = styled(f"-- {words} ", "bold")
    if line.cell_len > width:
        return wrap(styled(words, "bold"), width)
    return [line + styled("-" * (width - line.cell_len), "dim")]


def _words(text: Text, width: int) -> Iterable[Text]:
    for word in text.split(" "):
        start = 0
        for part in chop_cells(word.plain, width) if word.cell_len > width else ():
            yield word[start : (start := start + len(part))]
        if not start:
            yield word


def flow(parts: Iterable[Text], width: int, lead: Text | str = "", indent: int = 0) -> list[Text]:
    """Parts with a space between, on as many lines as they need. A part is broken only if it is
    longer than a line. `lead` opens the first line, and the others are indented."""
    indent = min(indent, width // 2)
    lines, is_fresh = [Text.assemble(lead)], True
    for part in parts:
        room = width - (max(indent, lines[-1].cell_len) if is_fresh else indent)
        for word in [part] if part.cell_len <= room else _words(part, max(2, width - indent)):
            if lines[-1].cell_len + (not is_fresh) + word.cell_len > width:
                lines.append(Text(" " * indent))
            elif not is_fresh:
                lines[-1].append(" ")
            lines[-1].append(word)
            is_fresh = False
    return lines


def wrap(text: Text, width: int, lead: Text | str = "", indent: int = 0) -> list[Text]:
    if cell_len(str(lead)) + text.cell_len <= width:
        return [Text.assemble(lead, text)]
    return flow(text.split(" "), width, lead, indent)


def listed(parts: Sequence[str], mark: str = ",", style: str = "") -> list[Text]:
    """Parts for `flow`, with a mark after all but the last."""
    return [styled(part + mark * (at < len(parts)), style) for at, part in enumerate(parts, 1)]


def padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def _joined(cells: Iterable[Text], widths: Iterable[int], indent: int) -> Text:
    line = Text(" " * GAP).join(map(padded, cells, widths))
    return Text.assemble(" " * indent, line)


def _widths(rows: Sequence[Sequence[Text]]) -> list[int]:
    return [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]


def _phrases(cell: Text) -> list[Text]:
    """A cell breaks after a comma where it can."""
    parts = cell.split(", ", include_separator=True)
    return [part[: len(part.plain.rstrip())] for part in parts]


def table_width(rows: Sequence[Sequence[Text]], indent: int = GAP) -> int:
    return indent + sum(width + GAP for width in _widths(rows)) - GAP


def table_rows(rows: Sequence[Sequence[Text]], width: int, indent: int = GAP) -> list[list[Text]]:
    """The lines of each row. Wide columns wrap; if that is too little, the table goes on below
    with its first column repeated."""
    widths, excess = _widths(rows), table_width(rows, indent) - width
    while excess > 0 and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
        excess -= 1
    if excess > 0 and len(widths) > 2:
        half = (len(widths) + 1) // 2
        left, right = [row[:half] for row in rows], [[row[0], *row[half:]] for row in rows]
        return table_rows(left, width, indent) + table_rows(right, width, indent)
    found = []
    for row in rows:
        cells = [flow(_phrases(cell), room) for cell, room in zip(row, widths, strict=True)]
        found.append(
            [
                _joined((cell[at] if at < len(cell) else Text() for cell in cells), widths, indent)
                for at in range(max(map(len, cells)))
            ]
        )
    return found


def table(rows: Sequence[Sequence[Text]], width: int, indent: int = GAP) -> list[Text]:
    return [line for lines in table_rows(rows, width, indent) for line in lines]


def columns(entries: Sequence[Text], width: int) -> list[Text]:
    """Short entries side by side, read across."""
    room = max(entry.cell_len for entry in entries) + 1
    count = max(1, width // (room + GAP))
    if count == 1:
        return [line for entry in entries for line in wrap(entry, width, " " * GAP, 3 * GAP)]
    starts = range(0, len(entries), count)
    return [_joined(entries[start : start + count], [room] * count, GAP) for start in starts]
