"""The shape of a game: how its scores, its lead and its choices go."""

from __future__ import annotations

from collections import Counter

import numpy as np

from boardwright.compiler.layout.timeline import POINTS
from boardwright.lab.metrics.measures import Tally
from boardwright.lab.results.figures import Lengths, Mean, Moment, Timeline


def read_timeline(tally: Tally) -> Timeline | None:
    course = tally.course
    if not (course.scorable and course.sums.games):
        return None

    def mean(name: str) -> Mean:
        estimate = course.estimate(name)
        return Mean(estimate.value, estimate.ci)

    def moment(point: int) -> Moment:
        score, winner, leader = (
            course.estimate(name, point) for name in ("score", "winner_score", "leader_wins")
        )
        share = point / (POINTS - 1)
        return Moment(
            share, score.value, score.ci, winner.value, winner.ci, leader.value, leader.ci
        )

    choices, idle = mean("choices_per_turn"), mean("idle_turns")
    if not (choices.mean or idle.mean):  # the game has no turns
        choices = idle = Mean(None, None)
    return Timeline(
        games=course.sums.games,
        moments=[moment(point) for point in range(POINTS)],
        lead_changes=mean("lead_changes"),
        settled=mean("settled"),
        choices_per_turn=choices,
        options_per_choice=mean("options_per_choice"),
        idle_turns=idle,
        lengths=_lengths(tally.histograms["turns"]),
    )


def _lengths(bins: Counter[int]) -> Lengths:
    turns = sorted(bins)
    games = np.cumsum([bins[length] for length in turns])
    places = np.searchsorted(games, games[-1] * np.array([0, 0.05, 0.5, 0.95, 1]))
    return Lengths(*(turns[place] for place in places))
