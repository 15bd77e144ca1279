"""Two sets of rules on the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from boardwright.agents.specs import AgentLike
from boardwright.api import GameLike, loaded
from boardwright.lab.analysis.differences import read_comparison
from boardwright.lab.metrics.lineup import POLICIES
from boardwright.lab.report import data, findings, words
from boardwright.lab.results.figures import Difference
from boardwright.lab.results.studies import ComparisonResult
from boardwright.lab.run.rows import comparison_rows
from boardwright.lab.run.running import make_experiment, play_keeping_rows
from boardwright.lab.run.strength import ready
from boardwright.lab.simulation import Simulation, face_of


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
    _result: ComparisonResult = field(repr=False)

    @cached_property
    def findings(self) -> list[str]:
        """What changed and what is too small to tell, in plain words."""
        return findings.of(self._result)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each game of each side, with the columns of `--out`."""
        run = self._result.run
        return comparison_rows(run.experiment.rule_sets, run.experiment.lineup).dicts(run.outcomes)

    def to_json(self) -> dict[str, Any]:
        return data.to_json(self._result)

    def to_html(self) -> str:
        """The page that `--report` writes."""
        from boardwright.lab.report.page import to_html

        return to_html(self._result)

    def __str__(self) -> str:
        run = self._result.run
        heading = words.versus(*run.experiment.rule_sets)
        return "\n".join([heading, words.setup(run), *(f"- {f}" for f in self.findings)])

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
    policies: int = POLICIES,
) -> Comparison:
    """Plays `games` games under each set of rules, on the same deals. `options` is for both, and
    `options_b` for the second alone. The rest is as for `simulate`."""
    both = {**(options or {}), **(options_b or {})}
    sides = loaded(a, players, options, backend), loaded(b, players, both, backend)
    experiment = make_experiment(sides, games, agents, seed, max_decisions, True, policies)
    experiment = ready(experiment, jobs, scheduler)
    result = read_comparison(play_keeping_rows(experiment, jobs, scheduler))
    faces: dict[str, Any] = {"a": face_of(result.a), "b": face_of(result.b)}
    return Comparison(**data.figures(result) | faces, _result=result)
