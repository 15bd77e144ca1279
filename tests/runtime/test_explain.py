"""`BOARDWRIGHT_EXPLAIN_ALL=1` asks about every pick in 100 positions of each bundled game."""

import os
import random

import pytest

from boardwright.api import compiled, position_of
from support import BUNDLED, bundled, cli, game_from, random_states

ALL = bool(os.environ.get("BOARDWRIGHT_EXPLAIN_ALL"))
SHOP = """\
players: 2
components:
  Card:
    fields: {name: text, price: int, size: int}
    items:
      axe: {name: Old Axe, price: 1, size: 1}
      boat: {name: 小舟, price: 7, size: 1}
      cart: {price: 2, size: 9}
      drum: {price: 1, size: 1, actions: {turn: {beat: me.coins += 1}}}
table:
  shop: {zone: Card, starts_with: [axe, boat, cart]}
  deck: {zone: Card, starts_with: [drum]}
  bin: {zone: Card}
player:
  owned: {zone: Card, active: true}
  coins: 3
phases:
  play:
    turns:
      until: me.coins > 20
      do: offer turn
    next: end
actions:
  turn:
    buy: |
      choose c in shop where me.affords(c),
             shelf in 1..3 where c.size <= shelf
        move c to me.owned
    retire: |
      let goal = 10
      require me.coins > 0
      require me.coins + count(me.owned) >= goal or not deck
    scrap: choose 2 of c in me.owned do move c to bin
    search: choose c in bin do move c to me.owned
    work: may earn + 2 rest
    clear: choose 1 of c in shop where c.price < 5 do move c to bin
effects:
  earn: me.coins += 1
  rest: nothing
formulas:
  affords(p Player, c Card): c.price > 0 and c.price <= p.coins
"""


def line_at(text, span):
    return text.split("\n")[span.line - 1].strip()


# The picks made first, the action, words of the reason, its line, and its notes.
CASES = [
    ([], "buy boat", "`where me.affords(c)` does not hold", "choose c in shop",
     ["`c.price <= p.coins` is false, since `c.price` is 7, and `p.coins` is 3"]),
    ([], "buy cart", "nothing in `1..3` would then do for `shelf`", "shelf in",
     ["for `1` (and 2 more), `c.size` is 9, and `shelf` is 1"]),
    ([], "buy drum", "`drum` is not in `shop`", "choose c in shop", ["`shop` has axe, boat, cart"]),
    ([], "buy", "it needs a pick for `c`", "choose c in shop", []),
    ([], "retire", "`require me.coins + count(me.owned) >= goal or not deck`", "require me.coins +",
     ["`me.coins + count(me.owned) >= goal` is false, since `me.coins` is 3, and "
      "`count(me.owned)` is 0, and `goal` is 10", "`deck` is not empty"]),
    ([], "scrap", "this picks 2, and there are only 0", "scrap:", []),
    ([], "search axe", "`bin` is empty", "search:", []),
    ([], "beat", "in no active zone", "drum:", []),
    ([], "decline", "no `may`", "do: offer turn", []),
    ([], "fly", "among `buy`, `retire`", "do: offer turn", []),
    (["buy axe"], "4", "`4` is not in `1..3`", "shelf in", ["`1..3` has 1, 2, 3"]),
    (["work", "earn"], "earn", "as often as it may be", "work:", []),
    (["clear"], "boat", "`where c.price < 5` does not hold", "clear:", ["`c.price` is 7"]),
]  # fmt: skip


@pytest.fixture(scope="module", params=["python", "native"])
def shop(request):
    return game_from(SHOP, backend=request.param)


@pytest.mark.parametrize(("picks", "action", "words", "line", "notes"), CASES)
def test_the_rule_that_said_no(shop, picks, action, words, line, notes):
    state = shop.new_state(1)
    for pick in picks:
        state.apply(pick)
    before = state.save(), state.view(0)
    [reason] = state.explain(action)
    assert reason.code == "not-offered"
    assert words in reason.message
    assert line_at(SHOP, reason.span).startswith(line)
    assert [note.message for note in reason.notes] == notes
    assert (state.save(), state.view(0)) == before


def test_part_of_a_label():
    rules = SHOP.replace("may earn + 2 rest", 'may "1 coin" do earn')
    (state := game_from(rules).new_state(1)).apply("work")
    assert "among `1 coin`" in state.explain("1")[0].message


