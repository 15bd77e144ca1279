"""Corrections for making many tests."""

from __future__ import annotations

from collections.abc import Sequence

from boardwright.lab.stats.intervals import ALPHA


def holm(p_values: Sequence[float | None], foremost: Sequence[bool] = ()) -> list[bool]:
    """Which tests pass, so that the chance of any false finding is at most 5%. The `foremost`,
    which must be chosen before the games are seen, share at least half of that among them."""
    tested = {at: p for at, p in enumerate(p_values) if p is not None}
    chosen = {at for at, is_foremost in enumerate(foremost) if is_foremost and at in tested}
    heavier = max(1, len(tested) / len(chosen) - 1) if chosen else 1
    weights = {at: heavier if at in chosen else 1 for at in tested}
    passed, left = [False] * len(p_values), sum(weights.values())
    for at in sorted(tested, key=lambda at: tested[at] / weights[at]):
        if tested[at] > ALPHA * weights[at] / left:
            break
        passed[at], left = True, left - weights[at]
    return passed


def benjamini_hochberg(p_values: Sequence[float | None]) -> list[bool]:
    """Which tests pass, so that on average at most 5% of the findings are false."""
    ranked = sorted(p for p in p_values if p is not None)
    passing = (p for rank, p in enumerate(ranked, 1) if p <= ALPHA * rank / len(ranked))
    last_passing = max(passing, default=-1.0)
    return [p is not None and p <= last_passing for p in p_values]
