"""Hanabi beside OpenSpiel's, card for card, and its samples against the hints given."""

import os
import random
import re
from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

import boardwright

TIMES = int(os.environ.get("BOARDWRIGHT_LOCK_STEP", "1"))
COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}


def card(text):
    return f"{COLOURS[text[0]]}_{text[1]}"


def picks_of(theirs, action):
    words = theirs.action_to_string(action).strip("()").split()
    if words[0] != "Reveal":
        return (f"{words[0].lower()} hidden" + f"#{int(words[1]) + 1}" * (words[1] != "0"),)
    seat = (theirs.current_player() + int(words[2])) % theirs.num_players()
    if words[3] == "color":
        return f"tell_colour p{seat}", COLOURS[words[4]]
    return f"tell_rank p{seat}", words[4]


def hands_of(theirs):
    """For each seat and card: what it is, and the colours and ranks that its owner may guess."""
    hands = str(theirs).split("Hands:\n")[1].split("Deck size")[0].split("-----\n")
    lines = [re.findall(r"(\w\d) \|\| \w\w\|([A-Z]+)(\d+)", hand) for hand in hands]
    return [
        [(card(name), [*map(COLOURS.get, c)], [*map(int, r)]) for name, c, r in hand]
        for hand in lines
    ]


def careful(theirs, moves, rng):
    """Looks at its own cards, so that games reach the end of the deck, and now and then 25."""
    heights = dict(re.findall(r"([A-Z])(\d) ", str(theirs).split("Fireworks:")[1].split("\n")[0]))
    heights = {COLOURS[letter]: int(height) for letter, height in heights.items()}
    gaps = [
        int(name[-1]) - heights[name[:-2]] for name, *_ in hands_of(theirs)[theirs.current_player()]
    ]
    for verb, wanted in ("play", lambda gap: gap == 1), ("discard", lambda gap: gap < 1):
        names = [f"{verb} hidden" + f"#{i + 1}" * (i > 0) for i, g in enumerate(gaps) if wanted(g)]
        if found := [(name,) for name in names if (name,) in moves]:
            return rng.choice(found)
    return rng.choice([m for m in moves if len(m) > 1] or [m for m in moves if m[0][0] == "d"])


def deal(ours, theirs, rng):
    chances = {card(theirs.action_to_string(a)[-3:-1]): (a, p) for a, p in theirs.chance_outcomes()}
    (name,) = rng.choices(list(chances), [p for _, p in chances.values()])
    if len(chances) > 1:
        outcomes = {str(action): p for action, p in ours.chance_outcomes()}
        assert outcomes == pytest.approx({name: p for name, (_, p) in chances.items()})
        ours.apply(name)
    theirs.apply_action(chances[name][0])


def check_knowledge(ours, theirs):
    for owner, hand in enumerate(hands_of(theirs)):
        for seat in range(ours.game.players):
            view = ours.view(seat)
            faces = [{"hidden": {}} if seat == owner else name for name, *_ in hand]
            assert view["players"][owner]["hand"] == faces
            told = view["clues"].get(f"p{owner}.hand", [{}] * len(hand))
            assert [
                (each.get("colour", [*COLOURS.values()]), each.get("rank", [1, 2, 3, 4, 5]))
                for each in told
            ] == [(colours, ranks) for _, colours, ranks in hand]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_lock_step(players):
    pyspiel = pytest.importorskip("pyspiel")
    game, scores = boardwright.load("hanabi", players), set()
    their_game = pyspiel.load_game("hanabi", {"players": players})
    for seed in range(4 * TIMES):
        rng = random.Random(seed)
        ours, theirs = game.new_state(chance="manual"), their_game.new_initial_state()
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                deal(ours, theirs, rng)
                continue
            moves = {picks_of(theirs, action): action for action in theirs.legal_actions()}
            assert ours.current_player == theirs.current_player()
            assert {*map(str, ours.legal_actions())} == {move[0] for move in moves}
            check_knowledge(ours, theirs)
            move = careful(theirs, moves, rng) if seed % 2 else rng.choice(list(moves))
            ours.apply(move[0])
            if move[1:]:
                following = {other[1] for other in moves if other[0] == move[0]}
                assert {*map(str, ours.legal_actions())} == following
                ours.apply(move[1])
            theirs.apply_action(moves[move])
        assert ours.is_over and list(ours.scores) == theirs.returns()
        scores.add(ours.scores[0])
    assert 0 in scores and max(scores) >= 20


def hand_of(state, seat):
    return state.view((seat + 1) % state.game.players)["players"][seat]["hand"]


def positions(game, seed):
    """Each with the hints that stand for every card, which are kept here and not by the engine."""
    rng, state = random.Random(seed), game.new_state(seed)
    hints = [[[] for _ in hand_of(state, seat)] for seat in range(game.players)]
    while not state.is_over:
        yield state, hints
        seat, names = state.current_player, [*map(str, state.legal_actions())]
        state.apply(name := rng.choice([each for each in names if not each.startswith("play")]))
        if name.startswith("discard"):
            del hints[seat][int(name.partition("#")[2] or 1) - 1]
            hints[seat] += [[]] * (len(hand_of(state, seat)) - len(hints[seat]))
        else:
            yield state, hints
            state.apply(word := str(rng.choice(state.legal_actions())))
            for told, held in zip(hints[int(name[-1])], hand_of(state, int(name[-1])), strict=True):
                told.append((word, word in held.split("_")))


def fits(name, told):
    return all((word in name.split("_")) == is_so for word, is_so in told)


@pytest.mark.parametrize("players", [2, 4])
def test_every_sample_fits_every_hint(players):
    game, changed = boardwright.load("hanabi", players, backend="native"), 0
    for seed in range(TIMES):
        for number, (state, hints) in enumerate(positions(game, seed)):
            for seat in range(players):
                sample = state.sample(seat, number)
                assert sample.view(seat) == state.view(seat)
                assert all(map(fits, hand_of(sample, seat), hints[seat]))
                changed += hand_of(sample, seat) != hand_of(state, seat)
                assert (sample.tensor(seat) == state.tensor(seat)).all()
                again = (hand_of(each.sample(seat, 1), seat) for each in (state, sample))
                assert next(again) == next(again), "the true hand leaves no trace"
    assert changed > 100


def test_samples_are_as_likely_as_the_deals_that_fit():
    """Late in a game, where cards with hints compete for the few copies that are left."""
    game = boardwright.load("hanabi", 2, backend="native")
    state, hints = next(
        (state, hints)
        for state, hints in positions(game, 1)
        if len(state.view(0)["table"]["deck"]) == 4
    )
    view = state.view(0)
    box = Counter(
        {f"{c}_{r}": [3, 2, 2, 2, 1][r - 1] for c in COLOURS.values() for r in range(1, 6)}
    )
    box.subtract([*view["table"]["discards"], *view["players"][1]["hand"]])
    deals = Counter(
        hand for hand in permutations(box.elements(), 5) if all(map(fits, hand, hints[0]))
    )
    count = 4000
    drawn = Counter(tuple(hand_of(state.sample(0, seed), 0)) for seed in range(count))
    assert len(deals) > 5 and set(drawn) <= set(deals)
    for place in range(5):
        exact, found = Counter(), Counter()
        for hand, ways in deals.items():
            exact[hand[place]] += count * ways / deals.total()
            found[hand[place]] += drawn[hand]
        if len(exact) > 1:
            assert chisquare([found[name] for name in exact], [*exact.values()]).pvalue > 0.001
