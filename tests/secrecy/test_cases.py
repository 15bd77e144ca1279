"""Single ways in which a seat might learn a secret, or forget what it knows."""

import json
from collections import Counter

import pytest

import boardwright
from secrecy.loading import after, game_from, names, with_code

CARDS = """
players: [ann, bob, cat]
enums: {Sign: [rock, paper]}
components:
  Card:
    fields: {rank: int}
    state: {fresh: false, wear: 0..3}
    items: {ace: {rank: 1}, two: {rank: 2}, three: {rank: 3}, four: {rank: 4}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  code: {type: 0..9, starts_with: 7, seen_by: nobody}
  row: {zone: Card}
player:
  hand: {zone: Card, seen_by: owner}
  face_down: {zone: Card, seen_by: owner}
  new: set of Card
  noted: bool per Card
  sign: {type: Sign, seen_by: owner}
  marks: {type: bool per Sign, seen_by: owner}
  spy: {type: bool, seen_by: owner}
  bid: {type: 1..3, seen_by: owner}
  points: 0..9
effects:
  throw(s Sign): me.sign = s
  hurl(s Sign): throw(s)
  wait: |
    as bob
      choose answer in 1..2 do nothing
scoring: {categories: {points: me.points}}
"""
ANN, BOB = 0, 1


def cards(*lines):
    return with_code(CARDS, "\n".join(lines))


def samples(state, seat, count=60):
    return [state.sample(seat, seed) for seed in range(count)]


def win_rate(game, agent, seat, games):
    result = boardwright.simulate(game, games, agents=agent, seed=1, jobs=1, backend="python")
    return result.seats[seat].win_rate


# The log


@pytest.mark.parametrize("effect", ["throw", "hurl"])
def test_a_label_that_an_effect_stores_is_hidden(effect):
    game = cards(
        "as ann", f'  either "rock" do {effect}(rock)', f'  or "paper" do {effect}(paper)', "wait"
    )
    state = after(game, "paper")
    assert state.log(BOB)[-1] == "ann: hidden"
    assert "ann: paper" in state.log(ANN)


@pytest.mark.parametrize(("told", "value"), [("n", 2), ("n + 1", 3), ("twice", 4)])
def test_a_log_of_a_hidden_pick_is_hidden(told, value):
    game = cards(
        "as ann",
        "  choose n in 1..3",
        "    me.bid = n",
        "    let twice = 2 * n",
        f'    log "{{me}} bids {{{told}}}"',
        "    wait",
    )
    state = after(game, "2")
    assert state.log(BOB)[-1] == "ann bids hidden"
    assert state.log(ANN)[-1] == f"ann bids {value}"


def test_a_log_of_an_open_pick_is_open():
    game = cards("as ann", '  choose n in 1..3 do me.points = n; log "{me} takes {n}"', "wait")
    assert after(game, "2").log(BOB)[-1] == "ann takes 2"


@pytest.mark.parametrize(
    ("code", "picks"),
    [
        ("chance p in players do p.spy = true", ["ann", "cat"]),
        ("as ann\n  choose p in players do p.spy = true", ["ann", "cat"]),
        ("chance s in Sign do ann.marks[s] = true", ["rock", "paper"]),
        ("as ann\n  choose s in Sign do me.marks[s] = true", ["rock", "paper"]),
    ],
    ids=["rolled_holder", "picked_holder", "rolled_key", "picked_key"],
)
def test_a_pick_that_says_where_a_secret_goes_is_hidden(code, picks):
    one, other = (after(cards(code, "wait"), pick) for pick in picks)
    assert one.log(BOB) == other.log(BOB)
    assert one.log(BOB)[-1].endswith(": hidden")


