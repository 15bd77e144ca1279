"""Policies learn what is best, the same on any machine, and are trained only when they must be."""

import threading
from dataclasses import replace

import pytest

import boardwright
from boardwright.agents.batches import AgentBatches
from boardwright.agents.match import Seated
from boardwright.agents.policies import Stopped, is_ready, prepare
from boardwright.agents.specs import agent_spec
from boardwright.agents.training import Trainer
from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from support import bundled, game_from

# Naming one's own card scores, and so does naming a rival's, which only luck can do.
NAMING = """\
players: 1..3
options: {prize: 1}
components: {Card: {grid: {rank: 1..4}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {hand: {zone: Card, seen_by: owner}, own: 0, other: 0}
phases:
  play:
    do: |
      shuffle deck
      each do draw 1 from deck to me.hand
      each
        choose mine in 1..4 do me.own = 1 if mine == top(me.hand).rank else 0
      each
        choose guess in 1..4 do me.other = 1 if guess == top(deck).rank else 0
    next: end
scoring: {categories: {own: prize * me.own, other: prize * me.other}}
"""


@pytest.fixture(autouse=True)
def own_policies(monkeypatch):
    """Machine code stays cached, but no policy of another test or run."""
    monkeypatch.setattr("boardwright.agents.policies.disk", Stored({}))


class Stored:
    def __init__(self, files):
        self.read, self.write = files.get, files.__setitem__


def trained(game, games, seed=0, workers=1):
    trainer = Trainer(compiled(game), games, seed, workers=workers)
    assert sum(trainer.run()) == games
    return trainer.policy()


def self_play(game, agent, games):
    (spec,) = prepare([(agent_spec(agent), game)])
    seated = AgentBatches(Batches(compiled(game)), [[spec] * game.players])
    return seated.play(game_seeds(1, 0, games), [0] * games)


@pytest.mark.parametrize(("players", "prize"), [(1, 1), (2, 100_000), (3, 7)])
def test_a_policy_learns_what_it_sees_and_no_more(players, prize):
    game = game_from(NAMING, players, "native", prize=prize)
    own, other = self_play(game, "learned:games=3000", 900).categories[:, 0].mean(axis=0) / prize
    assert own > 0.97
    assert other < 1 / 3 + 0.05  # one of the three other cards, within three standard errors


def test_a_policy_sees_a_roll_that_is_in_use():
    game = game_from(
        """\
        players: 1
        player: {points: 0}
        phases:
          play:
            do: |
              each
                chance die in 1..6
                  either "keep" do me.points = 2 * die
                  or "take seven" do me.points = 7
            next: end
        scoring: {categories: {points: me.points}}
        """,
        backend="native",
    )
    assert set(self_play(game, "learned:games=5000", 100).scores.ravel()) == {7, 8, 10, 12}


def test_a_policy_depends_on_its_seed_and_not_on_workers_or_back_end():
    native, python = (bundled("kuhn_poker", 2, backend) for backend in ("native", "python"))
    policy = trained(native, 100).to_bytes()
    assert trained(native, 100, workers=3).to_bytes() == policy
    assert trained(python, 100).to_bytes() == policy
    assert trained(native, 100, seed=1).to_bytes() != policy


def test_gradients_through_bent_rows_and_traits_are_alike_on_both_back_ends():
    a, b = (trained(bundled("harbour", 2, backend), 3) for backend in ("native", "python"))
    assert a.to_bytes() == b.to_bytes()


def games_trained(agent, game):
    told = []
    (spec,) = prepare([(agent_spec(agent), game)], on_progress=lambda *done: told.append(done))
    assert told == sorted(told) and spec.policy.games == 700
    assert not told or told[-1][0] == told[-1][1]
    return told[-1][1] if told else 0


def test_only_what_is_not_cached_is_trained(tmp_path):
    (tmp_path / "base.yaml").write_text(NAMING)
    (tmp_path / "edit.yaml").write_text("extends: base.yaml\noptions: {prize: 3}\n")
    base, edit = (boardwright.load(tmp_path / f"{name}.yaml", 2) for name in ("base", "edit"))
    assert not is_ready(agent_spec("learned:games=700"), base)
    assert games_trained("learned:games=700", base) == 700
    assert is_ready(agent_spec("expert:games=700:seed=0"), base)
    assert games_trained("learned:games=700", boardwright.load(tmp_path / "base.yaml", 2)) == 0
    for options, games in ({"prize": 1}, 0), ({"prize": 2}, 100):
        game = boardwright.load(tmp_path / "base.yaml", 2, options)
        assert games_trained("learned:games=700", game) == games
    assert games_trained("learned:games=700:seed=1", base) == 700
    assert games_trained("learned:games=700", edit) == 100
    assert games_trained("learned:games=700:afresh=true", edit) == 700