def test_a_costly_test_and_a_range_of_picks():
    rules = SHOP.replace("me.affords(c),", "after(earn, me.coins) > c.price,")
    state = game_from(rules.replace("choose 1 of", "choose 1..2 of")).new_state(1)
    [reason] = state.explain("buy boat")
    assert reason.notes[0].message == "`after(earn, me.coins)` is 4, and `c.price` is 7"
    state.apply("clear")
    assert "more must be picked" in state.explain("decline")[0].message
    state.apply("axe")
    assert "`where c.price < 5`" in state.explain("boat")[0].message


@pytest.mark.parametrize(
    ("test", "notes"),
    [
        ("after(earn, me.coins > c.price)",
         ["after `earn`, `me.coins > c.price` is false, since `me.coins` is 4, "
          "and `c.price` is 7"]),
        ("after(earn, me.coins > 3 and me.affords(c))",
         ["after `earn`, `me.affords(c)` is false, since `c.price <= p.coins` is false: "
          "`c.price` is 7, and `p.coins` is 4"]),
        ("not after(earn, after(earn, me.coins == 5)) or c.price < 7",
         ["after `earn`, after `earn`, `me.coins == 5` is true, since `me.coins` is 5",
          "`c.price < 7` is false, since `c.price` is 7"]),
        ("all(d.price >= c.price for d in shop where d != axe)", ["it fails for cart"]),
        ("not any(d.price < c.price for d in shop)",
         ["`any(d.price < c.price for d in shop)` is true, since it holds for axe"]),
    ],
)  # fmt: skip
def test_what_in_a_question_said_no(test, notes):
    state = game_from(SHOP.replace("me.affords(c),", f"{test},")).new_state(1)
    assert [note.message for note in state.explain("buy boat")[0].notes] == notes


def test_a_pinned_pawn():
    """After 1. e4 e5 2. Qh5, the pawn on f7 stands between the queen and the king."""
    state = bundled("chess", backend="python").new_state()
    for start, end in ("5_2", "5_4"), ("5_7", "5_5"), ("4_1", "8_5"):
        state.apply(f"move square_{start}")
        state.apply(f"square_{end}")
    [note] = state.explain("move square_6_7")[0].notes
    assert "after `shift(a, b)`, `me.in_check` is true" in note.message
    assert note.message.endswith("it holds for square_8_5")


def test_what_after_would_turn_up_is_no_reason():
    rules = SHOP.replace("starts_with: [drum]", "starts_with: [drum], seen_by: nobody")
    rules = rules.replace("rest: nothing", "rest: move deck to bin")
    rules = rules.replace("me.affords(c),", "after(rest, all(d.price >= c.price for d in bin)),")
    [reason] = game_from(rules).new_state(1).explain("buy boat")
    assert "cannot see" in reason.message and not reason.notes


def test_what_is_on_offer_needs_no_reason(shop):
    state = shop.new_state(1)
    for action in state.legal_actions():
        assert state.explain(action) == state.explain(action.id) == state.explain(str(action)) == []
    assert "over" in state.playout(1).explain("work")[0].message
    with pytest.raises(ValueError, match="ids go from 0"):
        state.explain(shop.num_actions)


SECRETS = """\
players: 2
components:
  Card:
    fields: {rank: int}
    items: {a: {rank: 1}, b: {rank: 2}, c: {rank: 3}, d: {rank: 4}}
table:
  deck: {zone: Card, starts_with: all, seen_by: nobody}
  open: 0
player:
  hand: {zone: Card, seen_by: owner}
  code: {type: 0..4, seen_by: owner}
phases:
  deal:
    do: |
      shuffle deck
      each do draw 1 from deck to me.hand; me.code = top(me.hand).rank
    next: play
  play:
    turns: {until: open > 1, do: offer turn}
    next: end
actions:
  turn:
    wait: open += 1
    rest: open += 1
    own: require me.code > 9
    first_test: |
      require next(me).code > 2
      require open > 5
    both: require top(deck).rank > 2 and open > 5
    local: |
      let rank = top(next(me).hand).rank
      require rank > 9
    passed: tall(next(me).code)
    formula: require is_tall(next(me).code)
    steal: choose x in next(me).hand where x.rank > 9 do move x to me.hand
    guess: choose k in 1..4 where k == next(me).code and open > 5 do nothing
    count_up: choose k in 1..next(me).code where open > 5 do nothing
    second: choose k in 1..2, x in deck where x.rank > k + 9 do nothing
    several: choose 3 of x in deck where x.rank > 2 do nothing
effects:
  tall(height int): require height > 9
formulas:
  is_tall(height int): height > 2 and height > 9
"""


def said(state, name):
    return [reason.to_json() for reason in state.explain(name)]


