"""Faults that other game frameworks have had, looked for in every bundled game."""

import copy
import json
import pickle
import random
from functools import cache
from itertools import chain

import pytest

import boardwright
from boardwright.agents.match import play_game
from boardwright.agents.specs import seat_agents
from boardwright.api import compiled, position_of
from boardwright.runtime.batches import Batches, game_seeds
from support import BUNDLED, bundled, random_states

every_game = pytest.mark.parametrize("name", BUNDLED)


def largest(name):
    return bundled(name, min(4, compiled(bundled(name)).rules.player_counts[-1]))


@cache
def states_of(name, count=8, seed=1):
    """Some states from all through one game, with the first and the last."""
    states = list(random_states(largest(name), seed))
    return [*states[: -1 : max(1, len(states) // count)], states[-1]]


def observed(state):
    seats = range(state.game.players)
    views = [state.view(seat) for seat in seats]
    return views, state.current_player, state.legal_actions(), state.scores, state.decisions


def pieces_of(state):
    """What lies in every zone, by the all-seeing eye."""
    layout, memory = compiled(state.game).program.layout, position_of(state).snapshot.cells
    return {zone: layout.contents(memory, zone) for zone in layout.zones}


@every_game
def test_copies_saves_and_pickles_play_on_as_the_original_does(name):
    for state in states_of(name, 3):
        copies = [
            state.clone(),
            copy.deepcopy(state),
            pickle.loads(pickle.dumps(state)),
            state.game.load_state(state.save()),
        ]
        original = state.clone()
        for _ in range(6):
            for other in copies:
                assert observed(other) == observed(original)
            if not original.is_over:
                action = original.legal_actions()[-1]
                for each in original, *copies:
                    each.apply(action)
        assert all(other.log(0) == original.log(0) for other in copies)


@every_game
def test_playing_on_a_copy_leaves_the_original(name):
    for state in states_of(name)[:-1]:
        before = observed(state), state.log(0)
        state.clone().apply(state.legal_actions()[0])
        state.sample(0, 1)
        assert state.playout(1).is_over
        assert (observed(state), state.log(0)) == before


@every_game
def test_a_state_is_over_or_has_actions_with_unique_names_and_ids(name):
    game = largest(name)
    for state in random_states(game, 2):
        actions = state.legal_actions()
        assert bool(actions) != state.is_over
        assert len({*map(str, actions)}) == len({a.id for a in actions}) == len(actions)
        assert all(0 <= action.id < game.num_actions for action in actions)
    assert state.winners or compiled(game).rules.wins, "only `wins` can leave nobody winning"


@every_game
def test_an_illegal_action_is_refused_and_changes_nothing(name):
    for state in states_of(name):
        before, legal = observed(state), {action.id for action in state.legal_actions()}
        others = [number for number in range(state.game.num_actions) if number not in legal]
        for wrong in [*others[:3], -1, state.game.num_actions, "no such action", None, 0.5, True]:
            with pytest.raises(boardwright.IllegalAction):
                state.apply(wrong)
        assert observed(state) == before


@every_game
def test_a_sample_keeps_the_view_the_tensor_and_every_piece(name):
    for state in states_of(name):
        zones = pieces_of(state)
        for seat in range(state.game.players):
            sample = state.sample(seat, seat)
            assert json.dumps(sample.view(seat)) == json.dumps(state.view(seat))
            assert (sample.tensor(seat) == state.tensor(seat)).all()
            if seat == state.current_player:
                assert sample.legal_actions() == state.legal_actions()
            dealt = pieces_of(sample)
            assert sorted(chain(*dealt.values())) == sorted(chain(*zones.values()))
        assert sample.playout(1).is_over


@every_game
def test_samples_differ_wherever_something_is_hidden(name):
    state = states_of(name)[1]
    worlds = {str(pieces_of(state.sample(0, seed))) for seed in range(12)}
    assert (len(worlds) > 1) == ('"hidden"' in json.dumps(state.view(0)))


@every_game
def test_a_sample_has_no_past(name):
    sample = states_of(name)[1].sample(0, 5)
    assert sample.log(0) == []
    with pytest.raises(ValueError, match="sample"):
        sample.save()


def manual_game(game, rng, decisions):
    state, steps = game.new_state(chance="manual"), []
    while not state.is_over and state.decisions < decisions:
        steps.append((state.is_chance, str(rng.choice(state.legal_actions())), state.clone()))
        state.apply(steps[-1][1])
    return steps


@every_game
def test_another_unseen_draw_changes_no_view_log_or_action_name(name):
    """Gives one chance step another outcome. While a seat's view stays the same, so must all else
    that it is told, unless the card has passed through its own hands."""
    game, rng, compared = largest(name), random.Random(3), 0
    steps = manual_game(game, rng, 25)
    chances = [index for index, (is_chance, *_) in enumerate(steps) if is_chance]
    for index in rng.sample(chances, min(8, len(chances))):
        _, drawn, state = steps[index]
        swapped = rng.choice([a.name for a in state.legal_actions() if a.name != drawn])
        other = state.clone()
        other.apply(swapped)
        blind = set(range(game.players))
        for is_chance, action, true in steps[index + 1 : index + 40]:
            blind -= _handlers(true, drawn) | _handlers(other, swapped)
            blind = {seat for seat in blind if _knowledge(true, seat) == _knowledge(other, seat)}
            for seat in blind:
                compared += 1
                assert true.log(seat) == other.log(seat)
                assert true.view(seat) == other.view(seat)
                assert (true.tensor(seat) == other.tensor(seat)).all()
            action = drawn if is_chance and action == swapped else action
            if not blind or action not in map(str, other.legal_actions()):
                break
            other.apply(action)
    has_private_cards = any(
        v.seen_by == "owner" and v.is_zone for v in compiled(game).rules.variables
    )
    assert compared or not has_private_cards


def _handlers(state, card):
    """The seats to whose zones a card has gone."""
    moves = [line for line in position_of(state).story().lines if line.kind == "move"]
    targets = {line.parts[-1].text.split(".")[0] for line in moves if line.parts[0].text == card}
    return {seat for seat, name in enumerate(state.game.seats) if name in targets}


def _knowledge(state, seat):
    """Which cards and numbers the seat has been shown, less whose decision it is."""
    view = state.view(seat)
    dice = [line for line in state.log(seat) if line.startswith("chance: ")]
    return view["table"], view["players"], view["items"], view["start_player"], dice


class Spendthrift:
    """Always takes the first action, however much of its own random stream it uses."""

    def __init__(self, draws=0):
        self.draws = draws

    def choose(self, decision):
        for _ in range(self.draws):
            decision.rng.random()
            decision.sample()
        return decision.actions[0]


@every_game
def test_agents_do_not_draw_from_the_games_generator(name):
    game = bundled(name)
    ends = [play_game(game, seat_agents(Spendthrift(n), game.players), 4, 30) for n in (0, 1)]
    assert ends[0].log(0) == ends[1].log(0)


@every_game
def test_each_game_of_a_run_has_its_own_seed_which_repeats_it(name):
    game, seeds = bundled(name), game_seeds(1, 0, 6)
    batch = Batches(compiled(game)).random(seeds, checked=6)
    alone = [play_game(game, seat_agents("random", game.players), seed) for seed in seeds]
    assert len(set(seeds)) == 6
    assert len({str(state.log(0)) for state in alone}) > 1
    assert batch.scores.tolist() == [state.scores for state in alone]
    assert [[*map(int, row.nonzero()[0])] for row in batch.shares] == [s.winners for s in alone]
    retold = Batches(compiled(game)).of([position_of(state) for state in alone])
    for column in "decisions", "turns", "opener", "taken", "drawn", "expected", "chosen":
        assert (getattr(retold, column) == getattr(batch, column)).all()


@every_game
def test_a_seed_gives_the_same_game_again_under_the_same_options(name):
    defaults = bundled(name).options
    game = boardwright.load(name, options=defaults)
    first, again = game.new_state(9), game.new_state(9)
    assert observed(first) == observed(again) == observed(bundled(name).new_state(9))
    assert again.game.options == pickle.loads(pickle.dumps(again)).game.options == defaults


@every_game
def test_manual_chance_follows_a_seeded_games_record(name):
    end = states_of(name)[-1]
    state = end.game.new_state(chance="manual")
    for step in json.loads(end.save())["steps"]:
        who, _, action = step.partition(": ")
        assert state.is_chance == (who == "chance")
        if state.is_chance:
            assert sum(p for _, p in state.chance_outcomes()) == pytest.approx(1)
        state.apply(action)
    assert state.is_over
    assert (state.scores, state.log(0)) == (end.scores, end.log(0))
