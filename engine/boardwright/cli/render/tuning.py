"""`tune` in the terminal."""

from __future__ import annotations

from boardwright.cli import output
from boardwright.cli.render.summaries import paragraph, table
from boardwright.lab.report import tuning, words
from boardwright.lab.results.tuning import TuningResult
from boardwright.runtime.names import text

_MOST_CHANGES = 12


def print_tuning(result: TuningResult, variant: str) -> None:
    paragraph(f"{words.name(result.plan.rule_sets[0])}, tuned", bold=True)
    paragraph(tuning.setup(result))
    output.say()
    for finding in tuning.findings(result):
        paragraph(finding, "- ")
    rows = [(name, text(old), text(new)) for name, old, new in result.changes]
    if len(rows) > _MOST_CHANGES + 1:
        rows[_MOST_CHANGES:] = [(f"({len(rows) - _MOST_CHANGES:,} more in the variant)", "", "")]
    table(["Change", "From", "To"], rows)
    if variant:
        output.say()
        for line in variant.splitlines():
            output.say(line)
