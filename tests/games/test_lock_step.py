"""The board classics beside OpenSpiel's, move for move: the same legal moves, ends and results.

`BOARDWRIGHT_LOCK_STEP=50` plays fifty times as many games."""

import os
import random

import pytest

import boardwright

pyspiel = pytest.importorskip("pyspiel")
TIMES = int(os.environ.get("BOARDWRIGHT_LOCK_STEP", "1"))
MEN = {"n": "knight", "b": "bishop", "r": "rook", "q": "queen"}


def place(text, letters="abcdefghijklmnopqrs"):
    return letters.index(text[0]) + 1, int(text[1:])


# Each gives our picks for one of OpenSpiel's moves.


def go(state, action):
    text = state.action_to_string(action).split()[1]
    if text == "PASS":
        return ("pass",)
    return ("place point_{}_{}".format(*place(text, "abcdefghjklmnopqrst")),)


def hex(state, action):
    return ("place cell_{}_{}".format(*place(state.action_to_string(action))),)


def quoridor(state, action):
    """OpenSpiel counts rows from the north."""
    text = state.action_to_string(action)
    column, row = place(text[:2])
    if len(text) == 2:
        return (f"walk cell_{column}_{10 - row}",)
    return (f"{'across' if text[2] == 'h' else 'along'} post_{column}_{9 - row}_ne",)


def chess(state, action):
    text = pyspiel.chess.action_to_move(action, state.board()).to_lan()
    start, target = ("square_{}_{}".format(*place(part)) for part in (text[:2], text[2:4]))
    return (f"move {start}", target, *(MEN[letter] for letter in text[4:]))


def following(moves, picks):
    return {move[len(picks)] for move in moves if move[: len(picks)] == picks and move != picks}


def follow(ours, moves, move):
    """A pick with no alternative is made without asking."""
    for index, pick in enumerate(move):
        if len(options := following(moves, move[:index])) > 1:
            assert {str(action) for action in ours.legal_actions()} == options
            ours.apply(pick)


def play_both(game, their_game, picks_of, seed, favoured):
    """Gives OpenSpiel's last state, and the names that it has for the moves played."""
    rng, ours, theirs = random.Random(seed), game.new_state(seed), their_game.new_initial_state()
    played = []
    while not theirs.is_terminal():
        moves = {picks_of(theirs, action): action for action in theirs.legal_actions()}
        assert len(moves) == len(theirs.legal_actions())
        if len(moves) > 1:
            assert ours.current_player == game.seats.index(seat_of(game, theirs))
            for move in {move[0]: move for move in moves if len(move) > 1}.values():
                follow(ours.clone(), moves, move)
        move = rng.choice(favoured(theirs, moves, rng) or list(moves))
        follow(ours, moves, move)
        played.append(theirs.action_to_string(moves[move]))
        theirs.apply_action(moves[move])
    assert ours.is_over and ours.turns == len(played)
    best = max(theirs.returns())
    winners = {
        seat_of(game, theirs, p) for p, value in enumerate(theirs.returns()) if value == best
    }
    assert {game.seats[seat] for seat in ours.winners} == winners
    return theirs, played


def seat_of(game, theirs, player=None):
    player = theirs.current_player() if player is None else player
    return game.seats[1 - player if game.name == "Chess" else player]


def games_of(name, their_name, picks_of, count, favoured=lambda *_: None, **options):
    game = boardwright.load(name, options=options, backend="native")
    theirs = pyspiel.load_game(their_name)
    return [play_both(game, theirs, picks_of, seed, favoured) for seed in range(count * TIMES)]


def results(games):
    return {state.returns()[0] for state, _ in games}


def no_early_pass(theirs, moves, rng):
    return [move for move in moves if move != ("pass",)] if rng.random() < 0.9 else None


def test_go():
    assert results(games_of("go", "go(board_size=9)", go, 12)) == {-1, 1}


def test_go_on_19_by_19():
    ((_, played), *_) = games_of("go", "go(board_size=19)", go, 1, size=19)
    assert len(played) > 361


def test_small_boards_of_go_meet_ko_and_repeated_positions():
    games = games_of("go", "go(board_size=3,komi=0.5)", go, 150, no_early_pass, size=3, komi=1)
    assert results(games) == {-1, 0, 1}


def test_hex():
    assert results(games_of("hex", "hex", hex, 12)) == {-1, 1}


def test_quoridor():
    def towards_each_other(theirs, moves, rng):
        """So that pawns meet and jump while there are walls to place."""
        walks = sorted((m for m in moves if m[0].startswith("walk")), key=lambda m: m[0][-1])
        if theirs.move_number() < 30 and rng.random() < 0.6:
            return walks[-2:] if theirs.current_player() == 0 else walks[:2]
        return None

    games = games_of("quoridor", "quoridor", quoridor, 15, towards_each_other)
    assert results(games) == {-1, 0, 1}


def test_chess():
    def rare_moves(theirs, moves, rng):
        """Castling, taking in passing, and now and then a mate."""
        passed = str(theirs).split()[3]
        names = {move: theirs.action_to_string(action) for move, action in moves.items()}
        rare = [m for m, name in names.items() if "O" in name or name[1:4] == f"x{passed}"]
        if rare or theirs.move_number() > 30:
            return rare or [m for m, n in names.items() if "#" in n and theirs.move_number() < 60]
        return [move for move, name in names.items() if name[0] not in "KR"]

    games = games_of("chess", "chess", chess, 8, rare_moves)
    played = {name for _, names in games for name in names}
    assert 0 in results(games) and len(results(games)) > 1
    assert "O-O" in played and any("=" in name for name in played)


def test_chess_repeats_positions():
    def to_and_fro(theirs, moves, rng):
        return list(moves)[:2] if theirs.move_number() % 40 > 5 else None

    games = games_of("chess", "chess", chess, 10, to_and_fro)
    assert any(state.is_repetition_draw() for state, _ in games)
