"""A game played through `session` alone, as a front end with no terminal would."""

import itertools

from boardwright.session.choices import named
from boardwright.session.match import Match
from boardwright.session.questions import question_of
from boardwright.session.saves import Saves, resumed
from boardwright.session.scores import known_points, totals
from boardwright.session.seats import seats
from session.kit import SUSHI
from support import bundled, game_from, random_states


def take(match, name):
    question = match.advance()
    match.answer(question, named(name, question.choices))


def test_a_match_is_played_taken_back_saved_and_resumed_in_silence(tmp_path, capsys):
    match = Match(bundled("tic_tac_toe").new_state(1), seats("human", 2))
    for cell in "1_1", "2_1", "1_2", "3_3":
        take(match, f"mark cell_{cell}")
    assert match.undo(1) and match.advance().seat == 1
    match = resumed(Saves(match).save(tmp_path / "game.json"), None, "python", None)
    assert "x: mark cell_1_2" in [
        line.read(0) for line in match.bookmarks.take_unread(match.state, 0)
    ]
    take(match, "mark cell_2_2")
    take(match, "mark cell_1_3")
    assert match.advance() is None and match.state.winners == [0]
    assert capsys.readouterr() == ("", "")


def test_every_set_can_be_picked_whatever_the_copies():
    rules = SUSHI.replace("points: 1}", "points: 1, copies: 2}").replace("choose 2", "choose 3")

    def hands(state, question):
        if state.current_player != 0:
            return {tuple(sorted(state.view(0)["players"][0]["hand"]))}
        return set().union(*(hands(after, question) for after in question(state)))

    def as_asked(state):
        question = question_of(state)
        return map(question.answered, itertools.combinations(question.choices, question.count))

    for text, size in (SUSHI, 2), (rules, 3):
        state = game_from(text).new_state(1)
        belt = sorted(state.view(0)["table"]["belt"])
        state.apply("pair")
        assert hands(state, as_asked) == set(itertools.combinations(belt, size))


def test_scores_leave_out_what_others_hide():
    state = game_from(SUSHI).new_state(1)
    state.apply("one tuna")
    assert totals(known_points(state, 0)) == ["5", "0+?"]
    assert totals(known_points(state, 1)) == ["0+?", "0"]
    assert totals(known_points(next(random_states(bundled("kuhn_poker"), 1)), 0)) == ["?", "?"]
