import itertools
import pickle

import numpy as np
import pytest

import boardwright
from boardwright import IllegalAction, RulesError, vector_env
from boardwright.adapters.episodes import Episodes
from boardwright.adapters.pettingzoo import make_env
from boardwright.api import position_of
from boardwright.runtime import lockstep
from oracle.generator.games import game_for
from support import BUNDLED, bundled, game_from, on_back_end


def native(name, players=None):
    return on_back_end(bundled(name, players, "python"), "native")


def env_of(game, count, threads=1, observation="full", reward="auto", last=None, seed=1):
    episodes = Episodes.of(game, reward, last)
    return boardwright.VectorEnv(episodes, count, seed, observation == "compact", threads)


def any_legal(batch, rng):
    return (rng.random(batch.action_mask.shape) + batch.action_mask).argmax(axis=1)


def python_tensor(state, seat):
    position = position_of(state)
    return position.game.tensors.encode(
        position.seat_view(seat),
        0 if position.decider is None else position.decider + 1,
        position.known_point(seat),
        [action.id for action in position.recent],
        position.open_picks(seat),
    )


def follow(env, steps, games=0, observation="full", reward="auto", last=None):
    """Holds every row to PettingZoo's environment, for so many steps and finished games."""
    episodes, rng = Episodes.of(env.game, reward, last), np.random.default_rng(0)
    others = [make_env(episodes, None, observation) for _ in range(env.num_envs)]
    batch, ended = env.reset(), 0
    for other, seed in zip(others, env.seeds, strict=True):
        other.reset(seed=seed)
    for step in itertools.count():
        if step >= steps and ended >= games:
            break
        for row, other in enumerate(others):
            seen, state = other.observe(other.agent_selection), other.unwrapped.game_state
            assert other.agent_selection == f"player_{batch.seat[row]}"
            assert batch.observation[row].tobytes() == seen["observation"].tobytes()
            assert batch.action_mask[row].tolist() == seen["action_mask"].tolist()
            if observation == "full":
                seat = (step + row) % env.game.players
                assert state.tensor(seat).tobytes() == python_tensor(state, seat).tobytes()
        actions = any_legal(batch, rng)
        batch = env.step(actions)
        for row, other in enumerate(others):
            other.step(actions[row])
            assert batch.rewards[row].tolist() == list(other.rewards.values())
            assert batch.terminated[row] == other.terminations["player_0"]
            assert batch.truncated[row] == other.truncations["player_0"]
            if batch.terminated[row] or batch.truncated[row]:
                other.reset(seed=env.seeds[row])
                ended += batch.terminated[row]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_game_agrees_with_pettingzoo_and_the_python_encoder(name):
    game = native(name)
    follow(env_of(game, 2, threads=2), 40, games=1)
    follow(env_of(game, 2, observation="compact"), 20, observation="compact")


@pytest.mark.parametrize("seed", range(6))
def test_generated_games_agree_too(seed):
    game = on_back_end(game_from(*game_for(seed)), "native")
    try:
        follow(env_of(game, 3, reward="score", last=30), 60, reward="score", last=30)
    except RulesError as problem:  # these games have mistakes on purpose
        assert "seed" in str(problem)


@pytest.mark.parametrize("observation", ["full", "compact"])
def test_the_python_back_end_gives_the_same(observation):
    games = bundled("harbour", 3, "python"), native("harbour", 3)
    assert run(env_of(games[0], 3, 2, observation), 90) == run(
        env_of(games[1], 3, 1, observation), 90
    )


def run(env, steps):
    rng, batches = np.random.default_rng(0), [env.reset()]
    for _ in range(steps):
        batches.append(env.step(any_legal(batches[-1], rng)))
    return [[array.tobytes() for array in batch] for batch in batches]


def test_threads_and_large_batches_change_nothing(monkeypatch):
    game = native("harbour", 3)
    alone = run(env_of(game, 37), 100)
    monkeypatch.setattr(lockstep, "_CACHED", 0)
    monkeypatch.setattr(lockstep, "_WORTH_A_THREAD", 1e-9)
    for threads in 2, 5, 64, None:
        assert run(env_of(game, 37, threads), 100) == alone


