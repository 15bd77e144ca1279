"""The score sheet: so far, as much as a seat can work out, and at the end, all of it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from boardwright.api import Game, State, compiled, position_of
from boardwright.compiler.layout import cells
from boardwright.diagnostics import RulesError
from boardwright.display.looks import looks_of
from boardwright.runtime.observe.knowledge import can_work_out
from boardwright.runtime.results import Result
from boardwright.session.scores import totals, verdict
from boardwright.web.scene.keys import Json
from boardwright.web.scene.views import PUBLIC, view_of


class ScoreSheet:
    def __init__(self, game: Game) -> None:
        program, looks, self.rules = compiled(game).program, looks_of(game), compiled(game).rules
        self.labels = [looks.named("scoring", each.name) for each in self.rules.categories]
        self.tiebreaks = [looks.named("scoring", each.name) for each in self.rules.tiebreaks]
        # For each category: whether one can work out another's points, and one's own.
        self.is_known = [
            [can_work_out(program, each.value, is_own) for is_own in (False, True)]
            for each in self.rules.categories
        ]

    def so_far(self, state: State, seat: int | None) -> Json | None:
        if not self.labels:
            return None
        try:
            results = self.results(state, seat)
        except RulesError:  # scoring may only make sense at the end
            return None
        return self.sheet(
            [
                [
                    each.categories[index] if seat is None or known[other == seat] else None
                    for other, each in enumerate(results)
                ]
                for index, known in enumerate(self.is_known)
            ]
        )

    def results(self, state: State, seat: int | None) -> list[Result]:
        """Where secrets count they are dealt afresh, or a rule that failed would tell of them.
        Inside a `together`, the seat's memory lacks what the others have chosen."""
        if seat is not None and not all(known[False] for known in self.is_known):
            for each in range(state.game.players) if seat == PUBLIC else [seat]:
                state = state.sample(each, 0)
        position = position_of(state)
        memory = position.snapshot.cells
        if memory[cells.TOGETHER_SEAT]:
            known = view_of(position, seat).memory
            memory = [*known, *memory[len(known) :]]
        return position.game.measure(memory)

    def final(self, state: State) -> Json | None:
        try:
            results = position_of(state).results()
        except RulesError:  # the host is told
            return None
        points = [[each.categories[at] for each in results] for at in range(len(self.labels))]
        winners = {self.rules.scored[at].name: at for at, each in enumerate(results) if each.wins}
        words = re.split(r"(\w+)", verdict(state).removesuffix("."))
        said = [{"seat": winners[word]} if word in winners else word for word in words if word]
        ending = {"winners": [*winners.values()], "verdict": said, "tiebreaks": self.ties(state)}
        return self.sheet(points) | ending

    def ties(self, state: State) -> list[Json]:
        """Tie-breaks are told only where they count, since they may be secrets."""
        results, found = position_of(state).results(), []
        best = max(each.score for each in results)
        tied = {seat: each.tiebreaks for seat, each in enumerate(results) if each.score == best}
        for index, label in enumerate(self.tiebreaks):
            if len(tied) > 1:
                points = [tied[at][index] if at in tied else None for at in range(len(results))]
                found.append({"label": label, "points": points})
                best = max(figures[index] for figures in tied.values())
                tied = {seat: figures for seat, figures in tied.items() if figures[index] == best}
        return found

    def sheet(self, points: Sequence[Sequence[int | None]]) -> Json:
        rows = [{"label": a, "points": b} for a, b in zip(self.labels, points, strict=True)]
        return {"rows": rows, "totals": totals({str(at): [*row] for at, row in enumerate(points)})}
