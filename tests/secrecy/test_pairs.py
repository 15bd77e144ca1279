"""Two true games that a seat cannot tell apart must look the same to it, and sample the same.

`BOARDWRIGHT_SECRECY_MINUTES=10 pytest tests/secrecy -k long_run` searches for that much processor
time, from fresh seeds.
"""

import json
import os
import random
import time
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import Phase, assume, given, note, seed, settings
from hypothesis import strategies as st

import boardwright
from secrecy.fragments import DECKS, FRAGMENTS, MOST_PARTS, SEATS, Part, back_of, build
from secrecy.loading import game_from, names
from secrecy.twins import PRIVATE_ZONES, TESTED_APART, twins

MINUTES = float(os.environ.get("BOARDWRIGHT_SECRECY_MINUTES", "0"))
GAMES = Path(__file__).resolve().parents[2] / "games"
BUNDLED = sorted(path.stem for path in GAMES.rglob("*.yaml") if "." not in path.stem)
WEIGHED = set()
SEEDS = st.integers(0, 2**30)


def assert_same_to(seat, one, other):
    assert one.log(seat) == other.log(seat)
    assert_same_view(seat, one, other)


def assert_same_view(seat, one, other):
    assert one.view(seat) == other.view(seat)
    assert json.dumps(one.view(seat)) == json.dumps(other.view(seat)), "the keys' order differs"
    assert one.tensor(seat).tolist() == other.tensor(seat).tolist()
    if one.current_player == seat:
        assert [(a.id, a.name) for a in one.legal_actions()] == [
            (a.id, a.name) for a in other.legal_actions()
        ]


def assert_same_samples(seat, one, other, rng):
    """Equal seeds mostly give equal samples, which settles it at once. They need not where it is
    unknown which copy was drawn, or which place in a hand was picked."""
    sample_seed = rng.randrange(2**30)
    samples = [state.sample(seat, sample_seed) for state in (one, other)]
    assert_same_view(seat, one, samples[0])
    try:
        assert_equal_samples(samples, sample_seed, rng)
    except AssertionError:
        if MINUTES or one.game not in WEIGHED:  # it is slow
            WEIGHED.add(one.game)
            assert_same_odds(seat, one, other, rng)


