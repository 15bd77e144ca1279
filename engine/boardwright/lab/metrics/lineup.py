"""Who sits where. Each deal is played once for every turn of the agents round the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from boardwright.agents.specs import AgentSpec


class Lineup:
    """`rotations` has, for each game of a deal, each seat's index into `agents` and `names`."""

    def __init__(self, seated: Sequence[AgentSpec]) -> None:
        distinct = {(spec.name, id(spec.given)): spec for spec in seated}
        self.agents = list(distinct.values())
        order = [list(distinct).index((spec.name, id(spec.given))) for spec in seated]
        turned = (tuple(order[-turn:] + order[:-turn]) for turn in range(len(order)))
        self.rotations = list(dict.fromkeys(turned))
        self.policies = 1
        self.seat_counts = [order.count(agent) for agent in range(len(self.agents))]
        seen: Counter[str] = Counter()
        self.names = []
        for spec in self.agents:  # two objects of one class are two agents
            seen[spec.name] += 1
            self.names.append(spec.name + f" #{seen[spec.name]}" * (seen[spec.name] > 1))

    @property
    def is_random(self) -> bool:
        return all(spec.is_random for spec in self.agents)

    def seated(self, rotation: int) -> list[AgentSpec]:
        return [self.agents[agent] for agent in self.rotations[rotation]]

    def flag(self, rotation: int = 0) -> str:
        """As `--agents` takes it."""
        if len(self.agents) == 1:
            return self.names[0]
        return ",".join(self.names[agent] for agent in self.rotations[rotation])
