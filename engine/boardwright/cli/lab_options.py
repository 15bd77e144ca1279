"""What `simulate`, `compare` and `sweep` share: their flags, the progress bar and their files."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from boardwright import progress
from boardwright.cli import options, output, outputs
from boardwright.diagnostics import RulesError
from boardwright.files import saving

if TYPE_CHECKING:
    from boardwright.api import Game
    from boardwright.lab.metrics.lineup import Lineup
    from boardwright.lab.results.studies import Result
    from boardwright.lab.run.experiment import Chunk, Experiment, Run
    from boardwright.lab.run.rows import Rows

_INTERRUPTED = 130
_FLAGS = (
    click.option(
        "--games",
        type=options.Between(1, 10**15),
        default=1000,
        show_default=True,
        metavar="N",
        help="How many to play under each set of rules.",
    ),
    options.players,
    options.settings,
    options.agents,
    click.option(
        "--policies",
        type=options.Between(3, 100),
        default=4,
        show_default=True,
        metavar="N",
        help="How many policies, trained apart, `learned` and `expert` pool.",
    ),
    options.seed,
    click.option("--out", type=options.FILE, metavar="FILE.csv", help="Write a row for each game."),
    click.option(
        "--report", type=options.FILE, metavar="FILE.html", help="Write a page with charts."
    ),
    options.force,
    click.option(
        "--jobs",
        type=options.Between(1, 1024),
        metavar="J",
        help="How many cores to use.  [default: all]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    options.backend,
    options.max_decisions,
    options.as_json,
)


def flags(command: Callable[..., None]) -> Callable[..., None]:
    """The command receives them as the arguments of `Study`."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


Found = TypeVar("Found", bound="Result")


@dataclass(frozen=True)
class Study:
    games: int
    players: int | None
    settings: dict[str, str]
    agents: str
    seed: int | None
    out: Path | None
    report: Path | None
    force: bool
    jobs: int | None
    scheduler: str | None
    backend: str
    max_decisions: int | None
    as_json: bool
    policies: int

    def __post_init__(self) -> None:
        if self.out and self.report and saving.is_same_file(self.out, self.report):
            raise click.UsageError("--out and --report must name different files")

    def load(self, name: str, more_settings: dict[str, str] | None = None) -> Game:
        return options.load(name, self.players, self.settings | (more_settings or {}), self.backend)

    def conduct(
        self,
        rule_sets: Sequence[Game],
        rows: Callable[[Sequence[Game], Lineup], Rows],
        read: Callable[[Run], Found],
        show: Callable[[Found], None],
    ) -> None:
        from boardwright.api import compiled
        from boardwright.lab.report.data import to_json
        from boardwright.lab.run.running import make_experiment
        from boardwright.lab.run.strength import ready

        experiment = make_experiment(
            rule_sets,
            self.games,
            self.agents,
            self.seed,
            self.max_decisions,
            bool(self.out),
            self.policies,
        )
        documents = [compiled(game).document for game in rule_sets]
        inputs = outputs.read_by(documents, experiment.lineup.agents)
        outputs.check(self.out, self.force, "CSV", inputs)
        outputs.check(self.report, self.force, "HTML", inputs)
        experiment = ready(experiment, self.jobs, self.scheduler)
        unwritten: dict[Path, RulesError] = {}
        run = self._play(experiment, rows(rule_sets, experiment.lineup), unwritten)
        result = read(run)
        if self.report:  # first, in case standard output is a pipe that closes early
            self._write_page(self.report, result, unwritten)
        failures = [
            d for each in (run.failure, *unwritten.values()) if each for d in each.diagnostics
        ]
        if self.as_json:
            failed = {"ok": False, "diagnostics": [found.to_json() for found in failures]}
            output.print_json(to_json(result) | (failed if failures else {}))
        else:
            show(result)
            if written := [str(p) for p in (self.out, self.report) if p and p not in unwritten]:
                output.note(f"Wrote {' and '.join(written)}.")
            output.print_diagnostics(failures)
        if failures or run.interrupted:
            raise click.exceptions.Exit(1 if failures else _INTERRUPTED)

    def _write_page(self, path: Path, result: Result, unwritten: dict[Path, RulesError]) -> None:
        from boardwright.lab.report.page import to_html

        try:
            saving.write_text(path, to_html(result), self.force)
        except RulesError as problem:
            unwritten[path] = problem

    def _play(self, experiment: Experiment, rows: Rows, unwritten: dict[Path, RulesError]) -> Run:
        """If the disk fills up, the run stops there and keeps its figures."""
        from boardwright.lab.run.rows import CsvWriter
        from boardwright.lab.run.running import play
        from boardwright.lab.run.workers import CutShort

        run, full, played = None, list[OSError](), 0

        def on_chunk(chunk: Chunk) -> None:
            nonlocal played
            show(played := played + chunk.totals.tallies[0].games, experiment.games)
            try:
                for outcomes in chunk.outcomes:
                    writer.write(outcomes)
            except OSError as problem:
                full.append(problem)
                raise CutShort from None

        try:
            with contextlib.ExitStack() as stack:
                if self.out:
                    writer = CsvWriter(
                        stack.enter_context(saving.writing(self.out, self.force)), rows
                    )
                show = stack.enter_context(progress.showing("games"))
                show(0, experiment.games)
                run = play(experiment, self.jobs, self.scheduler, on_chunk)
                if full:
                    raise full[0]
        except RulesError as problem:
            if not (run and self.out):
                raise
            unwritten[self.out] = problem
        assert run
        return run
