"""What a browser is told when the server will not do as it asks."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any

from boardwright.diagnostics import Diagnostic, RulesError, WrongUse


class Refusal(Exception):
    """`code` is for programs. `problems` may quote rules and secrets, so are for the host alone."""

    def __init__(self, code: str, message: str, problems: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.code, self.message, self.problems = code, message, [*map(str, problems)]

    def to_json(self, for_host: bool) -> dict[str, Any]:
        problems = self.problems if for_host else []
        return {"type": "refused", "code": self.code, "message": self.message, "problems": problems}


def explained(problem: Exception) -> list[Diagnostic]:
    """Any failure as the host is shown it. Even a bug must not leave a table waiting in silence."""
    if isinstance(problem, RulesError):
        return problem.diagnostics
    if isinstance(problem, WrongUse):
        return [Diagnostic("usage", str(problem))]
    logging.getLogger(__name__).error("This is a bug in Boardwright.", exc_info=problem)
    message = f"this is a bug in Boardwright: {type(problem).__name__}: {problem}"
    return [Diagnostic("internal", message, hint="please report it, with the server's output")]
