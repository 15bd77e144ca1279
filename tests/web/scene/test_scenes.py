import itertools
import json
import math
import random
from pathlib import Path

import pytest

import boardwright
from boardwright import IllegalAction
from boardwright.session.questions import question_of
from boardwright.web.scene import PUBLIC, LogFeed, painter_of
from support import BUNDLED, bundled, game_from

MARKET_TOWN = Path(__file__).with_name("market_town.yaml").read_text()
QUILT = Path(__file__).with_name("quilt.yaml").read_text()
GAMES = [name for name in BUNDLED if "-" not in name]  # variants lie as their games do


def questions(game, seed, most=60):
    state, rng = game.new_state(seed), random.Random(seed)
    while not state.is_over and state.decisions < most:
        yield (question := question_of(state))
        members = [c for c in question.choices if question.count == 1 or c.action.name != "decline"]
        state = question.answered(rng.sample(members, question.count))


def played(game, *actions, seed=1):
    state = game.new_state(seed)
    for action in actions:
        state.apply(action)
    return state


def asked(state):
    question = question_of(state)
    return painter_of(state.game).scene(state, question.seat, question)


def members(data, name):
    """Every value under that name, at any depth."""
    if isinstance(data, dict):
        yield from [data[name]] if name in data else []
    for inner in data.values() if isinstance(data, dict) else data if type(data) is list else ():
        yield from members(inner, name)


def spots(game):
    return {s["key"]: s for board in painter_of(game).kit["boards"] for s in board["spots"]}


def apart(a, b):
    return math.dist((a["x"], a["y"]), (b["x"], b["y"]))


@pytest.mark.parametrize("name", GAMES)
def test_every_pick_is_offered_and_every_item_is_picked_by_a_thing_that_is_drawn(name):
    game = bundled(name)
    kit = painter_of(game).kit
    for question in questions(game, 1):
        scene = json.loads(json.dumps(asked(question.state)))
        for part in "of", "look":
            assert set(members(scene, part)) <= kit["looks"].keys()
        assert {*members(scene, "face"), *members(scene, "back")} <= kit["faces"].keys()
        faces = {
            card["thing"]: card.get("face") for pile in members(scene, "cards") for card in pile
        }
        picks = scene["question"]["picks"]
        assert [pick["name"] for pick in picks] == [c.action.name for c in question.choices]
        for choice, pick in zip(question.choices, picks, strict=True):
            if choice.item:
                key = f"{choice.item.kind}:{choice.item.name}"
                assert {faces.get(x) or x.partition("@")[0] for x in pick["things"]} == {key}
                assert key in spots(game) or pick["things"][0] in faces


@pytest.mark.parametrize("name", ["louis14", "hanabi", "lanterns", "harbour", "finspan"])
def test_a_scene_is_the_same_whatever_the_seat_cannot_see(name):
    game, secrets = bundled(name), 0
    painter = painter_of(game)
    for question in itertools.islice(questions(game, 2), 0, None, 3):
        state = question.state
        for seat in range(game.players):
            twin = state.sample(seat, state.decisions)
            secrets += painter.scene(twin, None) != painter.scene(state, None)
            assert painter.scene(twin, PUBLIC) == painter.scene(state, PUBLIC)
            if seat == question.seat:
                assert asked(twin) == asked(state)
            else:
                assert painter.scene(twin, seat) == painter.scene(state, seat)
    assert secrets or name == "finspan"


def test_only_its_owner_and_the_host_see_a_hand():
    game = game_from(MARKET_TOWN)
    painter, state = painter_of(game), game.new_state(1)

    def hand(seat):
        return painter.scene(state, seat)["players"][0]["piles"][0]["cards"]

    assert [card["face"] for card in hand(0)] == [
        f"Card:{name}" for name in state.view(0)["players"][0]["hand"]
    ]
    assert hand(None) == hand(0)
    assert hand(1) == hand(PUBLIC)
    assert [(card.get("face"), card["count"]) for card in hand(1)] == [(None, 6)]
    for seat in 1, PUBLIC:
        lines = LogFeed(painter, seat).update(state)["lines"]
        first_deal = [line for line in lines if {"seat": 0} in line.get("way", ())]
        assert len(first_deal) == 6
        assert not [*members(first_deal, "look"), *members(lines, "rule")]
    assert all(line["rule"]["line"] for line in LogFeed(painter, None).update(state)["lines"])


@pytest.mark.parametrize("name", ["lanterns", "louis14"])
@pytest.mark.parametrize("seat", [0, PUBLIC, None])
def test_updates_add_up_to_the_whole_log_forwards_and_back(name, seat):
    painter = painter_of(bundled(name))
    states = [question.state for question in questions(bundled(name), 3, most=24)]
    feed, lines = LogFeed(painter, seat), []
    for state in states + states[::-5]:
        update = feed.update(state)
        lines[update["from"] :] = update["lines"]
        assert lines == LogFeed(painter, seat).update(state)["lines"]
        assert feed.update(state) == {"from": len(lines), "lines": []}