@pytest.mark.parametrize(
    "source",
    ["Card where c in me.hand", "Card where any(x == c for x in me.hand)"],
    ids=["in", "any"],
)
def test_a_card_that_a_where_finds_in_a_hand_is_hidden(source):
    game = cards(
        "shuffle deck",
        "as ann",
        "  draw 2 from deck to me.hand",
        f"  choose c in {source} do move c to me.face_down",
        "wait",
    )
    log = after(game, "ace", "three", "three").log(BOB)
    assert "ann: hidden" in log
    assert "three" not in " ".join(log)


# Samples keep no secret


@pytest.mark.parametrize(("mark", "test"), [("c.fresh = true", "fresh"), ("c.wear += 2", "wear")])
def test_state_on_a_hidden_card_goes_to_the_card_that_takes_its_place(mark, test):
    game = cards(
        "shuffle deck", "draw 1 from deck to ann.hand", f"for c in ann.hand do {mark}", "wait"
    )
    held = set()
    for sample in samples(after(game, "two"), BOB):
        view = sample.view(ANN)
        (card,) = view["players"][ANN]["hand"]
        assert view["items"]["Card"][card][test]
        held.add(card)
    assert held == {"ace", "two", "three", "four"}


@pytest.mark.parametrize(
    "change", ["ann.new = ann.hand", "ann.new += top(ann.hand)"], ids=["set", "added"]
)
def test_a_set_of_hidden_cards_follows_the_sample(change):
    game = cards("shuffle deck", "draw 1 from deck to ann.hand", change, "wait")
    anns = [sample.view(ANN)["players"][ANN] for sample in samples(after(game, "two"), BOB)]
    assert all(ann["new"] == ann["hand"] for ann in anns)
    assert len({ann["hand"][0] for ann in anns}) == 4


GUESS_A_CARD = """
players: [ann, bob]
components: {Card: {state: {fresh: false}, items: {ace: {}, two: {}, three: {}, four: {}}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {hand: {zone: Card, seen_by: owner}, right: false}
phases:
  play:
    do: |
      shuffle deck
      draw 1 from deck to ann.hand
      for c in ann.hand do c.fresh = true
      as bob
        choose guess in Card do me.right = guess.fresh
    next: end
scoring: {categories: {win: 1 if (me == bob) == bob.right else 0}}
"""
GUESS_A_LOCAL = """
players: [ann, bob]
player: {bid: {type: 1..3, seen_by: owner}, right: false}
phases:
  play:
    do: |
      as ann
        choose n in 1..3
          me.bid = n
          as bob
            choose guess in 1..3 do me.right = guess == n
    next: end
scoring: {categories: {win: 1 if (me == bob) == bob.right else 0}}
"""
GUESS_THE_CODE = """
players: [ann, bob]
components:
  Card:
    fields: {ability: effect}
    items:
      ace: {ability: "ask; bob.right = bob.guess == 1"}
      two: {ability: "ask; bob.right = bob.guess == 2"}
      three: {ability: "ask; bob.right = bob.guess == 3"}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {hand: {zone: Card, seen_by: owner}, guess: 0..3, right: false}
phases:
  play:
    do: |
      shuffle deck
      draw 1 from deck to ann.hand
      as ann
        for c in me.hand do run c.ability
    next: end
effects:
  ask: |
    as bob
      choose n in 1..3 do me.guess = n
scoring: {categories: {win: 1 if (me == bob) == bob.right else 0}}
"""


@pytest.mark.parametrize("agent", ["greedy", "mcts:iterations=30"], ids=["greedy", "mcts"])
@pytest.mark.parametrize(
    ("rules", "luck"),
    [(GUESS_A_CARD, 1 / 4), (GUESS_A_LOCAL, 1 / 3), (GUESS_THE_CODE, 1 / 3)],
    ids=["card", "local", "code"],
)
def test_an_agent_guesses_no_better_than_luck(rules, luck, agent):
    """The margin is over three standard errors."""
    assert win_rate(game_from(rules), agent, BOB, 100) == pytest.approx(luck, abs=0.16)


