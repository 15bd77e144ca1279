"""`strategies` and `--cross-check` in the terminal."""

from __future__ import annotations

from boardwright.cli import output
from boardwright.cli.render.summaries import paragraph, star, table
from boardwright.lab.report import questions, words
from boardwright.lab.results.questions import CrossCheck, Restricted, StrategiesResult

_MOST_CLAIMS = 5


def print_strategies(result: StrategiesResult) -> None:
    paragraph(words.name(result.run.experiment.rule_sets[0]), bold=True)
    paragraph(questions.setup(result))
    output.say()
    for finding in questions.of_strategies(result):
        paragraph(finding, "- ")

    def rate(one: Restricted) -> str:
        return words.figure(one.win_rate, None, True) + star(one.significant)

    rows = [
        (
            one.title,
            one.verdict,
            rate(one.avoid),
            rate(one.favour),
            words.change(one.effect, one.effect_ci, True),
            words.interval(one.effect_ci, True, of_change=True),
        )
        for one in result.strategies
    ]
    table(["Strategy", "Verdict", "Avoided", "Favoured", "Effect", "Interval"], rows)
    output.say()
    paragraph(
        "Win rates are of one restricted player among free ones; * is more than luck. An effect is "
        "what being free to take it adds, in percentage points."
    )


def print_cross_check(check: CrossCheck) -> None:
    output.say()
    paragraph("Does it hold?", bold=True)
    for finding in questions.of_cross_check(check):
        paragraph(finding, "- ")
    for heading, claims in questions.groups(check):
        rows = [
            [
                words.capital(claim.label),
                *(questions.opinion(claim, one) + star(one.significant) for one in claim.opinions),
            ]
            for claim in claims[:_MOST_CLAIMS]
        ]
        if more := len(claims) - len(rows):
            rows.append([f"({more:,} more in --report)", *[""] * len(check.games)])
        table([heading, *check.games], rows)
