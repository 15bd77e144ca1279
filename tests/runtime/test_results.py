"""Who wins: by score, by `scoring.wins`, and against neutrals."""

import pytest

from boardwright.api import compiled
from boardwright.runtime.batches import Batches
from boardwright.runtime.stakes import Stakes, stakes_of
from boardwright.session import scores
from sides import ALIKE, AUTOMA, PAIRS, TEMPTING, TRAITOR
from support import bundled, cli, cli_json, game_from, on_back_end


def after(game, *picks):
    state = game.new_state(0)
    for pick in picks:
        state.apply(pick)
    return state


@pytest.mark.parametrize(
    ("rules", "picks", "winners", "verdict"),
    [
        (TEMPTING, ["toil", "toil"], [0, 1], "p0 and p1 win."),
        (TEMPTING, ["toil", "loot"], [], "Nobody wins."),
        (ALIKE, ["much", "little"], [0, 1], "The table scores 54."),
        (AUTOMA, ["score 1", "score 1"], [], "neutral0 wins."),
        (AUTOMA, ["score 1", "score 2"], [1], "p1 and neutral0 share the win."),
        (AUTOMA, ["score 3", "score 2"], [0], "p0 wins."),
        (AUTOMA.replace("neutrals: true", ""), ["score 1"] * 2, [0, 1], "p0 and p1 share the win."),
        (AUTOMA + "  wins: me.points == 2", ["score 3", "score 2"], [1], "p1 and neutral0 win."),
    ],
    ids=range(8),
)
def test_the_result(rules, picks, winners, verdict):
    state = after(game_from(rules, 2), *picks)
    assert (state.winners, scores.verdict(state)) == (winners, verdict)
    assert len(state.scores) == 2
    assert state.game.load_state(state.save()).winners == winners


def test_wins_is_not_judged_before_the_end():
    game = game_from(TEMPTING.replace("work == count(players)", "6 // work == 3"), 2)
    assert (game.new_state(0).scores, game.new_state(0).winners) == ([0, 0], [])
    assert after(game, "toil", "toil").winners == [0, 1]


@pytest.mark.parametrize("backend", ["python", "native"])
def test_a_batch_gives_each_winner_a_whole_win_but_splits_a_tie(backend):
    def batch(rules):
        return Batches(compiled(on_back_end(game_from(rules, 2), backend))).random(range(60))

    coop, rival = batch(TEMPTING), batch(AUTOMA)
    assert {(row[0], *shares) for row, shares in zip(coop.scores, coop.shares, strict=True)} == {
        (0, 1, 1),
        (100, 0, 0),
        (200, 0, 0),
    }
    found = dict(zip(map(tuple, rival.scores.tolist()), rival.shares.tolist(), strict=True))
    assert [found[1, 1], found[2, 1], found[2, 2], found[3, 3]] == [
        [0, 0],
        [1 / 2, 0],
        [1 / 3, 1 / 3],
        [1 / 2, 1 / 2],
    ]


def test_neutrals_stand_on_the_score_sheet(tmp_path):
    (path := tmp_path / "automa.yaml").write_text(AUTOMA.replace("1..3", "1..1"))
    data = cli_json("run", path)
    neutral = {"name": "neutral0", "score": 2, "categories": {"points": 2}, "wins": True}
    assert (data["scores"], data["winners"], data["neutrals"]) == ([1], [], [neutral])
    assert ["total", "1", "2"] in [line.split() for line in cli("run", path).stdout.splitlines()]
    assert scores.known_points(after(game_from(AUTOMA), "score 3"), 0) == {"points": [3, 2]}


def test_a_rule_test_tells_a_loss_from_a_game_still_going(tmp_path):
    (tmp_path / "game.yaml").write_text(TEMPTING)
    test = "  {}: {{players: 2, choices: {}, expect: {{winners: []}}}}\n"
    tests = test.format("lost", "[p0: loot, p1: loot]") + test.format("going", "[p0: loot]")
    (tmp_path / "game.tests.yaml").write_text(f"game: game.yaml\ntests:\n{tests}")
    output = cli("test", tmp_path / "game.tests.yaml").output
    assert "1 passed, 1 failed" in output
    assert "not yet decided" in output


def test_tiebreaks_beside_wins_get_a_warning():
    (warning,) = game_from(TEMPTING + "  tiebreaks: {work: work}").warnings
    assert "the tie-breaks do nothing" in warning.message


def test_a_variant_builds_on_wins(tmp_path):
    (tmp_path / "base.yaml").write_text(TEMPTING)
    (path := tmp_path / "easy.yaml").write_text(
        "extends: base.yaml\nscoring: {wins: value or gold == 100}"
    )
    assert {tuple(cli_json("run", path, "--seed", seed)["winners"]) for seed in range(4)} == {(0,)}


@pytest.mark.parametrize(
    ("rules", "players", "expected"),
    [
        (PAIRS, 4, Stakes(True, False, False)),
        (TRAITOR, 3, Stakes(True, False, False)),
        (TEMPTING, 3, Stakes(True, False, True)),
        (ALIKE, 3, Stakes(False, False, True)),
        (ALIKE + "  tiebreaks: {seat: me.seat}", 3, Stakes(False, False, False)),
        (ALIKE.replace("each do me.points += ", "me.points += 0 * "), 2, Stakes(*[False] * 3)),
        (AUTOMA, 1, Stakes(False, True, True)),
        (AUTOMA, 2, Stakes(False, True, False)),
    ],
    ids=range(8),
)
def test_the_stakes(rules, players, expected):
    assert stakes_of(compiled(game_from(rules, players))) == expected


def test_beacons_is_known_to_be_common_though_random_players_lose_it():
    assert stakes_of(compiled(bundled("beacons", 3))) == Stakes(True, False, True)
