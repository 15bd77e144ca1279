"""Long but finite work finishes, wide numbers survive a pause, and picks cover their range."""

import math
from collections import Counter

import pytest
from scipy.stats import chisquare

from boardwright import RulesError, simulate
from support import game_from

both_back_ends = pytest.mark.parametrize("backend", ["python", "native"])


def solo(code, more="", **how):
    lines = "".join(f"\n        {line}" for line in code.splitlines())
    rules = "players: 1\nplayer: {n: 0}\nscoring: {categories: {n: me.n}}\n"
    return game_from(
        f"{rules}{more}\nphases:\n  p:\n    do: |\n      each{lines}\n    next: end", **how
    )


def grid(side):
    return (
        f"components: {{Cell: {{grid: {{x: 1..{side}, y: 1..{side}}}, state: {{wet: false}}}}}}\n"
    )


@both_back_ends
@pytest.mark.parametrize(
    ("span", "count"), [("(top - 2)..top", 3), ("top..top", 1), ("(0 - top)..(1 - top)", 2)]
)
def test_a_paused_loop_reaches_the_ends_of_the_numbers(backend, span, count):
    code = f"for i in {span}\n  choose k in 1..2 do me.n += 1"
    game = solo(code, "table: {top: 2147483647}", backend=backend)
    assert game.new_state(1).playout(1).scores == [count]


@both_back_ends
@pytest.mark.parametrize("side", [11, 40])
def test_a_flood_may_go_as_deep_as_the_board_is_large(backend, side):
    flood = """effects:
      flood(c Cell): |
        c.wet = true
        me.n += 1
        for near in (m in rays(c, straight) until true) where not near.wet do flood(near)"""
    assert solo("flood(cell_1_1)", grid(side) + flood, backend=backend).new_state(1).scores == [
        side**2
    ]


def test_a_scan_is_charged_for_what_it_does():
    code = "Cell(9, 9).wet = true\nme.n = count(c in Cell where is_near(c))"
    near = "formulas: {is_near(c Cell): 'any(m.wet for m in rays(c, straight) until m.x > 0)'}"
    assert solo(code, grid(101) + near).new_state(1).scores == [4]


def test_a_long_while_is_charged_for_what_it_does():
    code = "while me.n < 20000 do me.n += 1 if any(not c.wet for c in Cell) else 0"
    assert solo(code, grid(40)).new_state(1).scores == [20_000]


@pytest.mark.parametrize(
    ("phase", "blamed"),
    [
        ("{turns: {until: done, do: offer turn}, next: end}", "the turns go round"),
        ("{do: each do offer turn, next: [{if: done, to: end}, {to: p}]}", "the phases go round"),
    ],
)
def test_a_stall_is_blamed_on_what_goes_round(phase, blamed):
    rules = f"""
        players: 2
        table: {{done: false}}
        phases: {{p: {phase}}}
        actions: {{turn: {{claim: choose n in 1..9000 where done do done = true}}}}"""
    with pytest.raises(RulesError, match=blamed):
        game_from(rules, backend="native").new_state(1)


DICE = """
components:
  Die: {fields: {pips: int}, items: {a: {pips: 1}, b: {pips: 2}}, copies: 3}
  Charm: {items: {echo: {modify: {pips: "(x for x in value, y in 1..2)"}}}}
table: {pool: {zone: Die, starts_with: all}, worn: {zone: Charm, active: true, starts_with: all}}
formulas: {pips: d.pips for d in pool}
"""


@pytest.mark.parametrize(
    ("collection", "size"),
    [("most(r for r in rolls)", 3), ("again", 6), ("rolls + [1]", 6), ("pips", 12)],
)
def test_a_pick_covers_a_count_of_repeated_members(collection, size):
    code = "let rolls = d.pips for d in pool\nlet again = rolls\n"
    code += f"choose k in 0..count({collection}) do me.n = k"
    state = solo(code, DICE).new_state(1)
    assert [*map(str, state.legal_actions())] == [*map(str, range(size + 1))]


@both_back_ends
@pytest.mark.parametrize(
    ("union", "size"), [("[b] + [a, a]", 2), ("[a, a] + [b, a]", 3), ("[a] + (b for x in 1..3)", 2)]
)
def test_a_union_adds_only_what_is_not_there_yet(backend, union, size):
    game = solo(f"me.n = count({union})", "enums: {F: [a, b]}", backend=backend)
    assert game.new_state(1).scores == [size]


@pytest.mark.parametrize(
    ("copies", "count"),
    [
        ("2 if teams > 0 and 4 // teams > 1 else 1", 1),
        ("2 if teams == 0 or 4 // teams > 1 else 1", 2),
        ("abs(teams - 3)", 3),
        ("4 if count(players) in 1..2 else 1", 4),
    ],
)
def test_constants_are_worked_out_as_in_play(copies, count):
    more = (
        f"options: {{teams: 0}}\ncomponents: {{Gem: {{copies: '{copies}', items: {{ruby: {{}}}}}}}}"
    )
    assert solo(f"me.n = 10 * count(Gem) + ({copies})", more).new_state(1).scores == [11 * count]


@both_back_ends
def test_an_events_own_actor_wins(backend):
    more = """events: {"hit(actor int)": x}
components: {Card: {items: {a: {when: {hit: me.n += actor}}}}}
table: {row: {zone: Card, active: true, starts_with: all}}"""
    assert solo("emit hit(7)", more, backend=backend).new_state(1).scores == [7]


BAG = """components:
  Gem:
    fields: {worth: int}
    items: {a: {worth: 1, copies: 3}, b: {worth: 10}, c: {worth: 100, copies: 2}}
table: {bag: {zone: Gem, starts_with: all}}
formulas: {worth(k int): 1 if k == 1 else 2 if k == 2 else 4 if k == 3 else 8 if k == 4 else 16}"""
SUBSETS = [
    ("choose 2 of k in 1..5 do me.n += worth(k)", math.comb(5, 2)),
    ("may choose 3 of k in 1..5 do me.n += worth(k)", math.comb(5, 3) + 1),
    ("choose 2 of g in bag do me.n += g.worth", len(["aa", "ab", "ac", "bc", "cc"])),
    ("choose 3 of g in bag do me.n += g.worth", len(["aaa", "aab", "aac", "abc", "acc", "bcc"])),
]


@both_back_ends
@pytest.mark.parametrize(("code", "count"), SUBSETS)
def test_random_play_favours_no_subset(backend, code, count):
    start = solo(code, BAG, backend=backend).new_state(1)
    totals = Counter(start.playout(seed).scores[0] for seed in range(2000))
    assert len(totals) == count
    assert chisquare(list(totals.values())).pvalue > 0.001


def test_nor_does_a_random_player_among_others(tmp_path):
    (path := tmp_path / "game.yaml").write_text("""
players: 2
player: {n: 0}
phases:
  p:
    do: |
      each
        choose 4 of k in 1..5 do me.n += k
    next: end
scoring: {categories: {n: me.n}}""")
    result = simulate(path, games=600, agents=["random", "greedy"], seed=1, jobs=1).to_json()
    random = next(agent for agent in result["agents"] if agent["name"] == "random")
    assert random["mean_score"] == pytest.approx(12, abs=0.2)
