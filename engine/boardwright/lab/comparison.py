"""Two sets of rules on the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from boardwright.agents.specs import AgentLike
from boardwright.api import Game, compiled
from boardwright.diagnostics import error
from boardwright.lab import findings, words
from boardwright.lab.differences import differences, other_item_differences, rule_changes
from boardwright.lab.figures import Difference, to_json
from boardwright.lab.plan import Plan
from boardwright.lab.rows import Rows
from boardwright.lab.running import Run, make_plan, play_keeping_rows
from boardwright.lab.simulation import GameLike, Simulation, loaded, read_simulation


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` found. The fields are the keys of `boardwright compare --json`. Each side
    played `games` games, and the differences leave out the `unfinished` pairs."""

    seed: int
    games: int
    unfinished: int
    interrupted: bool
    seconds: float
    changes: list[str]
    differences: list[Difference]
    other_items: list[Difference]
    a: Simulation
    b: Simulation
    _run: Run = field(repr=False)

    @cached_property
    def findings(self) -> list[str]:
        """What changed and what is too small to tell, in plain words."""
        return findings.of_comparison(self)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each game of each side, with the columns of `--out`."""
        return comparison_rows(self._run.plan).dicts(self._run.results)

    def to_json(self) -> dict[str, Any]:
        sides = {"a": self.a.to_json(), "b": self.b.to_json()}
        return {**to_json(self), **sides, "findings": self.findings}

    def to_html(self) -> str:
        """The page that `--report` writes."""
        from boardwright.lab.report import comparison_page

        return comparison_page(self)

    def __str__(self) -> str:
        heading = words.versus(self.a._rules, self.b._rules)
        return "\n".join([heading, words.setup(self._run), *(f"- {f}" for f in self.findings)])

    def __repr__(self) -> str:
        return f"<Comparison of {self.a.game} and {self.b.game}, seed {self.seed}>"


def compare(
    a: GameLike,
    b: GameLike,
    games: int = 1000,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    options_b: Mapping[str, object] | None = None,
    agents: AgentLike | Sequence[AgentLike] = "random",
    seed: int | None = None,
    max_decisions: int | None = None,
    backend: str = "auto",
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Plays `games` games under each set of rules, on the same deals. `options` is for both, and
    `options_b` for the second alone. The rest is as for `simulate`."""
    both = {**(options or {}), **(options_b or {})}
    sides = same_players(loaded(a, players, options, backend), loaded(b, players, both, backend))
    plan = make_plan(sides, games, agents, seed, max_decisions, keeps_results=True)
    return read_comparison(play_keeping_rows(plan, jobs, scheduler))


def same_players(a: Game, b: Game) -> tuple[Game, Game]:
    if a.players != b.players:
        shared = [
            count
            for count in compiled(a).rules.player_counts
            if count in compiled(b).rules.player_counts
        ]
        message = f"the first game has {a.players} players, and the second has {b.players}"
        hint = f"ask for {shared[0]} players" if shared else "simulate each of them apart"
        raise error("player-count", message, hint=hint)
    return a, b


def comparison_rows(plan: Plan) -> Rows:
    return Rows(plan.rule_sets, plan.lineup, "rules", ["a", "b"])


def read_comparison(run: Run) -> Comparison:
    a, b = read_simulation(run, 0), read_simulation(run, 1)
    return Comparison(
        seed=a.seed,
        games=a.games,
        unfinished=a.games - run.totals.pairs[0].change.games,
        interrupted=run.interrupted,
        seconds=run.seconds,
        changes=rule_changes(*run.plan.rule_sets),
        differences=differences(run)[0],
        other_items=other_item_differences(run)[0],
        a=a,
        b=b,
        _run=run,
    )
