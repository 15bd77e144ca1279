"""One browser at a table, and all that it is sent.

Each message is worked out from what the browser's seat knows, and is sent only if it differs from
the last. So not even the number of messages tells of a secret."""

from __future__ import annotations

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from boardwright import limits
from boardwright.api import State
from boardwright.session.questions import Question
from boardwright.web.scene import PUBLIC, LogFeed
from boardwright.web.tables.plans import Link
from boardwright.web.tables.shelf import Edition
from boardwright.web.tables.table import Table
from boardwright.web.tables.undoing import can_undo

_FOR_GUESTS = {
    "play": "The rules have failed here. The host can see why.",
    "rules": "The rules are being changed. The game goes on under the old ones.",
    "saving": "The last moves could not be saved.",
}
_FOR_HOST = {
    "play": "A rule or an agent has failed in play. The game waits here.",
    "rules": "The rules have mistakes, so the game goes on under the old ones.",
    "warnings": "The new rules have warnings.",
    "saving": "The last moves could not be saved. The server keeps trying.",
}
_KEEPS_OLD_RULES = (
    "The rules have changed, and refuse some of this game's moves. "
    "It keeps the old ones until you save them again."
)


@dataclass
class Review:
    """Someone steps through the game that ended in `end`. `stops` are counts of steps."""

    end: State
    viewer: int | None
    stops: list[int]
    at: int
    state: State


class Visitor:
    """`holder` is the seat whose view is on the screen. At one that people with secrets share,
    it is None while the screen changes hands. A None in the `outbox` ends the connection."""

    def __init__(self, table: Table, link: Link) -> None:
        self.table, self.link, self.sees_all = table, link, False
        self.holder: int | None = None
        self.review: Review | None = None
        self.outbox = asyncio.Queue[str | None]()
        self._edition: Edition | None = None
        self._feed: tuple[int | None, LogFeed] | None = None
        self._scene: dict[str, Any] = {}
        self._status: dict[str, Any] = {}
        self._log_length = 0

    @property
    def is_shared(self) -> bool:
        """Whether people with secrets take this screen in turn."""
        return len(self.link.seats) > 1 and self.table.match.is_private and not self.sees_all

    @property
    def viewer(self) -> int | None:
        return None if self.sees_all else PUBLIC if self.holder is None else self.holder

    @property
    def awaited(self) -> int | None:
        """The seat of this link's that must decide."""
        question = self.table.question
        return question.seat if question and question.seat in self.link.seats else None

    @property
    def question(self) -> Question | None:
        is_asked = self.awaited is not None and self.awaited == self.holder
        return self.table.question if is_asked else None

    @property
    def number(self) -> int:
        return sum(self.table.numbers[seat] for seat in self.link.seats)

    @property
    def state(self) -> State:
        table = self.table
        if self.review:
            return self.review.state
        return table.match.state if self.question or self.sees_all else table.settled

    def refresh(self) -> None:
        table, message = self.table, dict[str, Any]()
        self._seat_the_holder()
        if self.review and (self.review.end, self.review.viewer) != (
            table.match.state,
            self.viewer,
        ):
            self.review = None
        if self._edition is not table.edition:
            self._edition, self._feed, self._scene = table.edition, None, {}
            self._put(table.edition.kit)
        painter, state, viewer = table.edition.painter, self.state, self.viewer
        if not self._feed or self._feed[0] != viewer:
            self._feed = viewer, LogFeed(painter, viewer)
        old, scene = self._scene, painter.scene(state, viewer, self.question)
        if changed := {k: part for k, part in scene.items() if k not in old or old[k] != part}:
            message["scene"] = changed
        if changed or old.keys() != scene.keys():
            message["keys"] = [*scene]
        if (log := self._feed[1].update(state))["lines"] or log["from"] != self._log_length:
            message["log"], self._log_length = log, log["from"] + len(log["lines"])
        if (status := self._status_now()) != self._status:
            message["status"] = status
        self._scene, self._status = scene, status
        if message:
            self.send({"type": "table", **message})

    def _seat_the_holder(self) -> None:
        if self.is_shared:
            self.holder = None if self.table.match.state.is_over else self.holder
        elif self.awaited is not None:
            self.holder = self.awaited
        elif self.holder is None and self.link.seats:
            self.holder = self.link.seats[0]

    def _status_now(self) -> dict[str, Any]:
        table, link, review = self.table, self.link, self.review
        present = {seat for visitor in table.visitors for seat in visitor.link.seats}
        votes, is_host, is_over = table.undo_votes, link.is_host, table.match.state.is_over
        return {
            "number": self.number,
            "seats": link.seats,
            "holder": self.holder,
            "names": table.names,
            "roles": [
                seat.agent if seat.kind == "agent" else "" if index in present else "away"
                for index, seat in enumerate(table.plan.seats)
            ],
            "thinking": table.is_thinking,
            "canUndo": self.holder is not None and can_undo(table, self.holder),
            "handover": self.awaited if self.awaited != self.holder else None,
            "undo": {
                "seat": next(iter(votes)),
                "mustVote": any(votes.get(seat) is False for seat in link.seats),
            }
            if votes
            else None,
            "over": is_over,
            "review": {"at": review.at, "last": len(review.stops) - 1} if review else None,
            "stopped": self._why_stopped(),
            "problems": [
                {"message": _FOR_HOST[topic], "details": [*map(str, found)]}
                if is_host
                else {"message": _FOR_GUESTS[topic], "details": []}
                for topic, found in table.problems.items()
                if is_host or topic in _FOR_GUESTS
            ],
            "watched": not (is_host or is_over) and any(v.sees_all for v in table.visitors),
            "host": {"seesAll": self.sees_all, "links": table.plan.paths()} if is_host else None,
        }

    def _why_stopped(self) -> str:
        if stop := self.table.plan.stop:
            return stop.for_host if self.link.is_host else stop.for_all
        return _KEEPS_OLD_RULES if self.table.keeps_old_rules and self.link.is_host else ""

    def notify(self, message: str) -> None:
        self.send({"type": "notice", "message": message})

    def dismiss(self, message: str) -> None:
        """With a message, the page does not try to come back."""
        if message:
            self.send({"type": "closed", "message": message})
        self.outbox.put_nowait(None)

    def send(self, message: dict[str, Any]) -> None:
        self._put(json.dumps(message, separators=(",", ":")))

    def _put(self, text: str) -> None:
        """A browser that falls too far behind connects again, and is sent the table afresh."""
        if (waiting := self.outbox.qsize()) <= limits.UNSENT_MESSAGES:
            self.outbox.put_nowait(text if waiting < limits.UNSENT_MESSAGES else None)