def test_a_seed_fixes_all_games_and_close_seeds_part_at_once():
    envs = [vector_env("kuhn_poker", 50, seed=seed, backend="python") for seed in (7, 7, 8)]
    for env in envs:
        env.reset()
    assert envs[0].seeds.tolist() == list(range(7, 57))
    for env in envs:
        for _ in range(2):
            batch = env.step([env.action_names.index("bet")] * 50)
        assert batch.terminated.all() and set(batch.rewards.ravel()) == {-2, 2}
    assert envs[0].seeds.tolist() == envs[1].seeds.tolist()
    assert len({*envs[0].seeds, *envs[2].seeds}) == 100
    for env in envs:
        env.reset()
    assert envs[0].seeds[0] == envs[1].seeds[0] != 7


@pytest.mark.parametrize("threads", [1, 3])
def test_an_illegal_action_changes_no_game(threads):
    env, twin = (env_of(native("tic_tac_toe"), 3, threads) for _ in range(2))
    for each in env, twin:
        each.reset()
        each.step([0, 1, 2])
    for wrong in 2, 9, 10, -1, 2**32 + 4, -(2**63):
        with pytest.raises(IllegalAction, match=f"action {wrong} .*in game 2 of the batch"):
            env.step([4, 4, wrong])
    with pytest.raises(IllegalAction, match="whole numbers"):
        env.step([4.0, 4.0, 4.5])
    with pytest.raises(ValueError, match="one id for each of the 3 games"):
        env.step([4, 4])
    spaced = np.arange(3, 9, dtype=np.uint8)[::2]
    for own, other in zip(env.step(spaced), twin.step([3, 5, 7]), strict=True):
        assert own.tobytes() == other.tobytes()


def test_arrays_that_are_kept_are_never_written_again():
    env, rng = env_of(native("connect_four"), 4), np.random.default_rng(0)
    batch, kept = env.reset(), []
    for step in range(30):
        parts = batch.observation[1:].T, memoryview(batch.action_mask), batch.seat, batch.rewards
        kept += [(part, np.array(part)) for part in parts if step % 3]
        batch = env.step(any_legal(batch, rng))
    assert all(np.array_equal(part, copy) for part, copy in kept)


def test_a_game_that_is_cut_short_begins_again_with_no_reward():
    game = native("pig")
    follow(env_of(game, 2, last=5), 12, last=5)
    env = env_of(game, 1, last=2)
    first, hold = env.reset(), [env.action_names.index("hold")]
    assert not env.step(hold).truncated[0]
    batch = env.step(hold)
    assert (batch.truncated[0], batch.terminated[0], batch.rewards.any()) == (True, False, False)
    assert batch.observation.tobytes() == first.observation.tobytes()


SMALL = """
format: 1
name: Small
players: 2
components:
  Card:
    items: {{bell: {{when: {{rung by others: "choose n in 0..1 do nothing"}}}}}}
    per_player: cards
table: {{total: 0..5}}
player:
  bid: {{type: 0..3, seen_by: owner}}
  shelf: {{zone: Card, active: true, starts_with: all}}
events: {{rung: A bell is rung}}
effects:
  deeper(n int): |
    choose k in 0..1
      if n > 0 do deeper(n - 1)
    total = 1
phases:
  play:
    do: |
      {}
    next: end
invariants: {{low: total < 5}}
scoring: {{categories: {{points: 12 // (4 - total)}}}}
"""


def small(body):
    return on_back_end(game_from(SMALL.format(body.replace("\n", "\n      "))), "native")


def test_a_state_may_grow_with_the_depth_of_its_calls():
    follow(env_of(small("each do deeper(40)"), 3, threads=2), 0, games=1)


def test_a_question_inside_anothers_together_shows_none_of_their_secrets():
    game = small("together\n  choose n in 0..3 do me.bid = n\n  emit rung")
    env = env_of(game, 4)
    env.reset()
    batch = env.step([env.action_names.index(str(n)) for n in range(4)])
    assert batch.seat.tolist() == [1] * 4
    assert len({row.tobytes() for row in batch.observation}) == 1
    follow(env_of(game, 2), 10)