def test_a_paused_pick_agrees_with_the_hidden_state_that_holds_it():
    game = cards("as ann", "  choose n in 1..3", "    me.bid = n", "    wait", "    me.points = n")
    bids = set()
    for sample in samples(after(game, "2"), BOB):
        sample.apply("1")
        ann = sample.view(ANN)["players"][ANN]
        assert ann["points"] == ann["bid"]
        bids.add(ann["bid"])
    assert bids == {1, 2, 3}


# `together`


@pytest.mark.parametrize("read", ["top(deck).rank", "first(deck).rank"], ids=["top", "first"])
def test_all_players_in_a_together_read_the_same_card(read):
    state = after(cards("shuffle deck", "together", f"  me.points = {read}", "wait"), "three")
    assert not state.is_chance
    assert state.scores == [3, 3, 3]


def test_a_number_revealed_in_a_together_is_seen_by_each():
    state = after(cards("together", "  reveal code to me", "wait"))
    assert [state.view(seat)["table"]["code"] for seat in range(3)] == [7, 7, 7]


def test_a_number_revealed_in_a_together_to_one_is_seen_by_no_other():
    state = after(cards("together", "  if me == ann do reveal code to me", "wait"))
    assert [state.view(seat)["table"]["code"] == 7 for seat in range(3)] == [True, False, False]


def test_a_card_revealed_in_a_together_is_seen_by_each():
    game = cards("shuffle deck", "together", "  reveal top(deck) to me", "wait")
    state = after(game, "three")
    assert [state.view(seat)["table"]["deck"][-1] for seat in range(3)] == ["three"] * 3


# Nothing is forgotten

OWN_DECK = """
players: 2
components:
  Card: {fields: {worth: int}, items: {gem: {worth: 9, copies: 2}, pebble: {worth: 0, copies: 30}}}
table: {stock: {zone: Card, seen_by: nobody, starts_with: all}}
player: {deck: {zone: Card, seen_by: nobody}, bought: {zone: Card}, hand: {zone: Card}, coins: 0}
phases:
  play:
    do: |
      for c in stock where c == gem do move c to p0.bought
      shuffle stock
      move p0.bought to p0.deck
      shuffle p0.deck
      p1.coins = 5
      as p0
        either "draw" do draw 1 from me.deck to me.hand
        or "coin" do me.coins += 3
    next: end
scoring: {categories: {cards: sum(c.worth for c in me.hand), coins: me.coins}}
"""


@pytest.mark.parametrize("seat", [0, 1])
def test_a_deck_shuffled_from_open_cards_holds_those_cards(seat):
    for sample in samples(game_from(OWN_DECK).new_state(1), seat, 200):
        sample.apply("draw")
        assert sample.view(0)["players"][0]["hand"] == ["gem"]


@pytest.mark.parametrize("agent", ["greedy", "mcts:iterations=30"], ids=["greedy", "mcts"])
def test_an_agent_knows_what_its_own_deck_holds(agent):
    assert win_rate(game_from(OWN_DECK), agent, 0, 20) == 1


@pytest.mark.parametrize(("where", "end"), [("to", "top"), ("under", "first")])
def test_a_pile_shuffled_onto_a_deck_stays_at_that_end(where, end):
    box = """
    players: 1
    components: {Card: {grid: {n: 1..10}}}
    table:
      deck: {zone: Card, seen_by: nobody, starts_with: c in Card where c.n > 2}
      mixing: {zone: Card, seen_by: nobody}
      discards: {zone: Card, starts_with: [card_1, card_2]}
    """
    code = f"""
    shuffle deck
    move discards to mixing; shuffle mixing; move mixing {where} deck
    each
      choose n in 1..2 do move {end}(deck) to discards
    """
    found = Counter()
    for sample in samples(with_code(box, code).new_state(1), 0, 200):
        sample.apply("1")
        found.update(sample.view(0)["table"]["discards"])
    assert set(found) == {"card_1", "card_2"}
    assert min(found.values()) > 70


