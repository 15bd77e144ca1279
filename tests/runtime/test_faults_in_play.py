"""Rules can fail, and the engine cannot."""

import pickle

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.runtime.batches import Batches
from support import cli, cli_json, game_from

both_back_ends = pytest.mark.parametrize("backend", ["python", "native"])
RULES = """\
players: 2
components:
  Card:
    items:
      ping: {{when: {{rang: {ping}}}}}
      pong: {{when: {{knocked: emit rang}}}}
      blank: {{copies: 2}}
events: {{rang: A bell, knocked: A knock}}
table:
  deck:
    zone: Card
    seen_by: nobody
    starts_with: all
    when_empty: move discards to deck; shuffle deck
  discards: {{zone: Card}}
  rounds: 0
player:
  shown: {{zone: Card, active: true}}
  coins: 0..5
effects:
  outer: inner
  inner: {inner}
phases:
  play:
    turns:
      until: rounds == 2
      do: |
        rounds += 1
        choose n in 1..2 do nothing
        {turn}
    next: end
scoring: {{categories: {{coins: me.coins}}}}
invariants: {{modest: all(p.coins < 5 for p in players)}}
"""


def rules(turn, inner="nothing", ping="me.coins += 1"):
    return RULES.format(turn=turn.replace("\n", "\n        "), inner=inner, ping=ping)


def failure(text, backend):
    state = game_from(text, backend=backend).new_state(7)
    before = state.view(0)
    with pytest.raises(boardwright.RulesError) as caught:
        state.apply("1")
    assert state.view(0) == before
    return caught.value.diagnostics[0]


@both_back_ends
def test_drawing_with_deck_and_discards_empty_loses_the_draw(backend):
    end = game_from(rules("draw 9 from deck to me.shown"), backend=backend).new_state(1).playout(1)
    assert [len(player["shown"]) for player in end.view(0)["players"]] == [4, 0]


@both_back_ends
def test_a_card_in_the_deck_does_not_react(backend):
    assert game_from(rules("emit rang"), backend=backend).new_state(1).playout(1).scores == [0, 0]


@both_back_ends
def test_cards_that_set_each_other_off_stop_with_the_chain(backend):
    found = failure(rules("move deck to me.shown; emit rang", ping="emit knocked"), backend)
    assert found.code == "too-deep"
    assert "ping" in str(found) and "pong" in str(found)


@both_back_ends
def test_the_turn_resumes_after_others_act_inside_an_effect(backend):
    text = rules("outer\nme.coins += 1", inner="as next(me) do may inner2").replace(
        "effects:", "effects:\n  inner2: me.coins += 2"
    )
    state, deciders = game_from(text, backend=backend).new_state(1), []
    for action in "1", "inner2", "1", "decline":
        deciders.append(state.current_player)
        state.apply(action)
    assert (deciders, state.scores, state.is_over) == ([0, 1, 1, 0], [1, 3], True)


def test_a_typo_in_an_ability_is_an_error():
    with pytest.raises(boardwright.RulesError, match="did you mean `coins`"):
        game_from(rules("emit rang", ping="me.coin += 1"))


@both_back_ends
@pytest.mark.parametrize(
    ("code", "statement", "words"),
    [
        ("out-of-range", "me.coins += 6", "would be 6"),
        ("divide-by-zero", "me.coins = 1 // (rounds - 1)", "zero"),
        ("overflow", "rounds += 2147483647", "2147483648"),
        ("none", "move top(discards) to deck", "`none`"),
        ("bad-index", "me.coins = players[rounds + 1].seat", "number 2"),
        ("endless-loop", "while true do rounds = 1", "1,000,000 steps"),
    ],
)
def test_a_failing_rule_names_its_line_its_chain_and_the_seed(backend, code, statement, words):
    found = failure(rules("outer", inner=statement), backend)
    assert (found.code, found.line) == (code, 22)
    assert words in found.message
    notes = [note.message for note in found.notes]
    assert notes == [
        "in effect `inner`",
        "in effect `outer`",
        "in phase `play`",
        "in the game with seed 7",
    ]


@both_back_ends
@pytest.mark.parametrize(
    ("statement", "code"), [("me.coins = 5", "broken-invariant"), ("me.coins = 6", "out-of-range")]
)
def test_a_batch_reports_the_game_that_failed(backend, statement, code):
    game = game_from(rules(f"chance die in 1..20\n  if die == 1 do {statement}"), backend=backend)
    with pytest.raises(boardwright.RulesError, match=code) as caught:
        Batches(compiled(game)).random(range(500))
    seed = int(caught.value.diagnostics[0].notes[-1].message.split()[-1])
    assert Batches(compiled(game)).random(range(seed)).finished.all()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_run_tells_the_story_up_to_a_fault(tmp_path):
    (path := tmp_path / "game.yaml").write_text(rules('log "about to fail"\nme.coins = 9'))
    result = cli("run", path, "--seed", 3)
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-1].strip() == "about to fail"
    assert "game.yaml:31:" in result.stderr and "seed 3" in result.stderr


def test_turns_in_which_nobody_can_move_are_an_endless_loop():
    game = game_from('extends: breakthrough\nformulas: {reaches: "value and cell == target"}')
    with pytest.raises(boardwright.RulesError, match="the turns go round"):
        game.new_state(1)


def test_a_game_that_never_ends_is_an_error_unless_a_length_is_given(tmp_path):
    (path := tmp_path / "game.yaml").write_text(rules("rounds = 0"))
    found = cli_json("run", path, status=1)["diagnostics"][0]
    assert (found["code"], found["line"]) == ("endless-game", 26)
    cut = cli_json("run", path, "--max-decisions", 10)
    assert (cut["decisions"], cut["finished"], cut["winners"]) == (10, False, [])
