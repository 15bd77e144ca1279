"""Many games of built-in agents at once, in native code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boardwright import limits
from boardwright.agents.arena import Arena
from boardwright.agents.match import play_game
from boardwright.agents.players import Player
from boardwright.agents.rows import play_rows
from boardwright.agents.specs import AgentSpec
from boardwright.api import Game, position_of
from boardwright.runtime.batches import Batch, Batches, Numbers


class AgentBatches:
    """Each lineup has a built-in agent for each seat, with its policy. Threads may share this."""

    def __init__(self, batches: Batches, lineups: Sequence[Sequence[AgentSpec]]) -> None:
        self.batches, self.lineups = batches, lineups
        players = [[Player(spec.settings, spec.policy) for spec in lineup] for lineup in lineups]
        self.arena = Arena(batches.game, players, batches.row_size)

    def play(
        self,
        seeds: Sequence[int] | Numbers,
        lineup_of_game: Sequence[int] | Numbers,
        max_decisions: int | None = None,
        checked: int = 0,
        traced: bool = False,
    ) -> Batch:
        """The games that `play_game` gives. The first `checked` test their invariants at every
        decision, and the rest at the end. The GIL is free while native code plays."""
        wide, lineups = np.asarray(seeds, np.int64), np.asarray(lineup_of_game, np.int64)
        last = min(max_decisions or limits.DECISIONS, 2**31 - 1)
        level = self.batches.level(traced)
        rows, failed = play_rows(self.arena, wide, lineups, last, checked, level)
        if failed is not None and traced:
            return replace(self.play(seeds, lineups, max_decisions, checked), is_scorable=False)
        if failed is not None:  # that game is played again, to explain it
            seed, lineup = int(wide[failed]), self.lineups[lineups[failed]]
            state = play_game(Game(self.batches.game), lineup, seed, last)
            self.batches.explain(position_of(state))
        return self.batches.of_rows(wide, rows, traced)
