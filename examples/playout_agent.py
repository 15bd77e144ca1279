"""An agent for any game: it tries each action, finishes the game at random, and counts the wins.

From the top of the repository:

    boardwright simulate connect_four --games 100 --agents examples.playout_agent:Playouts,random

Settings follow the class's name: `examples.playout_agent:Playouts:worlds=50`.
"""

from boardwright import Action, Decision


class Playouts:
    def __init__(self, worlds: int = 20) -> None:
        self.worlds = worlds

    def choose(self, decision: Decision) -> Action:
        wins = dict.fromkeys(decision.actions, 0.0)
        for _ in range(self.worlds):
            # An agent never gets the true state. A sample deals afresh all that it has not seen.
            world = decision.sample()
            # With `decision.rng` as its only source of chance, a seed repeats the agent's play.
            seed = decision.rng.getrandbits(32)
            for action in decision.actions:
                state = world.clone()
                state.apply(action)
                winners = state.playout(seed).winners
                if decision.seat in winners:
                    wins[action] += 1 / len(winners)
        return max(wins, key=wins.__getitem__)
