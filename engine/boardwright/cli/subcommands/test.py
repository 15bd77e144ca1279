"""`boardwright test`"""

from __future__ import annotations

import click

from boardwright.cli import options, output
from boardwright.diagnostics import Diagnostic


@click.command("test")
@click.argument("names", metavar="GAME_OR_FILE...", nargs=-1, required=True)
@click.option("--only", default="", metavar="WORDS", help="Run the tests with this in their title.")
@options.backend
@options.as_json
def command(names: tuple[str, ...], only: str, backend: str, as_json: bool) -> None:
    """Run rule tests.

    A game's tests lie beside its rules: those of mine.yaml are in mine.tests.yaml, and in any
    mine.PART.tests.yaml. A folder stands for all the tests in it.
    """
    from boardwright.ruletests.suite import Suite, find_tests

    passed, failed, diagnostics = 0, 0, list[Diagnostic]()
    for path in dict.fromkeys(path for name in names for path in find_tests(name)):
        suite = Suite(path, backend)
        for title in (title for title in suite.titles if only.casefold() in title.casefold()):
            problems = suite.run(title)
            passed, failed = passed + (not problems), failed + bool(problems)
            diagnostics += problems
            if not as_json:
                output.print_diagnostics(problems)
    if only and not passed + failed:
        raise click.BadParameter(f"no test has {only!r} in its title", param_hint="--only")
    if as_json:
        found = [diagnostic.to_json() for diagnostic in diagnostics]
        output.print_json(
            {"ok": not failed, "passed": passed, "failed": failed, "diagnostics": found}
        )
    else:
        output.say(f"{passed} passed, {failed} failed", bold=True)
    raise click.exceptions.Exit(1 if failed else 0)
