"""Diagnostics as an editor shows them."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from boardwright.diagnostics import Diagnostic
from boardwright.lsp.text import Stretch, stretch

_LONGEST = 2000


@dataclass(frozen=True)
class Finding:
    """Two games that share a file may word the rest of one mistake differently."""

    at: Stretch
    code: str
    message: str
    severity: str = field(compare=False)
    rest: str = field(compare=False)
    related: tuple[tuple[Stretch, str], ...] = field(compare=False)
    hint: str | None = field(compare=False)


def finding(found: Diagnostic, subject: Path) -> Finding:
    """A place in a workbook cannot be shown, so its mistake goes to the top of the rules."""
    at, notes = Stretch(subject, 1, 1, 1), [note.message for note in found.notes if not note.span]
    if found.span and (cell := found.span.cell) and cell.sheet:
        notes.insert(0, f"in cell {cell.name} of the sheet `{cell.sheet}` of {found.file}")
    elif found.span:
        at = stretch(found.span)
    rest = [*(f"note: {note}" for note in notes), *[f"hint: {found.hint}"] * bool(found.hint)]
    related = tuple((stretch(note.span), note.message) for note in found.notes if note.span)
    message = found.message[:_LONGEST]
    return Finding(
        at, found.code, message, found.severity, "\n".join(rest)[:_LONGEST], related, found.hint
    )
