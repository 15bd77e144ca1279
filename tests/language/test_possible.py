"""`possible(…)` asks what a menu would: whether an effect could be offered now."""

import pytest

import boardwright
from boardwright.files.document import document_from_text
from boardwright.rules.check import analyse
from support import game_from

RULES = """\
players: 2
components:
  Card: {items: {ace: {copies: 2}}}
  Space:
    fields: {task: effect}
    items:
      woods: {task: me.wood += 1}
      yard: {task: build(2)}
      quay: {task: ship}
      ruin: {}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}, rounds: 0}
player: {wood: 0, hand: {zone: Card, seen_by: owner}}
effects:
  build(cost int): |
    require me.wood >= cost
    me.wood -= cost
    draw 1 from deck to me.hand
  ship: choose c in me.hand do move c to deck
  %s
actions:
  turn:
    place: choose space in Space where possible(space.task) do run space.task
    rest: nothing
phases:
  play:
    do: |
      as players[0]
        repeat 5 do offer turn
        %s
    next: end
"""


def test_a_space_is_offered_only_if_its_task_is_possible(backend):
    state, offers = game_from(RULES % ("", ""), backend=backend).new_state(1), []
    for space in "woods", "woods", "yard", "quay":
        offers.append([action.name.removeprefix("place ") for action in state.legal_actions()])
        state.apply(f"place {space}")
    assert offers == [
        ["woods", "rest"],
        ["woods", "rest"],
        ["woods", "yard", "rest"],
        ["woods", "quay", "rest"],
    ]


def test_it_takes_a_named_effect_and_changes_nothing(backend):
    state = game_from(
        RULES % ("", 'if possible(build(5)) and not possible(build(6)) do log "yes"'),
        backend=backend,
    ).new_state(1)
    for _ in range(5):
        state.apply("place woods")
    assert state.log(0)[-1] == "yes"
    assert state.view(0)["players"][0] == {"wood": 5, "hand": []}


def test_a_decision_under_it_is_warned_of_if_it_reads_a_secret():
    sneaky = "peek: choose c in me.hand where c == ace do nothing"
    for effect, is_secret in ("peek", True), ("build(1)", False):
        game = game_from(RULES % (sneaky, f"if possible({effect})\n          offer turn"))
        assert any("secret" in warning.code for warning in game.warnings) == is_secret


@pytest.mark.parametrize(
    ("effect", "line", "code"),
    [
        ("loop: require possible(loop)", "loop", "recursive-formula"),
        ("", "if possible(3) do nothing", "wrong-type"),
        ("", "if possible(shipp) do nothing", "unknown-name"),
        ("\nformulas: {can: possible(ship)}", "", "no-player"),
    ],
)
def test_misuse_is_refused(effect, line, code):
    with pytest.raises(boardwright.RulesError, match=code):
        game_from(RULES % (effect, line))


@pytest.mark.parametrize(
    ("effects", "is_circle"),
    [
        ("loop: require possible(loop)", True),
        ("loop: require possible(back)\n  back: require possible(loop)", True),
        ("loop: choose n in 1..2 where possible(back) do nothing\n  back: loop", True),
        ("loop: require after(back, true)\n  back: if possible(loop) do rounds += 1", None),
        ("loop: may choose n in 1..2 where possible(loop) do nothing", False),
        ("loop: rounds += 1; if possible(loop) do nothing", False),
        ("loop: nothing\n  never_called: require possible(never_called)", False),
    ],
)
def test_the_checker_alone_finds_a_question_that_depends_on_itself(effects, is_circle):
    """An editor runs only the checker."""
    text = RULES % (effects, "loop")
    found = analyse(document_from_text(text, "rules.yaml")).diagnostics
    errors = [each.code for each in found if each.severity == "error"]
    if is_circle is None:  # `after` has a message of its own
        assert set(errors) == {"after"}
    elif is_circle:
        assert errors == ["recursive-formula"]
    else:
        assert game_from(text).new_state(1).legal_actions()
