"""A built-in agent as the kernel is told of it."""

from __future__ import annotations

from typing import NamedTuple, assert_never

from boardwright.agents import settings as agents
from boardwright.agents.kernel.cells import ONE, Agent, Kind
from boardwright.agents.policy import Policy
from boardwright.language import tree as n
from boardwright.runtime.compiled import CompiledGame

MCTS_ITERATIONS = 200, 1_500
_MOST_NODES = 2_000_000
_NODES_AN_ITERATION = 32  # where all of a node's children are made at once
TEMPERATURE = 0.25  # of a policy in play; it trains at 1


class Search(NamedTuple):
    """How `expert` looks ahead. `kernel.cells.Agent` says what each is."""

    iterations: int
    exploring: float
    doubt: float
    rollout: int
    playout: float


GUIDED = Search(iterations=1_000, exploring=0.5, doubt=0.05, rollout=12, playout=0)
TACTICAL = Search(iterations=10_000, exploring=2, doubt=0.9, rollout=0, playout=0.7)


class Player(NamedTuple):
    settings: agents.Settings
    policy: Policy | None = None


def is_perfect(game: CompiledGame) -> bool:
    """Whether all is seen, and nothing is left to chance."""
    layout, nodes = game.program.layout, game.program.call_graph.all_nodes()
    has_secrets = layout.has_together or any(v.is_hidden for v in game.rules.variables)
    return not (has_secrets or layout.shuffled or any(isinstance(x, n.Chance) for x in nodes))


def per_point(scale: float) -> int:
    return max(1, round(ONE * ONE / scale))


def record(game: CompiledGame, player: Player, weights: int, restriction: int) -> list[int]:
    """`weights` and `restriction` are the addresses of its tables."""
    fields: dict[Agent, float]
    match settings := player.settings:
        case agents.Random():
            fields = {Agent.KIND: Kind.RANDOM}
        case agents.Greedy():
            fields = {Agent.KIND: Kind.GREEDY, Agent.MOST: settings.samples}
        case agents.Mcts():
            fewest, most = (settings.iterations,) * 2 if settings.iterations else MCTS_ITERATIONS
            fields = {Agent.KIND: Kind.MCTS, Agent.FEWEST: fewest, Agent.MOST: most}
            fields[Agent.EXPLORING] = min(settings.c, 1_000) * ONE
        case agents.Expert():
            search = TACTICAL if is_perfect(game) else GUIDED
            fields = {
                Agent.KIND: Kind.EXPERT,
                Agent.MOST: settings.iterations or search.iterations,
                Agent.EXPLORING: ONE * search.exploring,
                Agent.DOUBT: ONE * search.doubt,
                Agent.ROLLOUT: search.rollout,
                Agent.PLAYOUT: ONE * search.playout,
            }
        case agents.Learned():
            fields = {Agent.KIND: Kind.LEARNED}
        case _:
            assert_never(settings)
    if isinstance(settings, agents.Learned):
        assert player.policy, "`prepare` gives an agent its policy"
        fields[Agent.PER_POINT] = per_point(player.policy.scale)
        fields[Agent.PREVIEWS] = player.policy.previews
    if isinstance(settings, agents.Mcts | agents.Expert):
        widest = game.program.addresses.entry_room
        fields[Agent.NODES] = min(_NODES_AN_ITERATION * fields[Agent.MOST] + widest, _MOST_NODES)
    fields |= {Agent.WEIGHTS: weights, Agent.RESTRICTION: restriction}
    fields[Agent.NOISE] = ONE * TEMPERATURE
    return [round(fields.get(Agent(field), 0)) for field in range(Agent.SIZE)]
