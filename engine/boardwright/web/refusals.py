"""What a browser is told when the server will not do as it asks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardwright.diagnostics import Diagnostic


class Refusal(Exception):
    """`code` is for programs. `problems` may quote rules and secrets, so are for the host alone."""

    def __init__(self, code: str, message: str, problems: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.code, self.message, self.problems = code, message, [*map(str, problems)]

    def to_json(self, for_host: bool) -> dict[str, Any]:
        problems = self.problems if for_host else []
        return {"type": "refused", "code": self.code, "message": self.message, "problems": problems}
