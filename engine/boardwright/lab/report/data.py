"""A result as the plain data of `--json`."""

from __future__ import annotations

from dataclasses import is_dataclass
from typing import Any

from boardwright.lab.report import findings, questions
from boardwright.lab.results.questions import CrossCheck, StrategiesResult
from boardwright.lab.results.studies import Result, SimulationResult, SweepResult


def figures(result: Result | StrategiesResult) -> dict[str, Any]:
    """The fields that users see."""
    return {name: value for name, value in vars(result).items() if name not in ("run", "index")}


def to_json(result: Result | StrategiesResult, check: CrossCheck | None = None) -> dict[str, Any]:
    data: dict[str, Any]
    if isinstance(result, StrategiesResult):
        return {**_plain(figures(result)), "findings": questions.of_strategies(result)}
    if isinstance(result, SweepResult):
        runs = zip(result.runs, result.differences, result.baselines, strict=True)
        data = {
            "option": result.option,
            "varied": list(result.varied),
            "seed": result.run.experiment.seed,
            "interrupted": result.run.interrupted,
            "runs": [
                {**to_json(run), "differences": _plain(found), "baseline": baseline}
                for run, found, baseline in runs
            ],
        }
    else:
        data = _plain(figures(result))
    if check:
        data["cross_check"] = {**_plain(check), "findings": questions.of_cross_check(check)}
    return {**data, "findings": findings.of(result)}


def _plain(value: Any) -> Any:
    if isinstance(value, SimulationResult):
        return to_json(value)
    if is_dataclass(value):
        return _plain(vars(value))
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    return [_plain(entry) for entry in value] if isinstance(value, list | tuple) else value
