"""A rule that goes wrong in play stops the game at its line. Nothing is clamped."""

import pytest

from boardwright import RulesError
from language.box import fault, start

RULES = """
components:
  Cell: {grid: {x: 1..2, y: 1..2}}
table: {lost: optional Card, small: 0..3}
effects:
  again: again
  pay(k 0..3): note(k)
"""


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("note(lost.rank)", "none"),
        ("move top(pile) to deck", "none"),
        ("note(max(c.rank for c in pile))", "none"),
        ("note(min(1..n))", "none"),
        ("small = n + 4", "out-of-range"),
        ("n = 4; pay(n)", "out-of-range"),
        ("small -= 1", "out-of-range"),
        ("n = 2147483647; n += 1", "overflow"),
        ("n = 65536; note(n * n // n)", "overflow"),
        ("n = 2000000000; trace = sum([n, n, -n])", "overflow"),
        ("note(1 // n)", "divide-by-zero"),
        ("note(1 % n)", "divide-by-zero"),
        ("note(deck[4].rank)", "bad-index"),
        ("note(deck[n - 1].rank)", "bad-index"),
        ("note(Cell(n, 1).x)", "out-of-range"),
        ("chance c in pile do nothing", "no-outcome"),
        ("while n == 0 do nothing", "endless-loop"),
    ],
)
def test_fault_names_its_line(line, code):
    found = fault(line, RULES)
    assert found.code == code
    assert line in found.span.source.lines[found.line - 1]


def test_runaway_recursion_is_stopped():
    assert fault("again", RULES).code == "too-deep"


def test_cards_that_trigger_each_other_for_ever_are_stopped():
    rules = """
        components: {Card: {items: {ace: {when: {bell: emit bell}}}}}
        events: {bell: rings}
        table: {deck: {active: true}}
        """
    assert fault("emit bell", rules).code == "too-deep"


def test_no_edge_holding_is_a_fault():
    assert fault("nothing", "phases: {play: {next: [{if: n > 0, to: end}]}}").code == "no-way-out"


def test_a_neutral_cannot_decide():
    assert fault('as neutrals[0]\n  may "act" do nothing', "neutrals: 1").code == "neutral"


SOLVENT = "invariants: {solvent: n >= 0}"


@pytest.mark.parametrize("code", ["n = -1", 'n = -1\nmay "wait" do nothing\nn = 0'])
def test_invariants_hold_at_decisions_and_at_the_end(code):
    assert fault(code, SOLVENT).code == "broken-invariant"


def test_invariants_may_break_between_decisions():
    assert start("n = -1; n = 0", SOLVENT).is_over


def test_a_fault_leaves_the_state_as_it_was():
    state = start("choose k in 0..1 do n = 5; note(1 // k)")
    before = state.view(0)
    with pytest.raises(RulesError):
        state.apply("0")
    assert state.view(0) == before
