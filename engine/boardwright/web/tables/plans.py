"""Who sits where at a table, and the links that lead to it."""

from __future__ import annotations

import secrets
import time
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from boardwright import limits
from boardwright.agents.specs import AgentSpec, agent_spec
from boardwright.diagnostics import WrongUse
from boardwright.session.saves import can_be_stored
from boardwright.session.seats import HUMAN

# Control codes, half characters, line breaks, and marks that turn the text after them round.
_UNSHOWN = {"Cc", "Cs", "Zl", "Zp"}
_TURNING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def one_line(text: str) -> str:
    """What someone typed, less what would upset the text around it."""
    kept = (" " if c in _TURNING or unicodedata.category(c) in _UNSHOWN else c for c in text)
    return " ".join("".join(kept).split())


@dataclass(frozen=True)
class Seat:
    """A person at the host's `screen`, one with a `link` of their own, or an `agent`."""

    kind: Literal["screen", "link", "agent"]
    name: str = ""
    agent: str = HUMAN
    token: str | None = None

    def spec(self, own_agents: Collection[str]) -> AgentSpec:
        """Neither a browser nor a stored file can have Python imported."""
        if not (can_be_stored(self.agent) or self.agent in own_agents):
            raise WrongUse(
                f"`{self.agent}` is not a built-in agent: "
                "name one of your own with `--agents` when you start the server"
            )
        return agent_spec(self.agent) if self.kind == "agent" else AgentSpec(HUMAN)


def seat_from(data: Any) -> Seat:
    """As the start page gives it."""
    name = data.get("name", "") if isinstance(data, dict) else None
    if not isinstance(name, str) or len(name) > limits.NAME_CHARACTERS:
        raise WrongUse(f"a name is a text of at most {limits.NAME_CHARACTERS} characters")
    match data:
        case {"kind": "screen"}:
            return Seat("screen", one_line(name))
        case {"kind": "link"}:
            return Seat("link", one_line(name), token=new_token())
        case {"kind": "agent", "agent": str(agent)} if agent.strip() != HUMAN:
            return Seat("agent", one_line(name), agent.strip())
    raise WrongUse("each seat is at this screen, has a link, or names an agent")


@dataclass(frozen=True)
class Link:
    """What a token gives: the `seats` that it plays, if any, and perhaps the host's tools."""

    token: str
    seats: tuple[int, ...] = ()
    is_host: bool = False


@dataclass(frozen=True)
class Stop:
    """New rules have refused one of the game's `steps`, which are also `kept` in that file. The
    host is told more than the others."""

    steps: list[str]
    kept: str
    for_all: str
    for_host: str


@dataclass
class Plan:
    """`record` names the file that holds the game, once it is over. `source` is a hash of the
    record that it was taken up from, if any. A `stop` lasts until a person moves."""

    title: str
    seats: list[Seat]
    host: str = field(default_factory=new_token)
    screen: str = field(default_factory=new_token)
    watch: str = field(default_factory=new_token)
    begun: int = field(default_factory=lambda: int(time.time()))
    record: str | None = None
    source: str | None = None
    stop: Stop | None = None

    def links(self) -> Iterator[Link]:
        at_screen = tuple(index for index, seat in enumerate(self.seats) if seat.kind == "screen")
        yield Link(self.host, at_screen, is_host=True)
        yield Link(self.screen, at_screen)
        yield Link(self.watch)
        yield from (Link(s.token, (index,)) for index, s in enumerate(self.seats) if s.token)

    def paths(self) -> dict[str, Any]:
        def path(token: str | None) -> str | None:
            return token and f"/table/{token}/"

        has_screen = any(seat.kind == "screen" for seat in self.seats)
        return {
            "host": path(self.host),
            "screen": path(self.screen) if has_screen else None,
            "watch": path(self.watch),
            "seats": [path(seat.token) for seat in self.seats],
        }
