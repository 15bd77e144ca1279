"""Agents play for their side's win, and for the common score where nobody can lose."""

import pytest

from boardwright.agents.match import Seated
from boardwright.agents.policies import prepare
from boardwright.agents.specs import agent_spec
from sides import ALIKE, AUTOMA, PAIRS, TEMPTING, TRAITOR
from support import cli, game_from

SEARCHING = ["mcts", "learned:games=4000", "expert:games=4000:iterations=300"]


@pytest.fixture(scope="module")
def play():
    games = {}

    def picks(rules, players, agent):
        """Each pick of some games, with the view that it was made from."""
        if (rules, players) not in games:
            games[rules, players] = game_from(rules, players, "native")
        game = games[rules, players]
        (spec,) = prepare([(agent_spec(agent), game)], jobs=1)
        for seed in range(4):
            state = game.new_state(seed)
            while (seat := state.current_player) is not None:
                pick = Seated(spec, seed, seat).choose(state)
                yield str(pick), state.view(seat)["players"][seat]
                state.apply(pick)

    return picks


@pytest.mark.parametrize("agent", ["greedy", *SEARCHING])
@pytest.mark.parametrize(
    ("rules", "players", "best"),
    [(PAIRS, 4, "give"), (TEMPTING, 1, "toil"), (ALIKE, 3, "much"), (AUTOMA, 1, "score 3")],
    ids=["team-mate", "solo", "alike", "automa"],
)
def test_the_best_pick(play, rules, players, best, agent):
    assert {pick for pick, _ in play(rules, players, agent)} == {best}


@pytest.mark.parametrize("agent", SEARCHING)
def test_points_do_not_tempt_a_table_from_its_win(play, agent):
    assert {pick for pick, _ in play(TEMPTING, 3, agent)} == {"toil"}


@pytest.mark.parametrize("agent", SEARCHING)
def test_each_plays_for_its_hidden_side(play, agent):
    found = {(pick, own["is_traitor"]) for pick, own in play(TRAITOR, 3, agent)}
    assert found == {("help", False), ("harm", True)}


def test_a_common_game_is_trained_against_nobody(tmp_path):
    (path := tmp_path / "game.yaml").write_text(TEMPTING)
    flags = "--players", 2, "--games", 32, "--backend", "python", "--out", tmp_path / "policy"
    assert ["Games", "Score", "Table", "wins"] in map(
        str.split, cli("train", path, *flags).stdout.splitlines()
    )
