"""Who plays each seat."""

from __future__ import annotations

from boardwright.agents.specs import AgentSpec, agent_spec, per_seat
from boardwright.diagnostics import WrongUse, misspelling

HUMAN = "human"
OPPONENT = "expert"  # for the seats that nobody names, and for hints


def seats(agents: str | list[str] | None, players: int) -> list[AgentSpec]:
    names = per_seat(agents or [HUMAN, *[OPPONENT] * (players - 1)], players)
    for name in map(str, names):
        if misspelling(name, [HUMAN]):
            raise WrongUse(f"`{name}` is not an agent: did you mean `{HUMAN}`?")
    specs = [AgentSpec(HUMAN) if name == HUMAN else agent_spec(name) for name in names]
    if HUMAN not in names:
        raise WrongUse(f"give a seat to `{HUMAN}`, or watch agents play with `boardwright run`")
    return specs
