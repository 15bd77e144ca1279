"""Holds one game against the interpreter, in each way that the engine can play it."""

from boardwright.api import compiled, position_of
from boardwright.runtime.batches import Batches
from oracle.follower import Disagreement, Follower
from oracle.interpreter.world import World
from oracle.reading import Reader
from oracle.tape import Decision, Fault, Recorder, outcome_of
from support import on_back_end


def agree(what, found, expected):
    if found != expected:
        raise Disagreement(f"{what}: {found}, but {expected} was expected")


class Comparison:
    """The narrated build plays first, the interpreter follows its tape, and each back end must
    then reach the same states. No play goes past `length` decisions."""

    def __init__(self, game, length=60, optimised=False):
        self.rules, self.length = compiled(game).rules, length
        self.decisions = 0  # how many have been compared
        self.back_ends = {"Python": game, "native": on_back_end(game, "native", optimised)}
        self.recorder, self.world = Recorder(game), World(self.rules)
        self.reader = Reader(game, self.world)

    def check(self, plays):
        """Most plays are seeded. Every fourth is a playout, and every eighth has manual chance."""
        seeded = {}
        for seed in range(plays):
            try:
                if seed % 4 == 1:
                    self.playout(seed)
                elif seed % 8 == 2:
                    self.with_manual_chance(seed)
                elif play := self.step_by_step(seed):
                    seeded[seed] = play
            except Disagreement as disagreement:
                disagreement.add_note(f"in play number {seed}")
                raise
        self.batch(seeded)

    def follow(self, tape, **how):
        """The interpreter's play, if it came to an end."""
        follower = Follower(self.rules, self.world.copy(), self.reader, tape, **how)
        has_ended = follower.follow()
        self.decisions += len(follower.picks)
        return follower.play if has_ended else None

    def at_random(self, seed, chance_seed=None):
        return self.recorder.record(
            lambda game, _: position_of(game.new_state(seed)).played_randomly(self.length),
            chance_seed,
        )

    def same_state(self, name, state, event):
        if isinstance(state, Fault) or isinstance(event, Fault):
            agree(f"the rule error on the {name} back end", state, event)
            return
        memory = position_of(state).snapshot.cells
        if (found := self.reader.world_of(memory)) != (
            wanted := self.reader.world_of(event.memory)
        ):
            for place, _, read in self.reader.places:
                agree(f"{name} {place}", read(memory), read(event.memory))
            agree(f"{name} memory", found, wanted)
        if isinstance(event, Decision):
            agree(f"{name} picks", sorted(map(str, state.legal_actions())), sorted(event.names))

    def same_result(self, name, state, play):
        if play:
            points = play.measured(self.rules.categories)
            neutrals = [[*each["categories"].values()] for each in state.neutral_results]
            points, of_neutrals = points[: state.game.players], points[state.game.players :]
            agree(f"{name} neutrals' categories", neutrals, of_neutrals)
            by_seat = [list(row) for row in zip(*state.categories.values(), strict=True)]
            agree(f"{name} categories", by_seat or points, points)
            agree(f"{name} scores", state.scores, [*map(sum, points)])
            agree(f"{name} winners", state.winners, play.winners())

    def step_by_step(self, seed):
        """Each pick is applied from outside, so play pauses and resumes at every decision."""
        tape = self.at_random(seed)
        play = self.follow(tape)
        for name, game in self.back_ends.items():
            state = outcome_of(lambda game=game: game.new_state(seed))
            for event in (e for e in tape.events[:-1] if isinstance(e, Decision)):
                self.same_state(name, state, event)
                state = outcome_of(lambda s=state, e=event: s.apply(e.names[e.pick]) or s)
            self.same_state(name, state, tape.events[-1])
            self.same_result(name, state, play)
        return play

    def playout(self, seed):
        def play_out(game, tape=None):
            state = game.new_state(seed)
            if tape:
                tape.will_reseed(position_of(state))
            return state.playout(seed + 1, self.length)

        if isinstance(outcome_of(lambda: self.back_ends["Python"].new_state(seed)), Fault):
            return
        tape = self.recorder.record(lambda game, tape: position_of(play_out(game, tape)))
        play = self.follow(tape, checks_invariants=False)
        for name, game in self.back_ends.items():
            state = outcome_of(lambda game=game: play_out(game))
            self.same_state(f"{name} playout's", state, tape.events[-1])
            self.same_result(f"{name} playout's", state, play)

    def with_manual_chance(self, seed):
        # An outcome names an item. Which copy goes by the seed, and manual chance has the seed 0.
        tape = self.at_random(0, chance_seed=seed)
        self.follow(tape)
        for back_end, game in self.back_ends.items():
            state = outcome_of(lambda g=game: g.new_state(chance="manual"))
            for name, odds in tape.steps:
                offered = {str(outcome): share for outcome, share in state.chance_outcomes()}
                shares = {key: n / odds.total() for key, n in odds.items()}
                agree(f"{back_end} manual chance", offered, shares)
                state = outcome_of(lambda s=state, name=name: s.apply(name) or s)

    def batch(self, plays):
        for name, game in self.back_ends.items() if plays else ():
            batch = Batches(compiled(game)).random(list(plays), self.length)
            for row, play in enumerate(plays.values()):
                agree(f"{name} batch's shares", batch.shares[row].tolist(), play.shares())
                agree(f"{name} batch's turns", batch.turns[row], play.turns)
                agree(f"{name} batch's decisions", batch.decisions[row], len(play.host.picks))
                for part in "categories", "tiebreaks":
                    expected = play.measured(getattr(self.rules, part))[: game.players]
                    agree(f"{name} batch's {part}", getattr(batch, part)[row].tolist(), expected)
