"""A hidden card that bends a rule is not given away by what the rule comes to."""

import pytest

from secrecy.loading import after, names, with_code

BOX = """
players: [ann, bob]
components:
  Card:
    items:
      blank: {}
      charm: {modify: {toll: value + 1}, when: {alarm by anyone: n += 1}}
table:
  bag: {zone: Card, seen_by: nobody, starts_with: all}
  n: 1
player:
  hand: {zone: Card, seen_by: owner, active: true}
events: {alarm: A bell rings}
effects:
  ring: emit alarm
  charge: n = bob.toll
formulas:
  toll(p Player): 1
  double(p Player): 2 * p.toll
"""
DEAL = "chance card in bag do move card to bob.hand\n"


@pytest.mark.parametrize(
    ("value", "with_charm"),
    [("bob.toll", 2), ("bob.double - 1", 3), ("after(ring, n)", 2), ("after(charge, n)", 2)],
)
def test_the_others_learn_nothing(value, with_charm):
    code = f"""{DEAL}as ann
  let found = {value}
  log "it is {{{value}}}, or {{found}}"
  choose k in 1..3 where k == 1 or k < {value} - 2 do nothing"""
    blank, charm = (after(with_code(BOX, code), card) for card in ("blank", "charm"))
    assert "it is hidden, or hidden" in blank.log(0)
    assert f"it is {with_charm}, or {with_charm}" in charm.log(1)
    assert (blank.log(0), blank.view(0)) == (charm.log(0), charm.view(0))
    assert names(blank) == ["1"]
    assert "cannot see" in blank.explain("3")[0].message


def test_a_sample_works_the_rule_out_again():
    code = f"{DEAL}let found = bob.toll\nas ann do choose k in 1..2 do n = found"
    state, seen = after(with_code(BOX, code), "charm"), set()
    for seed in range(20):
        (sample := state.sample(0, seed)).apply("1")
        view = sample.view(1)
        seen.add((*view["players"][1]["hand"], view["table"]["n"]))
    assert seen == {("blank", 1), ("charm", 2)}


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("n = bob.double", ["everyone sees `n`, so this gives a secret away"]),
        ("if bob.toll > 1 do n = 0", ["everyone sees `n`, so this gives a secret away"]),
        (
            "if bob.toll > 1 do as ann do choose j in 1..2 do nothing",
            ["whether this decision is put tells the other players a secret"],
        ),
        ("reveal bob.hand to players\nn = bob.toll", []),
    ],
)
def test_rules_that_show_what_it_comes_to_are_warned_of(code, told):
    box = BOX.replace("  charge: n = bob.toll\n", "")
    game = with_code(box, f"{DEAL}{code}\nas ann do choose k in 1..2 do nothing")
    assert [one.message for one in game.warnings if one.code == "betrays-secret"] == told
