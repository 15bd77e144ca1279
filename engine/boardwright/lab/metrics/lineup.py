"""Who sits where. Each deal is played once for every turn of the agents round the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from boardwright.agents.specs import AgentSpec

POLICIES = 4
FEWEST_POLICIES = 3


class Lineup:
    """`rotations` has, for each game of a deal, each seat's index into `agents` and `names`.

    An agent that learns stands for so many `policies`, trained apart from seeds that count up from
    `first_seed`. They take the deals in turn, and each fills all of that agent's seats."""

    def __init__(
        self, seated: Sequence[AgentSpec], policies: int = POLICIES, first_seed: int = 0
    ) -> None:
        distinct = {(spec.name, id(spec.given)): spec for spec in seated}
        self.agents = list(distinct.values())
        order = [list(distinct).index((spec.name, id(spec.given))) for spec in seated]
        turned = (tuple(order[-turn:] + order[:-turn]) for turn in range(len(order)))
        self.rotations = list(dict.fromkeys(turned))
        self.policies = policies if any(spec.is_pooled for spec in self.agents) else 1
        self.first_seed = first_seed
        self.seat_counts = [order.count(agent) for agent in range(len(self.agents))]
        seen: Counter[str] = Counter()
        self.names = []
        for spec in self.agents:  # two objects of one class are two agents
            seen[spec.name] += 1
            self.names.append(spec.name + f" #{seen[spec.name]}" * (seen[spec.name] > 1))

    @property
    def is_random(self) -> bool:
        return all(spec.is_random for spec in self.agents)

    @property
    def is_built_in(self) -> bool:
        return all(spec.is_built_in for spec in self.agents)

    def cast(self, policy: int) -> list[AgentSpec]:
        """The `agents`, each saying which policy it plays by."""
        seed = self.first_seed + policy
        return [spec.with_seed(seed) if spec.is_pooled else spec for spec in self.agents]

    def flag(self, rotation: int = 0, policy: int | None = None) -> str:
        """As `--agents` takes it: for the whole study, or with a `policy`, for one game."""
        names = self.names
        if policy is not None:
            pairs = zip(names, self.cast(policy), strict=True)
            names = [spec.name if spec.needs_policy else name for name, spec in pairs]
        if len(names) == 1:
            return names[0]
        return ",".join(names[agent] for agent in self.rotations[rotation])
