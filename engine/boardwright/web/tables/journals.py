"""A table's file. Its first line is the plan, its second a record, and each later one a move."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from boardwright.diagnostics import RulesError, error
from boardwright.files import saving
from boardwright.files.schema import FORMAT
from boardwright.files.text import display_name
from boardwright.runtime.records import Record, read_record
from boardwright.web.tables.plans import Plan, Seat, Stop

SUFFIX = ".table"


class Journal:
    """`length` is how many steps the file holds, or None if it must be written anew."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.length: int | None = None

    def write(self, plan: Plan, record: str, numbers: list[int]) -> None:
        data, self.length = json.loads(record), None
        lines = {"format": FORMAT, **asdict(plan)}, data, {"steps": [], "numbers": numbers}
        saving.write_text(self.path, "".join(json.dumps(x) + "\n" for x in lines), force=True)
        self.length = len(data["steps"])

    def append(self, steps: list[str], numbers: list[int]) -> bool:
        """Whether it could. One write, so a server that is killed leaves the move whole or out."""
        if (length := self.length) is None:
            return False
        line = (json.dumps({"steps": steps[length:], "numbers": numbers}) + "\n").encode()
        self.length = None
        try:
            with open(os.open(self.path, os.O_WRONLY | os.O_APPEND), "wb") as file:
                file.write(line)
        except OSError:
            return False
        self.length = len(steps)
        return True

    def plan(self) -> Plan:
        try:
            with self.path.open("rb") as file:
                data = json.loads(file.readline())
            if (version := data.pop("format")) != FORMAT:
                message = f"`{display_name(self.path)}` is in format {version}, not {FORMAT}"
                raise error("format", message, hint="upgrade Boardwright")
            plan = Plan(**data | {"seats": [Seat(**seat) for seat in data["seats"]]})
            texts = [plan.title, *(link.token for link in plan.links())]
            texts += [text for seat in plan.seats for text in (seat.kind, seat.name, seat.agent)]
            if stop := data.get("stop"):
                plan.stop = Stop(**stop)
                texts += [*plan.stop.steps, plan.stop.kept, plan.stop.for_all, plan.stop.for_host]
            if type(plan.begun) is not int or any(type(text) is not str for text in texts):
                raise TypeError
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._damaged() from None
        return plan

    def game(self, seats: int) -> tuple[Record, list[int]]:
        """The record with every move, and the count of each seat's. A last line that a power cut
        left unfinished is passed over."""
        try:
            _, first, *moves = filter(bytes.strip, self.path.read_bytes().split(b"\n"))
            if moves and not moves[-1].rstrip().endswith(b"]}"):
                moves.pop()
            data: dict[str, Any] = json.loads(first) | {"waiting": True}
            numbers = [0] * seats
            for move in map(json.loads, moves):
                data["steps"] += move["steps"]
                numbers = [*map(int, move["numbers"])]
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            raise self._damaged() from None
        record = read_record(json.dumps(data), display_name(self.path))
        if not seats == len(numbers) == data["players"] or data["seed"] is None:
            raise self._damaged()
        return record, numbers

    def _damaged(self) -> RulesError:
        message = f"the table in `{display_name(self.path)}` is damaged, or cannot be read"
        return error("bad-record", message, hint="bring it back from a backup, or delete it")
