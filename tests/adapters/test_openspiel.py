import pickle
import random
import subprocess
import sys
from collections import defaultdict
from functools import cache

import numpy as np
import pyspiel
import pytest
from absl import flags
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import (
    cfr,
    expected_game_score,
    exploitability,
    generate_playthrough,
    ismcts,
    mcts,
)
from open_spiel.python.algorithms.get_all_states import get_all_states

import boardwright

CLASSICS = ["breakthrough", "connect_four", "kuhn_poker", "pig", "tic_tac_toe"]
spiel = cache(boardwright.openspiel_game)


def step_at_random(state, rng):
    if state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def played(game, *names):
    state = game.new_initial_state()
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


@pytest.mark.parametrize("name", ["finspan", "louis14", *CLASSICS])
def test_openspiels_own_checks(name):
    games = 10 if name == "kuhn_poker" else 1
    pyspiel.random_sim_test(spiel(name), num_sims=games, serialize=True, verbose=False)


def test_cfr_solves_kuhn_poker():
    game = spiel("kuhn_poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(60):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert value == pytest.approx([-1 / 18, 1 / 18], abs=0.005)
    assert exploitability.exploitability(game, policy) < 0.005
    assert len(policy.state_lookup) == 12


def test_tree_search_plays_louis_xiv_to_the_end():
    game, rng = spiel("louis14"), random.Random(1)
    # Full rollouts at each decision would take minutes, so the early ones are cut short.
    evaluator = mcts.RandomRolloutEvaluator(1, np.random.RandomState(1), max_length=3)
    bot = mcts.MCTSBot(game, 2, 3, evaluator, random_state=np.random.RandomState(1))
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            step_at_random(state, rng)
        else:
            state.apply_action(bot.step(state))
    assert sorted(state.returns()) in ([-1, 1], [0, 0])
    assert "phase reckoning" in state.information_state_string(0)


def test_tree_search_finds_the_winning_move():
    game = spiel("tic_tac_toe")
    state = played(game, *(f"mark cell_{cell}" for cell in ("1_1", "1_2", "2_1", "2_2")))
    rng = np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert state.action_to_string(bot.step(state)) == "mark cell_3_1"
    assert game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    assert game.get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC


def test_information_set_search_calls_with_a_king_and_folds_a_jack():
    game, rng = spiel("kuhn_poker"), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 40, random_state=rng)
    for card, best in ("king", "bet"), ("jack", "pass"):
        state = played(game, "queen", card, "bet")
        assert state.action_to_string(bot.step(state)) == best


def test_a_sample_keeps_the_information_state_and_deals_the_rest_afresh():
    state, rng = spiel("louis14").new_initial_state(), random.Random(2)
    while state.move_number() < 60 or state.is_chance_node():
        step_at_random(state, rng)
    seat = state.current_player()
    samples = [state.resample_from_infostate(seat, rng.random) for _ in range(3)]
    assert len({str(each) for each in (state, *samples)}) == 4
    assert len({each.information_state_string(1 - seat) for each in (state, *samples)}) == 4
    for sample in *samples, spiel("louis14").deserialize_state(samples[0].serialize()):
        assert sample.information_state_string(seat) == state.information_state_string(seat)
        assert sample.legal_actions() == state.legal_actions()
        assert sample.history() == []
    while not sample.is_terminal():
        step_at_random(sample, rng)


# A sealed bid, then picks between cards that look alike, which the log does not tell apart.
SECRETS = """
format: 1
name: Secrets
players: 2
components:
  Card: {fields: {rank: int}, items: {low: {rank: 1}, high: {rank: 2}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
player:
  bid: {type: 0..1, seen_by: owner}
  guess: 0
phases:
  play:
    do: |
      together
        choose n in 0..1 do me.bid = n
      as start_player
        choose card in deck do me.guess = 1
      each
        choose n in 0..1 do me.guess = n
    next: end
scoring: {categories: {right: 1 if me.guess == next(me).bid else 0}}
"""


def test_information_states_recall_every_own_action_and_none_that_was_hidden(tmp_path):
    (rules := tmp_path / "secrets.yaml").write_text(SECRETS)
    groups = defaultdict(list)
    everything = get_all_states(
        spiel(rules), include_terminals=False, to_string=lambda state: state.history_str()
    )
    for state in everything.values():
        groups[state.current_player(), state.information_state_string()].append(state)
    for (seat, _), states in groups.items():
        own = {tuple(s.action for s in each.full_history() if s.player == seat) for each in states}
        assert len(own) == 1
        bids = {tuple(each.history()[1 - seat : 2 - seat]) for each in states}
        assert len(bids) == (2 if states[0].history() else 1)


def test_a_loaded_game_serves_and_is_left_as_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("extends: pig\nname: Piglet\n")
    game = boardwright.load("mine.yaml", options={"target": 6})
    before = game.new_state(1).save()
    by_name = boardwright.openspiel_game("mine.yaml", options={"target": 6})
    assert str(boardwright.openspiel_game(game)) == str(by_name)
    assert game.new_state(1).save() == before


def test_the_same_game_comes_back_from_its_string_whatever_its_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = tmp_path / "a,b=(c) 100% 豚.yaml"
    rules.write_text("extends: pig\nname: Piglet\n")
    game = boardwright.openspiel_game(rules.name, options={"target": 6})
    state = played(game, "roll", "5")
    (tmp_path / "text").write_text(pyspiel.serialize_game_and_state(game, state))
    (tmp_path / "pickle").write_bytes(pickle.dumps(state))
    script = """if True:
        import os, pickle, pathlib, sys
        folder = pathlib.Path(sys.argv[1])
        first = pickle.loads((folder / "pickle").read_bytes())
        import pyspiel
        text = (folder / "text").read_text()
        again = pyspiel.load_game(str(first.get_game()).replace("=20000", "=999"))
        for state in first, pyspiel.deserialize_game_and_state(text)[1]:
            state.apply_action(state.string_to_action("roll"))
            state.apply_action(state.string_to_action("2"))
            print(state.returns(), again.get_type().long_name)
    """
    run = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True, cwd="/"
    )
    assert (run.stdout, run.returncode) == ("[1.0, -1.0] Piglet\n" * 2, 0), run.stderr


