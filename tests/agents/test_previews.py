"""A policy is told what its picks score only where it needs that, and learns no secret by it."""

from dataclasses import replace
from functools import cache

import pytest

from agents.probing import any_policy
from agents.test_batches import assert_same
from boardwright.agents.batches import AgentBatches
from boardwright.agents.match import play_game
from boardwright.agents.policy import policy_from
from boardwright.agents.specs import agent_spec
from boardwright.agents.trials import Schooling
from boardwright.api import compiled, position_of
from boardwright.runtime.batches import Batches, game_seeds
from support import bundled, game_from

# One of the twelve moves scores, and no network could learn which. Only luck finds the card.
LOCKS = """\
players: 1..2
components: {Card: {grid: {rank: 1..4}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}, code: 0}
player: {locks: 0, cards: 0, rolls: 0}
phases:
  play:
    do: |
      shuffle deck
      each
        repeat 4
          chance n in 1..900 do code = n
          choose a in 0..3, b in 0..2 do me.locks += 1 if 3 * a + b == code % 12 else 0
        choose guess in 1..4 do me.cards = 1 if guess == top(deck).rank else 0
        choose guess in 1..4 do chance n in 1..4 do me.rolls = 1 if guess == n else 0
    next: end
scoring: {categories: {locks: me.locks, cards: me.cards, rolls: me.rolls}}
"""


def schooled(game, workers=1):
    schooling = Schooling(compiled(game), 6_000, 0, None, workers)
    assert sum(schooling.run()) == schooling.games
    return schooling.policy(), schooling.games


def previewing(game, agent="learned"):
    return replace(agent_spec(agent), policy=replace(any_policy(game), previews=True))


@pytest.mark.parametrize("players", [1, 2])
def test_a_policy_that_greedy_beats_gets_previews_and_no_secrets(players):
    game = game_from(LOCKS, players, "native")
    policy, games = schooled(game)
    assert policy.previews and games == policy.games == 7_000
    assert schooled(game, workers=2)[0].to_bytes() == policy.to_bytes()
    spec = replace(agent_spec("learned"), policy=policy_from(policy.to_bytes(), "saved"))
    seated = AgentBatches(Batches(compiled(game)), [[spec] * players])
    locks, cards, rolls = seated.play(game_seeds(1, 0, 900), [0] * 900).categories[:, 0].mean(0)
    assert locks > 3
    assert max(cards, rolls) < 1 / 4 + 0.05  # within three and a half standard errors


@pytest.mark.parametrize(("prize", "games"), [("me.saved", 6_000), ("0", 7_000)])
def test_none_if_it_beats_greedy_or_if_they_do_not_help(prize, games):
    """Saving pays only at the end, where `greedy` does not look. With no prize, all play alike."""
    text = f"""\
        players: 2
        table: {{is_over: false}}
        player: {{spent: 0, saved: 0, turns: 0}}
        phases:
          play:
            turns:
              until: me.turns == 4
              do: |
                chance luck in 0..1 do me.spent += luck
                me.turns += 1
                either "spend" do me.spent += 1
                or "save" do me.saved += 5
            next: done
          done: {{do: is_over = true, next: end}}
        scoring:
          categories: {{spent: me.spent, saved: {prize} if is_over else 0}}
        """
    policy, played = schooled(game_from(text, backend="native"))
    assert (policy.previews, policy.games, played) == (False, 6_000, games)


def test_a_sealed_pick_is_previewed_as_far_as_the_end_of_its_together():
    text = """\
        players: 2
        table: {code: 0}
        player: {bid: {type: 0..11, seen_by: owner}, points: 0}
        phases:
          play:
            do: |
              repeat 4
                chance n in 1..900 do code = n
                together do choose guess in 0..11 do me.bid = guess
                each do reveal me.bid to players; me.points += 1 if me.bid == code % 12 else 0
            next: end
        scoring: {categories: {points: me.points}}
        """
    game = game_from(text, backend="native")
    spec = replace(agent_spec("learned"), policy=schooled(game)[0])
    batch = AgentBatches(Batches(compiled(game)), [[spec] * 2]).play(range(50), [0] * 50)
    assert batch.scores.mean(axis=0).min() > 3


def test_none_are_tried_without_chance_or_secrets():
    text = "players: 2\nphases: {play: {do: each do choose n in 1..2 do nothing, next: end}}"
    assert schooled(game_from(text, backend="native"))[1] == 6_000


@cache
def lanterns(backend):
    return bundled("lanterns", 3, backend)


def test_previews_are_alike_in_a_batch_alone_and_on_both_back_ends():
    native, agents = lanterns("native"), ("learned", "expert:iterations=2", "learned")
    lineup, batches = [previewing(native, agent) for agent in agents], Batches(compiled(native))
    batch = AgentBatches(batches, [lineup]).play([5], [0])
    assert_same(batch, batches.of([position_of(play_game(native, lineup, 5))]))
    a, b = (
        AgentBatches(Batches(compiled(lanterns(backend))), [lineup]).play([5], [0], 6)
        for backend in ("native", "python")
    )
    assert_same(a, b)
