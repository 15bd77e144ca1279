"""A result as the plain data of `--json`."""

from __future__ import annotations

from dataclasses import is_dataclass
from typing import Any

from boardwright.lab.report import findings
from boardwright.lab.results.studies import Result, SimulationResult, SweepResult


def figures(result: Result) -> dict[str, Any]:
    """The fields that users see."""
    return {name: value for name, value in vars(result).items() if name not in ("run", "index")}


def to_json(result: Result) -> dict[str, Any]:
    if isinstance(result, SweepResult):
        runs = zip(result.runs, result.differences, strict=True)
        data = {
            "option": result.option,
            "seed": result.run.experiment.seed,
            "interrupted": result.run.interrupted,
            "runs": [{**to_json(run), "differences": _plain(found)} for run, found in runs],
        }
    else:
        data = _plain(figures(result))
    return {**data, "findings": findings.of(result)}


def _plain(value: Any) -> Any:
    if isinstance(value, SimulationResult):
        return to_json(value)
    if is_dataclass(value):
        return _plain(vars(value))
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    return [_plain(entry) for entry in value] if isinstance(value, list | tuple) else value