def facts(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from facts(value, (*path, key))
            if isinstance(data, list) and isinstance(value, str):
                yield *path, value
    else:
        yield *path, data


def assert_same_odds(seat, one, other, rng, count=60):
    """No fact in any seat's view, now or a little later, is far likelier in one's samples."""

    def tally(state):
        found = Counter()
        for _ in range(count):
            sample = state.sample(seat, rng.randrange(2**30))
            later = sample.playout(rng.randrange(2**30), state.decisions + 6)
            seats = range(state.game.players)
            found.update({*facts([[s.view(each) for each in seats] for s in (sample, later)])})
        return found

    a, b = tally(one), tally(other)
    for fact in a | b:
        share = (a[fact] + b[fact]) / (2 * count)
        assert abs(a[fact] - b[fact]) <= 5.5 * (2 * count * share * (1 - share)) ** 0.5, fact


def assert_equal_samples(samples, sample_seed, rng):
    """To every seat, at once and as play goes on."""
    seats = range(samples[0].game.players)
    ends = [sample.playout(sample_seed, sample.decisions + 20) for sample in samples]
    for _ in range(3):
        for each in seats:
            assert_same_view(each, *samples)
        assert samples[0].scores == samples[1].scores
        assert names(samples[0]) == names(samples[1])
        if samples[0].is_over:
            break
        action = rng.choice(names(samples[0]))
        for sample in samples:
            sample.apply(action)
    for each in seats:
        assert_same_to(each, *ends)
    assert ends[0].scores == ends[1].scores


def outcomes(step, one, other, rng):
    """What happens in each game at a step, or None if nothing fits both."""
    pairs = [
        (a, b)
        for a in names(one)
        for b in names(other)
        if step.never not in (a, b) and (back_of(a) == back_of(b) if step.is_hidden else a == b)
    ]
    return rng.choice(pairs) if pairs else None


def check_generated(parts, deck, watcher, rng, say=print):
    """Plays the script twice over. Returns how many of its steps differed."""
    text, script = build(parts, deck, watcher)
    game, differing = game_from(text), 0
    say(text)
    one, other = (game.new_state(chance="manual") for _ in range(2))
    for step in script:
        for state in one, other:
            assert step.by == ("chance" if state.is_chance else SEATS[state.current_player])
        if not (pair := outcomes(step, one, other, rng)):
            break
        say(f"{step.by}: {pair[0]} | {pair[1]}")
        one.apply(pair[0])
        other.apply(pair[1])
        differing += pair[0] != pair[1]
        assert_same_to(watcher, one, other)
        if differing and not one.is_chance:
            assert_same_samples(watcher, one, other, rng)
    return differing


ALONE = [
    pytest.param(name, deck, id=f"{name}-{deck}".replace(" ", "_"))
    for name, fragment in FRAGMENTS.items()
    for deck in (DECKS if "deck" in fragment.code else ["plain"])
]


@pytest.mark.parametrize(("fragment", "deck"), ALONE)
def test_a_fragment_alone(fragment, deck):
    rng, differed = random.Random(1), 0
    for _ in range(20):
        differed += bool(check_generated([Part(fragment)], deck, 1, rng))
        if differed == 3:
            return
    pytest.fail("the two games hardly ever differ")


PARTS = st.builds(Part, st.sampled_from(list(FRAGMENTS)), st.integers(0, 1), st.booleans())
GENERATED = (
    st.lists(PARTS, min_size=2, max_size=MOST_PARTS),
    st.sampled_from(list(DECKS)),
    st.integers(0, len(SEATS) - 1),
    SEEDS,
)


def generated_pair(parts, deck, watcher, number):
    check_generated(parts, deck, watcher, random.Random(number), note)


def test_hidden_code_among_marked_cards():
    parts = [Part("state on a drawn card", 0, True), Part("a hidden card's paused code", 1)]
    assert check_generated(parts, "backs", 2, random.Random(86253914))


def test_generated_games():
    settings(max_examples=20, phases=[Phase.generate])(given(*GENERATED)(generated_pair))()


@cache
def bundled(name, players):
    """With that many players, or else with its fewest."""
    try:
        return boardwright.load(name, players, backend="python")
    except boardwright.RulesError:
        return boardwright.load(name, backend="python")


def check_bundled(name, players, start, number, length):
    """Returns how many positions were compared."""
    game, rng, compared = bundled(name, players), random.Random(number), 0
    seat = rng.randrange(game.players)
    for one, other in twins(name, game, seat, rng, start, start + length):
        assert_same_to(seat, one, other)
        if compared % 8 == 0:
            assert_same_samples(seat, one, other, rng)
        compared += 1
    return compared


@pytest.mark.parametrize("name", PRIVATE_ZONES)
@settings(max_examples=2, phases=[Phase.generate])
@given(number=SEEDS)
def test_a_bundled_game_with_other_cards_in_rivals_hands(name, number):
    assume(check_bundled(name, 3, 0, number, 20))


def test_every_bundled_game_with_private_cards_is_listed():
    for name in BUNDLED:
        state = bundled(name, 3).new_state(1)
        has_private_cards = state.view(0)["players"] != state.view(1)["players"]
        assert has_private_cards == (name in (*PRIVATE_ZONES, *TESTED_APART)), name


def check_reseeded(name, players, decisions, number):
    """The same steps under another seed: only the unseen order of piles, and rolls to come."""
    game, rng = bundled(name, players), random.Random(number)
    one = game.new_state(number)
    while not one.is_over and one.decisions < decisions:
        one.apply(rng.choice(one.legal_actions()))
    record = json.loads(one.save())
    assert record["seed"] == number
    other = game.load_state(json.dumps(record | {"seed": number + 1}))
    seat = rng.randrange(game.players)
    assert_same_to(seat, one, other)
    assert_same_samples(seat, one, other, rng)


@pytest.mark.parametrize("name", BUNDLED)
@settings(max_examples=2, phases=[Phase.generate])
@given(decisions=st.integers(0, 40), number=SEEDS)
def test_a_bundled_game_with_another_seed(name, decisions, number):
    check_reseeded(name, 3, decisions, number)


@pytest.mark.skipif(not MINUTES, reason="set BOARDWRIGHT_SECRECY_MINUTES")
def test_a_long_run():
    end, done = time.process_time() + 60 * MINUTES, Counter()
    players = st.integers(2, 4)

    def generated(parts, deck, watcher, number):
        generated_pair(parts, deck, watcher, number)
        done["generated games"] += 1

    def swapped(name, players, start, number):
        done["positions with swapped cards"] += check_bundled(name, players, start, number, 60)

    def reseeded(name, players, decisions, number):
        check_reseeded(name, players, decisions, number)
        done["reseeded games"] += 1

    starts = st.just(0) | st.integers(0, 250)
    searches = [
        (40, generated, GENERATED),
        (8, swapped, (st.sampled_from(list(PRIVATE_ZONES)), players, starts, SEEDS)),
        (8, reseeded, (st.sampled_from(BUNDLED), players, st.integers(0, 300), SEEDS)),
    ]
    while time.process_time() < end:
        for examples, check, strategies in searches:
            search = settings(max_examples=examples, derandomize=False, phases=[Phase.generate])
            seed(random.SystemRandom().randrange(2**30))(search(given(*strategies)(check)))()
        print(dict(done), flush=True)
