"""`boardwright validate`"""

from __future__ import annotations

import atexit
import contextlib
import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from boardwright.cli import options, output, watching

if TYPE_CHECKING:
    from boardwright.validation.verdict import Verdict

_MOST_LISTED = 10


@contextlib.contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Nearly all that loading makes stays alive, and a collection copies a forked child's pages."""
    before = gc.get_threshold()
    gc.set_threshold(2_000_000)
    try:
        yield
    finally:
        gc.freeze()  # with `unfreeze`, this makes all of it old, so that no collection is due
        gc.unfreeze()
        gc.set_threshold(*before)


@click.command("validate")
@click.argument("names", metavar="GAME...", nargs=-1, required=True)
@click.option(
    "--playouts",
    type=options.Between(0, 10**9),
    default=10,
    show_default=True,
    metavar="N",
    help="Random games to play at each player count.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--coverage", is_flag=True, help="List the rules and card texts that never ran.")
@click.option(
    "--players", type=int, metavar="N", help="Check one player count.  [default: every count]"
)
@options.settings
@click.option(
    "--seed",
    type=options.SEED,
    default=1,
    show_default=True,
    metavar="S",
    help="The first game's seed. The next games count up from it.",
)
@options.backend
@options.max_decisions
@options.as_json
@watching.flag
@_seldom_collecting()
def command(
    names: tuple[str, ...],
    playouts: int,
    strict: bool,
    coverage: bool,
    players: int | None,
    settings: dict[str, str],
    seed: int,
    backend: str,
    max_decisions: int | None,
    as_json: bool,
) -> None:
    """Find the mistakes in rules files, by reading them and by playing them."""
    from boardwright.validation.verdict import Plan, validate, without_repeats

    if coverage and not playouts:
        raise click.UsageError("--coverage needs some games: give --playouts 1 or more")
    plan = Plan(playouts, players, settings, seed, backend, max_decisions, coverage, may_fork=True)
    atexit.register(gc.freeze)  # no user's code has run, so nothing needs tidying at the exit
    verdicts = {}
    shown = 0
    for name in dict.fromkeys(names):
        verdict = verdicts[name] = validate(name, plan)
        # Variants of one base share its mistakes.
        diagnostics = without_repeats(d for each in verdicts.values() for d in each.diagnostics)
        if not as_json:
            output.print_diagnostics(diagnostics[shown:])
            _print_verdict(name, verdict, strict)
        shown = len(diagnostics)
    ok = all(verdict.passes(strict) for verdict in verdicts.values())
    data = {
        "ok": ok,
        "diagnostics": [found.to_json() for found in diagnostics],
        "games": [_as_json(name, verdict, strict) for name, verdict in verdicts.items()],
    }
    if not output.keep(lambda: data) and as_json:
        output.print_json(data)
    if not ok:
        raise click.exceptions.Exit(1)


def _some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _print_verdict(name: str, verdict: Verdict, strict: bool) -> None:
    results = ["ok"] * verdict.passes(strict)
    results += [
        _some(n, kind) for kind in ("error", "warning", "remark") if (n := verdict.count(kind))
    ]
    done = []
    if counts := verdict.counts:
        done.append(f"{counts[0]} to " * (len(counts) > 1) + _some(counts[-1], "player"))
    if verdict.played:
        done.append(_some(verdict.played, "random game"))
    output.say(f"{name}: {', '.join(results)}" + (f" ({', '.join(done)})" if done else ""))
    if verdict.coverage and (rules := verdict.coverage.rules):
        idle = verdict.coverage.never_ran
        ran = f"{len(rules) - len(idle)} of {len(rules)} rules and card texts ran"
        output.say(f"{ran}. These never did:" if idle else f"{ran}.")
        for rule in idle:
            output.say(f"  {rule.span}: {rule.title}")
    if verdict.own_coverage and (idle := verdict.own_coverage.never_ran):
        output.say("These rules of the variant never ran, so they are untried:")
        for rule in idle[:_MOST_LISTED]:
            output.say(f"  {rule.span}: {rule.title}")
        if len(idle) > _MOST_LISTED:
            output.say(f"  and {len(idle) - _MOST_LISTED:,} more, which --coverage lists")
        output.say("To reach them, raise --playouts or write a rule test.")


def _as_json(name: str, verdict: Verdict, strict: bool) -> dict[str, object]:
    never_ran, coverage = None, verdict.coverage or verdict.own_coverage
    if coverage and coverage.rules:
        never_ran = [
            {"rule": title, "file": span.source.name, "line": span.line, "column": span.column}
            for title, span in coverage.never_ran
        ]
    return {
        "name": name,
        "ok": verdict.passes(strict),
        "players": verdict.counts,
        "playouts": verdict.played,
        "never_ran": never_ran,
    }