def test_a_sealed_pick_changes_nothing_for_the_others():
    game = bundled("lanterns", 3)
    painter, start = painter_of(game), game.new_state(1)
    for seat in 2, PUBLIC:
        feed = LogFeed(painter, seat)
        feed.update(start)
        for action in start.legal_actions():
            after = played(game, action)
            assert feed.update(after)["lines"] == []
            assert painter.scene(after, seat) | {"status": 0} == painter.scene(start, seat) | {
                "status": 0
            }


def test_a_clue_shows_on_the_back_of_a_card_and_to_those_who_see_its_face():
    game = bundled("hanabi")
    hand = game.new_state(1).view(0)["players"][1]["hand"]
    rank = hand[0][-1]
    state = played(game, "tell_rank p1")
    assert asked(state)["rolls"] == [{"label": "Player", "seat": 1}]
    state.apply(rank)
    for seat in 0, 1, PUBLIC:
        cards = painter_of(game).scene(state, seat)["players"][1]["piles"][0]["cards"]
        assert [("face" in card) for card in cards] == [seat == 0] * 5
        for name, card in zip(hand, cards, strict=True):
            (clue,) = card["clues"]
            left = {rank} if name.endswith(rank) else set("12345") - {rank}
            assert {value["text"] for value in clue["values"]} == left


def test_a_blind_pick_takes_the_card_that_was_clicked():
    game = bundled("hanabi")
    state = game.new_state(1)
    hand, scene = state.view(1)["players"][0]["hand"], asked(state)
    for name, card in zip(hand, scene["players"][0]["piles"][0]["cards"], strict=True):
        (pick,) = (p for p in scene["question"]["picks"] if card["thing"] in p.get("things", ()))
        table = played(game, pick["name"]).view(0)["table"]
        assert [*table["discards"], *itertools.chain(*table["fireworks"].values())] == [name]


def test_the_second_part_of_a_move_holds_the_first():
    question = asked(played(bundled("chess"), "move square_7_1"))["question"]
    assert (question["partial"], question["held"]) == (True, ["Square:square_7_1"])
    assert [pick["things"] for pick in question["picks"]] == [
        ["Square:square_6_3"],
        ["Square:square_8_3"],
    ]


def test_a_column_is_picked_on_any_of_its_free_cells():
    first = asked(played(bundled("connect_four"), "drop 1"))["question"]["picks"][0]
    assert first["things"] == [f"Cell:cell_1_{row}" for row in range(2, 7)]


def test_white_sits_at_the_bottom_left_of_a_chessboard_and_black_has_it_turned():
    at = spots(bundled("chess"))
    assert (at["Square:square_1_1"]["x"], at["Square:square_1_1"]["y"]) == (0, 0)
    assert (at["Square:square_8_8"]["x"], at["Square:square_8_8"]["y"]) == (7, -7)
    assert painter_of(bundled("chess")).kit["boards"][0]["turned"] == [1]


def test_edges_and_corners_lie_where_hexagons_meet():
    at = spots(bundled("fenland"))
    middle = at["Land:land_0_0"]
    for shape, distance in ("hex", 1), ("edge", 0.5), ("corner", 1 / math.sqrt(3)):
        others = [apart(middle, s) for s in at.values() if s["shape"] == shape and s is not middle]
        assert sorted(others)[:6] == pytest.approx([distance] * 6, abs=0.01)
    assert at["Dyke:dyke_0_0_e"]["angle"] % 180 == 90
    assert at["Site:site_0_0_n"]["y"] < middle["y"]


def test_places_of_a_map_lie_apart_with_routes_from_one_to_the_other():
    at = spots(game_from(MARKET_TOWN))
    for a, b in itertools.combinations([s for s in at.values() if s["shape"] == "tile"], 2):
        assert abs(a["x"] - b["x"]) > a["w"] or abs(a["y"] - b["y"]) > a["h"]
    road, cove, dale = at["Road:spur"], at["Town:cove"], at["Town:dale"]
    assert [apart(road, cove), apart(road, dale)] == pytest.approx([road["w"] / 2] * 2, abs=0.01)


def test_a_growing_table_shows_its_tiles_and_the_cells_beside_them():
    scene = asked(bundled("brooks").new_state(1))
    names = "0_0", "1_0", "m1_0", "0_1", "0_m1"
    assert set(scene["shown"]["Plot"]) == {f"Plot:plot_{name}" for name in names}