def test_training_can_be_stopped():
    stop = threading.Event()
    wanted = [(agent_spec("learned:games=100000000"), bundled("pig", 2, "native"))]
    with pytest.raises(Stopped):
        prepare(wanted, on_progress=lambda done, _: done and stop.set(), stop=stop)


def test_an_expert_with_no_policy_yet_plays_at_once():
    state = bundled("connect_four", 2, "native").new_state(1)
    for column in 1, 7, 2, 7, 3, 6:
        state.apply(f"drop {column}")
    assert str(Seated(agent_spec("expert:games=100000000"), 1, 0).choose(state)) == "drop 4"


def test_a_rule_that_fails_in_training_is_explained():
    game = game_from(NAMING.replace("own: 0,", "own: 0..0,"), 2, "native")
    with pytest.raises(boardwright.RulesError, match=r"(?s)rules.yaml:12.*as a policy was trained"):
        trained(game, 100)


def test_a_game_with_no_choice_or_no_end_can_be_trained():
    text = "players: 2\nphases:\n  play:\n    turns:\n      until: %s\n      do: %s\n    next: end"
    assert not trained(game_from(text % ("true", "nothing"), backend="native"), 40).features
    endless = game_from(text % ("false", "choose n in 1..2 do nothing"), backend="native")
    assert trained(endless, 2).features


def test_a_variant_finds_a_pick_that_its_base_had_given_up():
    text = """\
        players: 1
        options: {prize: -20}
        player: {points: 0}
        phases:
          play:
            do: |
              each
                repeat 8
                  chance luck in 1..20 do me.points += luck
                  either "dare" do me.points += prize
                  or "pass" do me.points += 1
            next: end
        scoring: {categories: {points: me.points}}
        """
    base, edited = (game_from(text, backend="native", prize=prize) for prize in (-20, 4))
    trainer = Trainer(compiled(edited), 5_000, 0, trained(base, 30_000))
    list(trainer.run())
    spec = replace(agent_spec("learned"), policy=trainer.policy())
    batch = AgentBatches(Batches(compiled(edited)), [[spec]]).play(game_seeds(1, 0, 900), [0] * 900)
    assert batch.scores.mean() > 8 * (10.5 + 4) - 3


def test_a_policy_sees_what_lies_beside_a_cell():
    """The board is too large to learn cell by cell in so few games."""
    text = """\
        players: 1
        components: {Cell: {grid: {x: 1..9, y: 1..9}, state: {lit: false}}}
        player: {points: 0}
        phases:
          play:
            do: |
              chance lamp in Cell do lamp.lit = true
              each
                choose cell in Cell do me.points = count(c in neighbours(cell) where c.lit)
            next: end
        scoring: {categories: {points: me.points}}
        """
    game = game_from(text, backend="native")
    assert self_play(game, "learned:games=3000", 200).scores.mean() > 0.95


@pytest.mark.parametrize(
    ("zone", "pick"),
    [
        ("row", "choose i in 0..3 do me.points = row[i].rank"),
        ("row", "choose i in 1..4 do take(i - 1)"),
        ("row", "choose i in 2..5 do me.points = rank_at(i)"),
        ("me.own", "choose i in 1..4 do me.points = me.own[i - 1].rank"),
    ],
)
def test_a_policy_sees_the_card_that_a_number_picks(zone, pick):
    """The best of four of the ranks 1 to 9 is 8 on average, and any one of them is 5."""
    text = f"""\
        players: 2
        components: {{Card: {{grid: {{rank: 1..9}}}}}}
        table: {{deck: {{zone: Card, seen_by: nobody, starts_with: all}}, row: {{zone: Card}}}}
        player: {{points: 0, own: {{zone: Card}}}}
        phases:
          play:
            do: |
              shuffle deck
              each
                move row under deck
                draw 4 from deck to {zone}
                {pick}
            next: end
        effects:
          take(place int): let at = place; me.points = row[at].rank
        formulas:
          rank_at(place int): row[place - 2].rank
        scoring: {{categories: {{points: me.points}}}}
        """
    scores = self_play(game_from(text, backend="native"), "learned:games=1500", 300).scores
    assert scores.mean(axis=0).min() > 7.6
