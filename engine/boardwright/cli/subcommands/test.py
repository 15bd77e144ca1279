"""`boardwright test`"""

from __future__ import annotations

from typing import Any

import click

from boardwright.cli import options, output, watching
from boardwright.diagnostics import Diagnostic


@click.command("test")
@click.argument("names", metavar="GAME_OR_FILE...", nargs=-1, required=True)
@click.option("--only", default="", metavar="WORDS", help="Run the tests with this in their title.")
@click.option("--inherited", is_flag=True, help="Also run the tests of the games that it extends.")
@options.backend
@options.as_json
@watching.flag
def command(
    names: tuple[str, ...], only: str, inherited: bool, backend: str, as_json: bool
) -> None:
    """Run rule tests.

    A game's tests lie beside its rules: those of mine.yaml are in mine.tests.yaml, and in any
    mine.PART.tests.yaml. They are run on that game, whichever they name. A folder stands for all
    the tests in it.
    """
    from boardwright.files.text import display_name
    from boardwright.ruletests.finding import Finder
    from boardwright.ruletests.suite import Suite

    finder = Finder(inherited)
    for name in names:
        finder.add(name)
    diagnostics: list[Diagnostic] = [*finder.remarks]
    if not as_json:
        output.print_diagnostics(diagnostics)
    files: list[dict[str, Any]] = []
    for run in finder.runs.values():
        suite, passed, failures = Suite(run.path, backend, run.document), 0, []
        for title in (title for title in suite.titles if only.casefold() in title.casefold()):
            problems = suite.run(title)
            passed += not problems
            failures += [title] * bool(problems)
            diagnostics += problems
            if not as_json:
                output.print_diagnostics(problems)
        where = {"file": display_name(run.path), "game": run.document.reference}
        counts = {"passed": passed, "failed": len(failures), "failures": failures}
        files.append({**where, "inherited": run.inherited, **counts})
    passed, failed = (sum(file[key] for file in files) for key in ("passed", "failed"))
    if only and not passed + failed:
        raise click.BadParameter(f"no test has {only!r} in its title", param_hint="--only")
    found = [diagnostic.to_json() for diagnostic in diagnostics]
    totals = {"ok": not failed, "passed": passed, "failed": failed}
    data = {**totals, "diagnostics": found, "files": files}
    if as_json:
        output.print_json(data)
    else:
        output.keep(lambda: data)
        _list_changes([file for file in files if file["inherited"] and file["failed"]])
        output.say(f"{passed} passed, {failed} failed", bold=True)
    raise click.exceptions.Exit(1 if failed else 0)


def _list_changes(files: list[dict[str, Any]]) -> None:
    for file in files:
        output.say(f"Of {file['file']}, these do not hold for {file['game']}:")
        for title in file["failures"]:
            output.say(f"  {title}")