def test_why_not_names_the_rule_that_refuses():
    game = game_from(MARKET_TOWN)
    state = next(s for s in map(game.new_state, range(20)) if "bale" in str(s.view(0)["players"]))
    painter, question = painter_of(game), question_of(state)
    cards = asked(state)["players"][0]["piles"][0]["cards"]
    bale = next(card["thing"] for card in cards if card["face"] == "Card:bale")
    (reason,) = painter.why(question, bale)
    assert "price" in reason
    assert "(9 against 3)" in reason
    for other in "Player.hand@2/0", "Town:dale", "", "<b>":
        assert painter.why(question, other) == []


@pytest.mark.parametrize("names", [[], ["fleece"], ["walk bay", "walk bay"], ["walk bay", "beg"]])
def test_only_an_answer_to_the_question_is_taken(names):
    game = game_from(MARKET_TOWN)
    question = question_of(game.new_state(1))
    assert painter_of(game).picked(question, ["beg"])[0].action.name == "beg"
    with pytest.raises(IllegalAction):
        painter_of(game).picked(question, names)


def test_a_secret_score_is_unknown_until_the_end():
    game = boardwright.load("kuhn_poker")
    assert asked(game.new_state(1))["scores"]["totals"] == ["?", "?"]
    end = played(game, "bet", "pass")
    sheet = painter_of(game).scene(end, PUBLIC)["scores"]
    assert (sheet["totals"], sheet["winners"]) == (["1", "-1"], [0])


def test_a_tie_break_is_told_only_if_it_counts():
    game = game_from(MARKET_TOWN)
    turns = ["walk bay"] * 2 + ["walk ash"] * 2
    tied = played(game, *turns, *turns, "beg", "1", "walk bay")
    sheet = painter_of(game).scene(tied, 1)["scores"]
    assert (sheet["tiebreaks"], sheet["winners"]) == ([{"label": "Coins", "points": [4, 3]}], [0])
    won = played(game, *turns, *turns, "walk bay")
    won.apply(next(a for a in won.legal_actions() if a.name.startswith("open_stall")))
    assert painter_of(game).scene(won, 1)["scores"]["tiebreaks"] == []


def test_a_scoring_rule_that_fails_for_some_hands_tells_nothing_of_them():
    fragile = "    risk: 6 // count(card in me.hand where card.price == 9)\n  tiebreaks:"
    game = game_from(MARKET_TOWN.replace("  tiebreaks:", fragile))
    painter, start = painter_of(game), game.new_state(1)
    twins = [start.sample(0, seed) for seed in range(12)]
    assert len({painter.scene(twin, None)["scores"] is None for twin in twins}) == 2
    assert len({str(painter.scene(twin, 0)["scores"]) for twin in twins}) == 1
    end = start.playout(1)
    assert painter.scene(end, 0)["status"]["over"]


def test_a_shape_shows_the_cells_that_each_way_of_laying_it_would_cover():
    game = game_from(QUILT)

    def covers(*actions):
        picks = asked(played(game, *actions))["question"]["picks"]
        return {p["name"]: {thing[-5:-2] for thing in p["covers"]} for p in picks}

    assert covers("hook", "0")["square_2_3"] == {"2_3", "2_2", "3_2"}
    # A quarter turn clockwise makes X./XX into XX/X., here at the first place where it fits.
    assert covers("hook")["1"] == {"1_2", "2_2", "1_1"}


def test_an_item_of_a_grid_that_is_no_cell_lies_below_it():
    state = "    state: {covered: false}\n"
    at = spots(game_from(QUILT.replace(state, state + "    items: {hem: {column: 1, row: 1}}\n")))
    hem = at.pop("Square:hem")
    assert {spot["shape"] for spot in at.values()} == {"square"}
    assert hem["y"] >= 1 + max(spot["y"] for spot in at.values())


def test_a_piece_with_one_move_says_where_it_would_go():
    """After e4 and a6, the king has e2, and the rook that the pawn has left has a7."""
    moves = ["move square_5_2", "square_5_4", "move square_1_7", "square_1_6"]
    for more, start, end in ([], "5_1", "5_2"), (["move square_5_1"], "1_8", "1_7"):
        picks = asked(played(bundled("chess"), *moves, *more))["question"]["picks"]
        lands = {pick["things"][0]: pick.get("lands") for pick in picks}
        assert lands[f"Square:square_{start}"] == f"Square:square_{end}"
        assert lands.get("Square:square_7_1") is lands.get("Square:square_7_8") is None


def test_a_number_in_the_log_is_told_with_what_it_counts():
    game = game_from("""
        players: 1
        player: {points: 0}
        phases:
          play:
            do: each do choose a in 1..2, crates in 1..2, level in 1..2 do me.points += crates
            next: end
    """)
    lines = LogFeed(painter_of(game), 0).update(played(game, "2", "1", "2"))["lines"]
    assert [line["words"] for line in lines if line.get("follows")] == [["1 crate"], ["level 2"]]
