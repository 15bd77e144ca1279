"""Types, components, state, options, phases and winning."""

import pytest

from language.box import each, finish, game, refusal, table, trace


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ("3", 3),
        ("true", True),
        ("int", 0),
        ("2..5", 2),
        ("bool", False),
        ("text", ""),
        ("Colour", "red"),
        ("Card", "ace"),
        ("Player", "ann"),
        ("optional Colour", None),
        ("optional int", None),
        ("set of Player", []),
        ("bool per Player", {"ann": False, "bob": False, "cat": False}),
        ("{type: Colour, starts_with: blue}", "blue"),
        ("{type: int, starts_with: 2 * count(players)}", 6),
        ("{type: set of Card, starts_with: two..three}", ["two", "three"]),
        ("{type: int per Colour, starts_with: 2 red + blue}", {"red": 2, "green": 0, "blue": 1}),
        ("{type: int per Colour, starts_with: 4}", {"red": 4, "green": 4, "blue": 4}),
        ("{zone: Card, per: Colour}", {"red": [], "green": [], "blue": []}),
    ],
)
def test_starting_value(declared, expected):
    assert table("nothing", f"table: {{x: {declared}}}")["x"] == expected


@pytest.mark.parametrize(
    ("declared", "code", "expected"),
    [
        ("optional int", "x = 0\nif x do x = x + 2", 2),
        ("optional bool", "x = false", False),
        ("optional Player", "x = bob; x = none", None),
        ("text", 'x = "Grand Condé"', "Grand Condé"),
        ("Step", "x = -step(1, -2)", "step(-1, 2)"),
        ("set of Colour", "x += blue; x += [red, blue]; x -= green", ["red", "blue"]),
        ("set of Colour", "x = [red]; x = Colour - x", ["green", "blue"]),
        ("set of Card", "x = deck; x -= two..three", ["ace", "four"]),
        ("set of Card", "x = deck; x -= x", []),
        (
            "bool per Colour per Player",
            "x[bob][red] = true",
            {
                seat: {"red": seat == "bob", "green": False, "blue": False}
                for seat in ("ann", "bob", "cat")
            },
        ),
        ("set of Colour per Player", "x[bob] += red", {"ann": [], "bob": ["red"], "cat": []}),
        ("{zone: Card, per: Player}", "move ace to x[cat]", {"ann": [], "bob": [], "cat": ["ace"]}),
    ],
)
def test_assignment(declared, code, expected):
    assert table(code, f"table: {{x: {declared}}}")["x"] == expected


def test_items_come_from_grid_then_rows_then_items():
    rules = """
        components:
          Tile:
            grid: {colour: Colour, size: 1..2}
            fields: {points: int}
            state: {tokens: 1}
            copies: 2
            rows: |
              id,      points, copies
              green_2, 3,
              blue_1,  4,      1
            items:
              blue_1: {points: 5, tokens: 7}
        """
    code = "note(green_2.points); note(Tile(blue, 1).points); note(blue_1.tokens); n = count(Tile)"
    found = table(code, rules)
    assert (found["trace"], found["n"]) == (357, 11)


def test_a_blank_cell_takes_the_fields_default():
    rules = """
        components:
          Tile:
            fields:
              points: {type: int, default: 3}
              tint: {type: Colour, default: blue}
            rows: |
              id,    points
              plain,
              zero,  0
        """
    code = "note(plain.points); note(zero.points)\nif zero.tint == blue do note(1)"
    assert trace(code, rules) == 301


def test_each_player_has_their_own_set():
    rules = "components: {Slot: {per_player: mat, grid: {row: 1..2}, state: {eggs: 0}}}"
    code = """
        bob.mat(2).eggs = 3
        each do note(1 + sum(s.eggs for s in me.mat))
        note(count(Slot)); note(bob.slot_2.eggs)
        """
    assert trace(code, rules) == 14163


def test_an_item_may_start_in_a_players_zone():
    rules = """
        components: {Coin: {items: {copper: {copies: 6}}}}
        player: {purse: {zone: Coin, starts_with: 2 copper}}
        """
    assert each(finish("nothing", rules), "purse") == [["copper", "copper"]] * 3


def test_options_are_constants_that_can_be_set():
    rules = """
        options: {size: 2, tint: {type: Colour, default: red}}
        components: {Cell: {grid: {x: 1..size}}}
        """
    code = "note(count(Cell))\nif tint == blue do note(1)"
    assert (trace(code, rules), trace(code, rules, size=5, tint="blue")) == (2, 51)
    assert refusal("size = 1", rules) == "read-only"


def test_copies_may_follow_the_number_of_players():
    assert trace("note(count(Card))", "components: {Card: {copies: 2 * count(players)}}") == 24


def test_a_misspelt_cell_is_not_a_new_item():
    rules = "components: {Cell: {grid: {x: 1..3}, state: {k: 0}, items: {cel_2: {k: 1}}}}"
    assert refusal("nothing", rules) == "unknown-name"


def test_neutrals_have_state_but_no_turn_and_no_score():
    rules = "{neutrals: 1, scoring: {categories: {coins: me.coins}}}"
    state = finish("neutrals[0].coins = 9\neach do me.coins += 1\nn = next(cat).seat + 5", rules)
    assert state.view(0)["neutrals"][0]["coins"] == 9
    assert (state.scores, state.view(0)["table"]["n"]) == ([1, 1, 1], 5)


def test_a_phase_runs_do_then_turns_then_the_first_edge_that_holds():
    rules = """
        phases:
          play:
            do: n += 1; note(9); start_player = next(start_player)
            turns: {until: me.coins == n or me == ann, do: me.coins = n; note(me.seat)}
            next: [{if: n < 2, to: play}, {if: n < 9, to: last}, {to: end}]
          last: {do: note(8), next: end}
        """
    assert trace("nothing", rules) == 912928


def test_stop_ends_one_turn_or_the_do_but_not_the_phase():
    rules = """
        phases:
          play:
            do: {a: stop, b: note(9)}
            turns: {until: n == 2, do: {a: n += 1; note(n); stop, b: note(9)}}
        """
    assert trace("nothing", rules) == 12


def test_a_turn_with_no_possible_action_passes():
    rules = """
        phases: {play: {do: cat.coins = 1, turns: {until: n == 1, do: offer turn}}}
        actions: {turn: {buy: require me.coins > 0; pick}}
        effects: {pick: choose k in 1..2 do n = k}
        """
    finish("nothing", rules, decisions=["cat: *buy 1 | buy 2"])


@pytest.mark.parametrize(
    ("code", "winners"),
    [
        ("bob.coins = 1; move ace to me.hand", [1]),
        ("bob.coins = 1; cat.coins = 1; move deck to ann.hand; move ace to cat.hand", [2]),
        ("move ace to ann.hand; move two to bob.hand", [1]),
        ("ann.coins = -1", [1, 2]),
    ],
)
def test_the_highest_total_wins_and_then_each_tiebreak(code, winners):
    rules = """
        scoring:
          categories: {coins: me.coins, gift: 2}
          tiebreaks: {cards: count(me.hand), ranks: sum(c.rank for c in me.hand)}
        """
    state = finish(code, rules)
    assert state.winners == winners
    assert state.scores == [coins + 2 for coins in each(state, "coins")]


def test_without_scoring_all_share_the_win():
    assert game("nothing").new_state(1).winners == [0, 1, 2]
