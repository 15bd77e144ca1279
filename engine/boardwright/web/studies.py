"""The lab page's studies. One runs at a time, in a process of its own."""

from __future__ import annotations

import asyncio
import json
import sys
from collections import deque
from dataclasses import asdict, dataclass, field
from typing import Any

from boardwright import limits
from boardwright.web.refusals import Refusal
from boardwright.web.tables import background

_LONGEST_REPORT = 2**28


@dataclass(frozen=True)
class Order:
    """With an `other` game, it is a comparison."""

    game: str
    other: str | None
    players: int | None
    options: dict[str, str]
    other_options: dict[str, str]
    agents: str
    games: int
    seed: int | None


@dataclass
class Study:
    """It has done so many of a `total` of `what`. It ends with a `report`, `problems` or both."""

    number: int
    order: Order
    is_running: bool = True
    is_stopping: bool = False
    what: str = ""
    done: int = 0
    total: int = 0
    report: str = ""
    problems: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "games": [name for name in (self.order.game, self.order.other) if name],
            "agents": self.order.agents,
            "isRunning": self.is_running,
            "isStopping": self.is_stopping,
            "progress": {"what": self.what, "done": self.done, "total": self.total},
            "hasReport": bool(self.report),
            "problems": self.problems,
        }


class Studies:
    def __init__(self, backend: str) -> None:
        self.backend, self.kept = backend, deque[Study](maxlen=limits.STUDIES)
        self._process: asyncio.subprocess.Process | None = None
        self._task: asyncio.Task[None] | None = None

    def begin(self, order: Order) -> Study:
        if self.kept and self.kept[-1].is_running:
            raise Refusal("busy", "A study is running. Wait for it, or stop it.")
        self.kept.append(study := Study(self.kept[-1].number + 1 if self.kept else 1, order))
        self._task = background.start(self._run(study))
        return study

    async def _run(self, study: Study) -> None:
        pipe, order = asyncio.subprocess.PIPE, json.dumps([asdict(study.order), self.backend])
        command = sys.executable, "-P", "-m", "boardwright.web.study_process", order
        try:
            process = self._process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, limit=_LONGEST_REPORT, start_new_session=True
            )
            assert process.stdout
            if study.is_stopping:
                self.stop()
            async for line in process.stdout:
                vars(study).update(json.loads(line))
            await process.wait()
        finally:
            if not (study.report or study.problems):
                study.problems = ["The study ended before any game was played."]
            study.is_running, self._process = False, None

    def stop(self) -> None:
        """The process takes the end of its input as Ctrl-C, and reports on the games so far."""
        if self.kept and self.kept[-1].is_running:
            self.kept[-1].is_stopping = True
        if self._process and self._process.stdin:
            self._process.stdin.close()

    async def close(self) -> None:
        self.stop()
        if self._task:
            await asyncio.wait([self._task], timeout=5)
