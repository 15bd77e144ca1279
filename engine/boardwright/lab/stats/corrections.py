"""Corrections for making many tests."""

from __future__ import annotations

import math
from collections.abc import Sequence

from boardwright.lab.stats.intervals import ALPHA


def _ranked(p_values: Sequence[float | None]) -> list[float]:
    return sorted(p for p in p_values if p is not None)


def holm(p_values: Sequence[float | None]) -> list[bool]:
    """Which tests pass, so that the chance of any false finding is at most 5%."""
    ranked = _ranked(p_values)
    failing = (p for rank, p in enumerate(ranked) if p > ALPHA / (len(ranked) - rank))
    first_failing = next(failing, math.inf)
    return [p is not None and p < first_failing for p in p_values]


def benjamini_hochberg(p_values: Sequence[float | None]) -> list[bool]:
    """Which tests pass, so that on average at most 5% of the findings are false."""
    ranked = _ranked(p_values)
    passing = (p for rank, p in enumerate(ranked, 1) if p <= ALPHA * rank / len(ranked))
    last_passing = max(passing, default=-1.0)
    return [p is not None and p <= last_passing for p in p_values]
