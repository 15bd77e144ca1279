"""`simulate`, `compare` and `sweep` in the terminal: findings first, then tables."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from boardwright.cli import output
from boardwright.diagnostics import printable
from boardwright.lab.metrics.labels import TABLE_WINS
from boardwright.lab.report import findings, words
from boardwright.lab.results.figures import Difference, Standing
from boardwright.lab.results.studies import ComparisonResult, SimulationResult, SweepResult
from boardwright.lab.run.experiment import Run

_WIDTH = 80
_ITEMS_AT_EACH_END = 3
_MOST_LINES = 8
_MOST_COLUMNS = 4
_STAR = "* more than luck, allowing for the number of tests. "
_INTERVALS = "Intervals are 95%."


def paragraph(text: str, mark: str = "", bold: bool = False) -> None:
    console = output.console()
    lines = Text(printable(text)).wrap(console, max(20, min(_WIDTH, console.width) - len(mark)))
    for index, line in enumerate(lines):
        output.say((" " * len(mark) if index else mark) + line.plain.rstrip(), bold)


def _opening(heading: str, setup: str, found: Sequence[str], changes: Sequence[str] = ()) -> None:
    paragraph(heading, bold=True)
    paragraph(setup)
    for change in changes[:_MOST_LINES]:
        paragraph(change, "  ")
    if len(changes) > _MOST_LINES:
        output.say(f"  and {words.count(len(changes) - _MOST_LINES, 'more change')}, in --report")
    output.say()
    for finding in found:
        paragraph(finding, "- ")


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        output.say()
        output.print_table(header, rows, left=1 + ("Kind" in header or "Verdict" in header))


def _closing(run: Run, legend: str) -> None:
    output.say()
    if run.totals.tallies[0].sums.games:
        paragraph(legend)
        output.say(
            f"Played in {words.rough(run.seconds)} s ({'native' if run.native else 'Python'} code)."
        )


def star(significant: bool) -> str:
    return " *" if significant else "  "


def _standings(heading: str, standings: Sequence[Standing]) -> None:
    rows = [
        (
            one.name,
            words.figure(one.win_rate, one.win_rate_ci, True) + star(one.significant),
            words.interval(one.win_rate_ci, True),
            words.figure(one.mean_score, one.mean_score_ci),
        )
        for one in standings
        if one.win_rate is not None and len(standings) > 1
    ]
    table([heading, "Win rate", "Interval", "Mean score"], rows)


def _more(count: int, columns: int) -> list[str]:
    return [f"({count:,} more in --report)", *[""] * (columns - 1)]


def _ends(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    if (between := len(rows) - 2 * _ITEMS_AT_EACH_END) < 2:
        return rows
    return [*rows[:_ITEMS_AT_EACH_END], _more(between, len(rows[0])), *rows[-_ITEMS_AT_EACH_END:]]


def print_simulation(result: SimulationResult) -> None:
    _opening(words.name(result.rules), words.setup(result.run), findings.of(result))
    if result.has_rivals:
        _standings("Agent", result.agents)
        _standings("Turn order", result.positions)
        _standings("Seat", result.seats if result.seats_differ else [])
    items = [item for item in result.items if item.effect_ci]
    rows = [
        (
            item.title,
            item.kind,
            words.change(item.effect, item.effect_ci, result.is_for_wins) + star(item.significant),
            words.interval(item.effect_ci, result.is_for_wins, of_change=True),
        )
        for item in items
    ]
    table(["Item drawn", "Kind", "Effect", "Interval"], _ends(rows))
    games = result.tally.sums.games
    picks = [
        (
            item.title,
            item.kind,
            words.number(item.played / games, 2),
            words.figure(item.win_rate_when_played, item.win_rate_when_played_ci, True),
            words.interval(item.win_rate_when_played_ci, True),
        )
        for item in findings.chosen_items(result)
        if result.is_for_wins
    ]
    table(["Item chosen", "Kind", "Takers a game", "They win", "Interval"], _ends(picks))
    scores = [
        (
            one.name,
            words.figure(one.mean, one.mean_ci),
            words.interval(one.mean_ci),
            words.figure(one.winner_mean, one.mean_ci),
        )
        for one in result.categories
        if one.mean is not None and len(result.categories) > 1
    ]
    table(["Category", "Mean score", "Interval", "Winner's"], scores)
    metrics = [
        (
            one.name,
            words.figure(one.mean, one.mean_ci, one.unit == "share"),
            words.interval(one.mean_ci, one.unit == "share"),
            words.figure(one.winner_mean, one.mean_ci, one.unit == "share"),
        )
        for one in result.metrics
        if one.mean is not None
    ]
    table(["Metric", "Mean", "Interval", "Winner's"], metrics)
    events = [
        (one.name, words.figure(one.mean, one.mean_ci), words.interval(one.mean_ci))
        for one in result.events
        if one.mean is not None
    ]
    table(["Event", "Times a game", "Interval"], events)
    adds_to = f"{findings.effect_on(result)}, in {findings.effect_unit(result)}"
    effect = f" An effect is what a draw adds to {adds_to}." * bool(items)
    association = " Takers' wins are only an association." * bool(picks)
    starred = [one.significant for one in result.agents + result.positions + result.seats]
    has_star = any(starred) or any(item.significant for item in items)
    _closing(result.run, _STAR * has_star + _INTERVALS + effect + association)


def _is_main(one: Difference) -> bool:
    return one.difference is not None and (
        findings.is_always_asked(one) or one.metric in ("score", "ties")
    )


def print_comparison(result: ComparisonResult) -> None:
    heading = words.versus(result.a.rules, result.b.rules)
    changes = result.changes or ["(the rules are the same)"]
    _opening(heading, words.setup(result.run), findings.of(result), changes)
    told = findings.worth_telling(result.differences, [result.a, result.b])
    shown = [one for one in findings.leading(told) if _is_main(one) or one.significant]
    rows: list[Sequence[str]] = [
        (
            words.capital(one.label),
            *words.sides(one),
            words.change(one.difference, one.ci, one.unit == "share") + star(one.significant),
            words.interval(one.ci, one.unit == "share", of_change=True),
        )
        for one in shown
    ]
    if len(rows) > 2 * _MOST_LINES:
        rows[2 * _MOST_LINES :] = [_more(len(rows) - 2 * _MOST_LINES, 5)]
    table(["", "A", "B", "Change", "Interval"], rows)
    shares = "Effects and changes in rates" if result.a.is_for_wins else "Changes in rates"
    star_note = _STAR * any(one.significant for one in shown)
    _closing(result.run, f"{star_note}{_INTERVALS} {shares} are in percentage points.")


def print_sweep(result: SweepResult) -> None:
    first, counts = result.runs[0], result.varied.get("players", ())
    _opening(words.swept(result), words.setup(result.run, counts), findings.of(result))
    header = {}
    if any(run.stakes.can_all_lose for run in result.runs):
        header[TABLE_WINS] = "Table wins"
    if len(first.agents) > 1 and first.has_rivals:
        header[f"agents.{first.agents[0].name}.win_rate"] = first.agents[0].name
    if any(run.has_rivals for run in result.runs):
        header["positions.0.win_rate"] = "First wins"
    header |= dict(list(result.varied_items.items())[:2])
    header["turns"] = "Turns"
    if any(map(findings.has_points, result.runs)):
        header["score"] = "Mean score"
    if any(map(findings.has_margins, result.runs)):
        header["margin"] = "Margin"
    if any(run.per_game["ties"].mean and run.has_rivals for run in result.runs):
        header["ties"] = "Shared wins"
    figures = [run.by_metric for run in result.runs]

    def columns(header: dict[str, str]) -> None:
        rows = []
        for point, own, found in zip(result.points, figures, result.differences, strict=True):
            clear = {one.metric for one in found if one.significant}
            cells = [  # one interval sets the decimals of a whole column
                (words.change if name in result.varied_items else words.figure)(
                    own[name].value, figures[-1][name].ci, own[name].share
                )
                + star(name in clear)
                for name in header
            ]
            rows.append([*point, *cells])
        table([*result.varied, *header.values()], rows)

    columns(header)
    own = [(f"metrics.{one.name}.mean", one.name) for one in first.metrics]
    own += [(f"events.{one.name}.mean", one.name) for one in first.events]
    for start in range(0, min(len(own), 3 * _MOST_COLUMNS), _MOST_COLUMNS):
        columns(dict(own[start : start + _MOST_COLUMNS]))
    base = "the first with as many players, or that from the first of all"
    base = base if counts[1:] and len(result.varied) > 1 else result.labels[0]
    _closing(result.run, f"* clearly differs from {base}. --report and --json give intervals.")