def test_a_seat_is_told_the_same_whatever_it_cannot_see():
    game, states = game_from(SECRETS), []
    for rival in "bcd":
        states.append(state := game.new_state(chance="manual"))
        for card in "a", rival:
            state.apply(card)
        while state.is_chance:
            state.apply(state.legal_actions()[0])
    for name in [*compiled(game).actions.by_name, "steal", "guess", "second", "count_up"]:
        assert said(states[0], name) == said(states[1], name) == said(states[2], name)
    assert said(states[0], "own")[0]["notes"] == ["`me.code` is 1"]
    [secret] = states[0].explain("first_test")
    assert "cannot see" in secret.message
    assert line_at(SECRETS, secret.span) == "require next(me).code > 2"


@pytest.mark.parametrize("name", BUNDLED)
def test_each_pick_that_is_not_on_offer_has_a_reason_with_a_line(name):
    game, rng, states = bundled(name, backend="python"), random.Random(1), []
    while len(states) < (100 if ALL else 1):
        states += [s.clone() for s in random_states(game, len(states)) if not s.is_over]
    names, asked = list(compiled(game).actions.by_name), 0
    few = states[::12] if name in ("finspan", "harbour") else states[:: 1 + len(states) // 3]
    for state in rng.sample(states, 100) if ALL else few:
        offered, seat = set(map(str, state.legal_actions())), state.current_player
        sample = state.sample(seat, 1)
        for pick in names if ALL else rng.sample(names, min(30, len(names))):
            reasons = state.explain(pick)
            assert bool(reasons) == (pick not in offered)
            asked += bool(reasons)
            for reason in reasons:
                assert line_at(reason.span.source.text, reason.span)
                assert "#" in pick or "not among the entries" not in reason.message
            if not ALL and not any(
                "left to pick" in reason.message for reason in sample.explain(pick)
            ):
                assert said(sample, pick) == said(state, pick)
    print(f"{name}: {asked:,} picks explained")


def test_a_failed_rule_test_says_why(tmp_path):
    (tmp_path / "shop.yaml").write_text(SHOP, encoding="utf-8")
    tests = "  a: {choices: [p0: buy boat]}\n  b: {expect: {offered: [search axe]}}\n"
    (tmp_path / "shop.tests.yaml").write_text(f"game: shop.yaml\ntests:\n{tests}")
    told = cli("test", tmp_path / "shop.yaml").stderr
    assert "`where me.affords(c)` does not hold (" in told
    assert "shop.yaml:26:30)" in told
    assert "`c.price` is 7, and `p.coins` is 3" in told
    assert "`bin` is empty" in told


def test_why_in_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.yaml").write_text(SHOP, encoding="utf-8")
    entries = "why 小舟\nwhy buy old axe\nwhy retire\nwhy\nquit\n"
    result = cli("play", "shop.yaml", "--agents", "human,random", "--seed", "1", input=entries)
    told = " ".join(result.output.split())
    assert (
        "`buy boat` is not on offer: `where me.affords(c)` does not hold (shop.yaml, line 26)"
        in told
    )
    assert "You can: it is 1) buy Old Axe" in told
    assert "`goal` is 10" in told


STORY = """\
players: 1
events: {bell: Rung}
components:
  Card:
    items:
      a: {when: {bell: coins += 1}}
      b: {}
table:
  coins: 0
  bin: {zone: Card, starts_with: all}
  deck:
    zone: Card
    when_empty: move bin to deck
player:
  hand: {zone: Card, active: true}
phases:
  play:
    turns:
      until: coins > 0
      do: |
        draw 2 from deck to me.hand
        chance die in 1..2 do nothing
        choose n in 1..2
          log "rung"
        emit bell
    next: end
"""


def test_each_line_of_a_story_knows_its_rule(tmp_path):
    state = game_from(STORY).new_state(1)
    state.apply("1")
    rules = [(line.kind, line.rule.line) for line in position_of(state).story().lines]
    assert rules == [
        ("phase", 17), ("turn", 17), ("move", 13), ("move", 13), ("move", 21), ("move", 21),
        ("pick", 22), ("pick", 23), ("log", 24), ("log", 6), ("detail", 6),
    ]  # fmt: skip
    (tmp_path / "bell.yaml").write_text(STORY)
    assert (
        "bell.yaml:24:11: rung\n" in cli("run", tmp_path / "bell.yaml", "--story", "rules").stdout
    )


@pytest.mark.parametrize("name", BUNDLED if ALL else ["finspan-draft"])
def test_and_so_in_the_bundled_games(name):
    end = bundled(name, backend="python").new_state(1).playout(1)
    assert all(line.rule for line in position_of(end).story().lines)