@pytest.mark.parametrize(
    ("pick", "code"), [("6", "out-of-range"), ("5", "broken-invariant"), ("4", "divide-by-zero")]
)
def test_a_rule_that_fails_is_reported_and_changes_no_game(pick, code):
    env = env_of(small("as start_player do choose n in 0..6 do total = n"), 2, reward="score")
    env.reset()
    with pytest.raises(RulesError, match="in game 1 of the batch, with seed 2") as caught:
        env.step([0, env.action_names.index(pick)])
    assert caught.value.diagnostics[0].code == code
    assert env.seeds.tolist() == [1, 2]
    assert env.step([0, 1]).terminated.all()


def test_games_that_fail_or_end_before_any_decision():
    with pytest.raises(RulesError, match="would be 6"):
        env_of(small("chance n in 5..6 do total = n"), 20, reward="score").reset()
    with pytest.raises(ValueError, match="before anybody had to decide"):
        env_of(small("total = 1"), 2).reset()
    game = small("chance n in 0..1\n  if n == 1 do as start_player do deeper(0)")
    env = env_of(game, 20)
    assert env.reset().action_mask.any(axis=1).all()
    assert not any(game.new_state(seed).is_over for seed in env.seeds)


def test_a_row_can_be_taken_out_as_a_state():
    env, rng = env_of(native("harbour", 3), 2), np.random.default_rng(0)
    batch = env.reset()
    for _ in range(12):
        batch = env.step(any_legal(batch, rng))
        state = env.state(-1)
        assert state.tensor(batch.seat[1]).tobytes() == batch.observation[1].tobytes()
        assert [a.id for a in state.legal_actions()] == batch.action_mask[1].nonzero()[0].tolist()
    assert state.playout(1).is_over


def test_a_loaded_game_serves_as_well_as_its_name():
    game = boardwright.load("pig", options={"target": 6}, backend="python")
    assert vector_env(game, 2).game is game
    env = boardwright.pettingzoo_env(game)
    env.reset(seed=1)
    assert env.game_state.game is game
    with pytest.raises(ValueError, match="already loaded"):
        vector_env(game, 2, options={"target": 7})


def test_wrong_use_is_named():
    for wrong in {"num_envs": 0}, {"threads": 0}, {"observation": "small"}, {"reward": "wins"}:
        with pytest.raises(ValueError, match=next(iter(wrong))):
            vector_env("pig", **{"num_envs": 2, "backend": "python"} | wrong)
    env = vector_env("pig", 1, backend="python")
    with pytest.raises(ValueError, match="reset"):
        env.step([0])
    with pytest.raises(TypeError, match="one in each process"):
        pickle.dumps(env)


MIXED = """
format: 1
name: Mixed
players: 2
components:
  Card:
    fields: {rank: int, suit: int}
    back: [suit]
    items:
      ace: {rank: 1, suit: 1, copies: 3}
      two: {rank: 2, suit: 2, copies: 3}
      three: {rank: 3, suit: 1, copies: 9}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
player:
  hand: {zone: Card, seen_by: others}
  sleeve: {zone: Card, seen_by: owner}
phases:
  play:
    do: |
      shuffle deck
      each do draw 2 from deck to me.hand; draw 2 from deck to me.sleeve
      repeat 3
        each
          choose n in 1..3
            for c in me.hand do reveal c.rank == n to me
            for c in me.sleeve do reveal c.rank > n to players
          either "shuffle" do shuffle me.hand
          or "draw" do draw 1 from deck to me.hand
          or "show" do reveal first(me.sleeve) to players
    next: end
scoring: {categories: {points: 0}}
"""


def test_clues_to_cards_that_have_been_mixed():
    follow(env_of(on_back_end(game_from(MIXED), "native"), 6), 0, games=18)


@pytest.mark.parametrize("name", ["connect_four", "kuhn_poker"])
@pytest.mark.parametrize("observation", ["full", "compact"])
def test_code_that_is_made_for_one_small_game_gives_the_same(name, observation):
    env = vector_env(name, 20, seed=1, observation=observation)
    assert env._games.driver.tables
    assert run(env, 60) == run(env_of(native(name), 20, observation=observation), 60)


def test_ctrl_c_in_the_middle_of_a_tensor_leaves_nothing_behind(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    env, twin = (vector_env("tic_tac_toe", 1, seed=1, backend="python") for _ in range(2))
    for each in env, twin:
        each.reset()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setitem(env._games.machines[0].calls, "move_floats", interrupt)
        env.step([0])
    assert env.step([4]).observation.tolist() == twin.step([4]).observation.tolist()