def test_a_game_string_is_refused_once_its_rules_have_changed(tmp_path):
    (rules := tmp_path / "piglet.yaml").write_text("extends: pig\nname: Piglet\n")
    game = boardwright.openspiel_game(rules)
    rules.write_text("extends: pig\nname: Piglet\noptions: {target: 5}\n")
    assert str(pyspiel.load_game(str(game))) == str(game)  # it is still loaded
    assert str(boardwright.openspiel_game(rules)) != str(game)
    with pytest.raises(boardwright.RulesError, match="other rules"):
        pyspiel.load_game(str(game).replace("=20000", "=999"))


def test_an_endless_game_ends_in_a_draw():
    game = boardwright.openspiel_game("pig", max_decisions=4)
    state = played(game, *["hold"] * 4)
    assert (state.is_terminal(), state.returns(), game.max_game_length()) == (True, [0, 0], 4)


def test_openspiels_learning_environment_gets_our_tensor():
    spiel("pig")
    env = rl_environment.Environment("boardwright(game=connect_four)")
    env.reset()
    state = boardwright.load("connect_four").new_state()
    state.apply(4)
    assert env.step([4]).observations["info_state"][1] == state.tensor(1).tolist()


@pytest.mark.parametrize("name", ["kuhn_poker", "tic_tac_toe", "harbour"])
def test_a_playthrough_can_be_written_and_replayed(name, tmp_path):
    flags.FLAGS.mark_as_parsed()
    text = generate_playthrough.playthrough(str(spiel(name)), None, seed=1)
    assert "IsTerminal() = True" in text
    assert ("InformationStateTensor(0)" in text) == (name != "harbour")
    (path := tmp_path / "playthrough.txt").write_text(text, encoding="utf-8")
    original, again = generate_playthrough.replay(str(path))
    assert again == original


def test_an_observer_that_sees_other_than_one_seat_is_none():
    game, private = spiel("kuhn_poker"), pyspiel.PrivateInfoType
    for public, whose in (True, private.NONE), (True, private.ALL_PLAYERS), (False, private.NONE):
        kind = pyspiel.IIGObservationType(
            public_info=public, perfect_recall=False, private_info=whose
        )
        assert observation.make_observation(game, kind) is None
    with pytest.raises(ValueError, match="no parameters"):
        observation.make_observation(game, None, {"size": 1})


def test_kuhn_poker_has_the_bounds_of_openspiels_own():
    ours, theirs = spiel("kuhn_poker"), pyspiel.load_game("kuhn_poker")
    for bound in "max_game_length", "max_chance_nodes_in_history", "max_history_length":
        assert getattr(ours, bound)() == getattr(theirs, bound)()
    assert (ours.get_type().min_num_players, ours.get_type().max_num_players) == (2, 2)


# A word that leaves no trace in the state, then two dice that only locals hold.
TALK = """
format: 1
name: Talk
players: 2
player: {guess: 0}
phases:
  play:
    do: |
      as start_player do choose n in 0..1 do log "a word"
      chance a in 1..2
        chance b in 1..2 do start_player.guess = a + b
      as next(start_player) do choose n in 0..1 do me.guess = n
    next: end
scoring: {categories: {guess: me.guess}}
"""


@pytest.mark.parametrize("rules", ["kuhn_poker", SECRETS, TALK], ids=["kuhn", "secrets", "talk"])
def test_the_information_tensor_tells_apart_what_the_string_does(tmp_path, rules):
    if "\n" in rules:
        (tmp_path / "rules.yaml").write_text(rules)
        rules = tmp_path / "rules.yaml"
    game = boardwright.openspiel_game(rules, reward="win")
    states = get_all_states(game, include_terminals=False, to_string=lambda s: s.history_str())
    pairs = {
        (state.information_state_string(), tuple(state.information_state_tensor()))
        for state in states.values()
    }
    strings, tensors = map(set, zip(*pairs, strict=True))
    assert len(tensors) > 2
    # A row counts the picks and outcomes before it, so a 1 and then a 2 is as a 2 and then a 1.
    assert len(pairs) == len(strings) == len(tensors) + 2 * (game.get_type().long_name == "Talk")


def test_states_at_different_rolls_are_not_equal(tmp_path):
    (rules := tmp_path / "talk.yaml").write_text(TALK)
    game = boardwright.openspiel_game(rules)
    assert len({str(played(game, "0", *rolls)) for rolls in ([], ["1"], ["2"])}) == 3


def test_a_sample_and_a_pickle_keep_the_information_tensor():
    state = played(spiel("kuhn_poker"), "king", "jack", "pass", "bet")
    for other in state.resample_from_infostate(0, random.random), pickle.loads(pickle.dumps(state)):
        assert other.information_state_tensor(0) == state.information_state_tensor(0)


def test_only_a_game_that_is_known_to_end_has_an_information_tensor():
    assert not spiel("pig").get_type().provides_information_state_tensor
    bounded = boardwright.openspiel_game("pig", max_decisions=6)
    assert bounded.get_type().provides_information_state_tensor
    pyspiel.random_sim_test(bounded, num_sims=3, serialize=True, verbose=False)
