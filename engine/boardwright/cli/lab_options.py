"""What the lab's commands share: their flags, the progress bar and their files."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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
    from boardwright.lab.results.questions import CrossCheck, StrategiesResult
    from boardwright.lab.results.studies import Result
    from boardwright.lab.run.experiment import Chunk, Experiment, Run
    from boardwright.lab.run.rows import Rows

_INTERRUPTED = 130
_Unwritten = dict[saving.Output, RulesError]
_FLAGS = {
    "games": click.option(
        "--games",
        type=options.Between(1, 10**15),
        default=1000,
        show_default=True,
        metavar="N",
        help="How many to play under each set of rules.",
    ),
    "players": options.players,
    "settings": options.settings,
    "agents": options.agents,
    "policies": click.option(
        "--policies",
        type=options.Between(3, 100),
        default=4,
        show_default=True,
        metavar="N",
        help="How many policies, trained apart, `learned` and `expert` pool.",
    ),
    "cross_check": click.option(
        "--cross-check",
        is_flag=True,
        help="Repeat it with several kinds of player, and say which findings hold.",
    ),
    "kinds": click.option(
        "--kinds",
        metavar="A,B,C",
        help="The agents to cross-check with.  [default: random,greedy,mcts,learned]",
    ),
    "seed": options.seed,
    "out": click.option(
        "--out", type=options.FILE, metavar="FILE.csv", help="Write a row for each game."
    ),
    "report": click.option(
        "--report", type=options.FILE, metavar="FILE.html", help="Write a page with charts."
    ),
    "force": options.force,
    "jobs": click.option(
        "--jobs",
        type=options.Between(1, 1024),
        metavar="J",
        help="How many cores to use.  [default: all]",
    ),
    "scheduler": click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    "backend": options.backend,
    "max_decisions": options.max_decisions,
    "as_json": options.as_json,
}

Command = Callable[..., None]
Flag = Callable[[Command], Command]


def flags_with(**own: Flag | None) -> Flag:
    """The command receives them as the arguments of `Study`. It may have its `own`, or none."""

    def decorate(command: Command) -> Command:
        for flag in filter(None, reversed((_FLAGS | own).values())):
            command = flag(command)
        return command

    return decorate


flags = flags_with()

Found = TypeVar("Found", bound="Result | StrategiesResult")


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
    cross_check: bool = False
    kinds: str | None = None

    def __post_init__(self) -> None:
        if self.out and self.report and saving.is_same_file(self.out, self.report):
            raise click.UsageError("--out and --report must name different files")

    def load(self, name: str, more_settings: dict[str, str] | None = None) -> Game:
        return options.load(name, self.players, self.settings | (more_settings or {}), self.backend)

    def plan(self, rule_sets: Sequence[Game], keeps_rows: bool = True) -> Experiment:
        from boardwright.lab.run.running import make_experiment

        return make_experiment(
            rule_sets,
            self.games,
            self.agents,
            self.seed_of_all,
            self.max_decisions,
            keeps_rows and bool(self.out),
            self.policies,
        )

    @cached_property
    def seed_of_all(self) -> int:
        from boardwright.runtime.position import fresh_seed

        return fresh_seed(self.seed)

    def conduct(
        self,
        rule_sets: Sequence[Game],
        rows: Callable[[Sequence[Game], Lineup], Rows],
        read: Callable[[Run], Found],
        show: Callable[[Found], None],
    ) -> None:
        self.conduct_all([self.plan(rule_sets)], rows, lambda runs: read(runs[0]), show)

    def conduct_all(
        self,
        plans: Sequence[Experiment],
        rows: Callable[[Sequence[Game], Lineup], Rows],
        read: Callable[[list[Run]], Found],
        show: Callable[[Found], None],
    ) -> None:
        """`read` is given the runs as far as they were played."""
        from boardwright.api import compiled
        from boardwright.lab.report.data import to_json

        documents = [compiled(game).document for game in plans[0].rule_sets]
        inputs = outputs.read_by(documents, plans[0].lineup.agents)
        outputs.check(self.out, self.force, "CSV", inputs)
        outputs.check(self.report, self.force, "HTML", inputs)
        out, page = (saving.Output(p, self.force) if p else None for p in (self.out, self.report))
        kinds, unwritten = self._kinds(plans[0]), _Unwritten()
        runs = self._play(plans, [rows(x.rule_sets, x.lineup) for x in plans], out, unwritten)
        result, check, last = read(runs), None, runs[-1]
        if kinds and not last.interrupted:
            from boardwright.cli import cross_checking

            try:
                where = self.policies, self.jobs, self.scheduler
                check = cross_checking.check(plans, result, read, kinds, *where)  # type: ignore[arg-type]
            except KeyboardInterrupt:
                output.note("The cross-check was interrupted.")
                last = replace(last, interrupted=True)
            except RulesError as problem:
                last = replace(last, failure=problem)
        if page:  # first, in case standard output is a pipe that closes early
            self._write_page(page, result, check, unwritten)
        failures = [
            d for each in (last.failure, *unwritten.values()) if each for d in each.diagnostics
        ]
        if self.as_json:
            failed = {"ok": False, "diagnostics": [found.to_json() for found in failures]}
            output.print_json(to_json(result, check) | (failed if failures else {}))
        else:
            output.keep(lambda: to_json(result))
            show(result)
            if check:
                from boardwright.cli.render.questions import print_cross_check

                print_cross_check(check)
            if written := [str(x.path) for x in (out, page) if x and x not in unwritten]:
                output.note(f"Wrote {' and '.join(written)}.")
            output.print_diagnostics(failures)
        if failures or last.interrupted:
            raise click.exceptions.Exit(1 if failures else _INTERRUPTED)

    def _kinds(self, plan: Experiment) -> list[str]:
        """Those to cross-check with. The study's own agent is one of them."""
        from boardwright.agents.specs import agent_spec
        from boardwright.lab.run.matches import KINDS

        if not (self.cross_check or self.kinds):
            return []
        if len(plan.lineup.names) > 1:
            raise click.UsageError("a cross-check seats one kind at a time: give --agents only one")
        named = [agent_spec(kind).name for kind in self.kinds.split(",")] if self.kinds else KINDS
        if len(kinds := list(dict.fromkeys([*named, *plan.lineup.names]))) < 2:
            raise click.UsageError("--kinds must name an agent other than the study's own")
        return kinds

    def _write_page(
        self,
        page: saving.Output,
        result: Result | StrategiesResult,
        check: CrossCheck | None,
        unwritten: _Unwritten,
    ) -> None:
        from boardwright.lab.report.page import to_html

        try:
            page.write(to_html(result, check))
        except RulesError as problem:
            unwritten[page] = problem

    def _play(
        self,
        plans: Sequence[Experiment],
        rows: Sequence[Rows],
        out: saving.Output | None,
        unwritten: _Unwritten,
    ) -> list[Run]:
        """If the disk fills up, the runs stop there and keep their figures."""
        from boardwright.lab.run.rows import CsvWriter
        from boardwright.lab.run.running import play
        from boardwright.lab.run.strength import ready
        from boardwright.lab.run.training import trained
        from boardwright.lab.run.workers import CutShort

        runs, full, played = list["Run"](), list[OSError](), 0
        total = sum(plan.games for plan in plans)
        plans = [  # a match has a yardstick of its own
            trained(plan, self.jobs)
            if plans[1:] and plan.lineup.names[1:]
            else ready(plan, self.jobs, self.scheduler)
            for plan in plans
        ]

        def on_chunk(chunk: Chunk) -> None:
            nonlocal played
            show(played := played + chunk.totals.tallies[0].games, total)
            try:
                for outcomes in chunk.outcomes:
                    writer.write(rows[len(runs)], outcomes)
            except OSError as problem:
                full.append(problem)
                raise CutShort from None

        try:
            with contextlib.ExitStack() as stack:
                if out:
                    writer = CsvWriter(stack.enter_context(out.writing()), rows)
                show = stack.enter_context(progress.showing("games"))
                show(0, total)
                for plan in plans:
                    try:
                        runs.append(play(plan, self.jobs, self.scheduler, on_chunk))
                    except KeyboardInterrupt:
                        if not runs:
                            raise
                        runs[-1].interrupted = True
                    if runs[-1].interrupted:
                        break
                if full:
                    raise full[0]
        except RulesError as problem:
            if not (out and (len(runs) == len(plans) or (runs and runs[-1].interrupted))):
                raise
            unwritten[out] = problem
        return runs