KEEP_OR_NOT = """
players: 1
player: {points: 0..6}
phases:
  roll:
    do: |
      each
        %s
          either "keep" do me.points += die
          or "take three" do me.points += 3
    next: end
scoring: {categories: {points: me.points}}
"""


def assert_all_differ(states, seat):
    assert len({json.dumps(state.view(seat)) for state in states}) == len(states)
    assert len({state.tensor(seat).tobytes() for state in states}) == len(states)


def test_an_open_roll_that_is_still_in_use_is_in_the_view_and_the_tensor():
    game = game_from(KEEP_OR_NOT % "chance die in 1..6")
    assert_all_differ([after(game, str(die)) for die in range(1, 7)], 0)


@pytest.mark.parametrize(
    "code",
    [
        "as ann\n  choose n in 1..3\n    wait\n    me.points = n",
        "chance n in 1..3\n  let more = n + 1\n  wait\n  ann.points = more",
    ],
    ids=["pick", "sum"],
)
def test_an_open_value_that_is_still_in_use_is_seen_by_all(code):
    states = [after(cards(code), pick) for pick in "123"]
    for seat in range(3):
        assert_all_differ(states, seat)


def test_openspiel_solves_a_game_with_a_roll_in_use(tmp_path):
    """Keeping a 4, 5 or 6 and otherwise taking three is worth (3 + 3 + 3 + 4 + 5 + 6) / 6."""
    pytest.importorskip("pyspiel")
    (path := tmp_path / "roll.yaml").write_text(KEEP_OR_NOT % "chance die in 1..6")
    game = boardwright.openspiel_game(path, reward="score")
    start = game.new_initial_state()
    rolled = [start.child(outcome) for outcome, _ in start.chance_outcomes()]
    assert len({*map(str, rolled)}) == 6
    # Tabular solvers keep one value for each text.
    values = {str(s): max(s.child(a).returns()[0] for a in s.legal_actions()) for s in rolled}
    assert sum(values[str(state)] for state in rolled) / 6 == pytest.approx(4)


@pytest.mark.parametrize("first", ["nothing", "each do step"], ids=["at_once", "after_a_setup"])
def test_after_holds_only_the_picks_of_this_turn(first):
    game = game_from(f"""
    players: 1
    player: {{points: 0}}
    phases:
      play:
        do: {first}
        turns: {{until: me.points > 20, do: offer turn}}
        next: end
    actions: {{turn: {{go: step}}}}
    effects:
      step: choose x in 1..2, y in 3..4 do me.points += x + y
    """)
    state = game.new_state(1)
    for _ in range(3):
        assert state.view(0)["decision"]["after"] == []
        state.apply(pick := names(state)[0])
        assert state.view(0)["decision"]["after"] == [pick]
        state.apply("3")


# Rules that give a secret away


def secret_warnings(game):
    return [warning for warning in game.warnings if "secret" in warning.code]


@pytest.mark.parametrize(
    "code",
    [
        "me.points = me.bid",
        "let b = me.bid\n  me.points += b",
        "me.points = top(me.hand).rank",
        "if me.bid > 1 do me.points = 1",
        "if me.bid > 1 do wait",
        'if me.bid > 1 do log "a high bid"',
        "repeat me.bid do wait",
    ],
    ids=[
        "copied",
        "through_a_local",
        "a_field",
        "set_in_an_if",
        "asked_in_an_if",
        "told_in_an_if",
        "repeats",
    ],
)
def test_rules_that_give_a_secret_away_get_a_warning(code):
    start = "shuffle deck\nas ann\n  draw 1 from deck to me.hand\n  choose n in 1..3 do me.bid = n"
    assert not secret_warnings(cards(start, "wait"))
    assert secret_warnings(cards(start, f"  {code}", "wait"))
