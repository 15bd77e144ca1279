"""Plays a bundled game twice over, with other cards in the hands of one seat's rivals.

What the seat cannot see is listed here from each game's rules. Where a card lies is read from its
holder's view, so nothing rests on what the engine tells the seat itself.
"""

from collections import Counter

from secrecy.loading import names

LOUIS = ("hand", "intrigues", "coats", "missions")
OPEN_PILES = ("display", "discards", "old_plots")
PRIVATE_ZONES = {
    "kuhn_poker": ("hand",),
    "harbour": ("offered", "goals"),
    "harbour-fair": ("offered", "goals"),
    "lanterns": ("pack",),
    "finspan-draft": ("pack",),
    "louis14": LOUIS,
    "louis14-auction": LOUIS,
    "louis14-four-cards": LOUIS,
}
# Here a seat sees all hands but its own. `tests/games` has its pairs.
TESTED_APART = ("hanabi",)
# The phase whose picks stay hidden, and the phases in which private cards are shown.
HIDDEN_PICKS = {"harbour": "setup", "harbour-fair": "setup", "louis14-auction": "auction"}
SHOWDOWNS = {"showdown", "reckoning", "end"}


def twins(name, game, seat, rng, start, stop):
    """Pairs of states that the seat cannot tell apart. They part after `start` decisions."""
    one = game.new_state(chance="manual")
    while one.decisions < start and not one.is_over:
        one.apply(rng.choice(names(one)))
    other, swapped, have_parted = one.clone(), Counter(), False

    def difference(one, other):
        held = _held_by_rivals(name, one, seat)
        held.subtract(_held_by_rivals(name, other, seat))
        return held

    while not one.is_over and one.decisions < stop:
        if one.is_chance:
            # A swap stands only if both cards went straight to a rival.
            for rate in 0.5, 0.3, 0.2, 0.1, 0.1, 0.05, 0.05, 0:
                dealt = _deal(one.clone(), other.clone(), swapped.copy(), rng, rate)
                if dealt and difference(*dealt[:2]) == dealt[2]:
                    break
            else:
                return
            one, other, swapped = dealt
        else:
            is_hidden = one.view(seat)["phase"] == HIDDEN_PICKS.get(name)
            if is_hidden and one.current_player != seat:
                picks = [rng.choice(names(state)[:3]) for state in (one, other)]
            elif common := [pick for pick in names(one) if pick in names(other)]:
                picks = [common[-1] if is_hidden else rng.choice(common)] * 2
            else:
                return
            one.apply(picks[0])
            other.apply(picks[1])
            have_parted |= picks[0] != picks[1]
            if is_hidden:
                swapped = difference(one, other)
                if _auction_result(one) != _auction_result(other):
                    return
        if one.is_chance and other.is_chance:
            continue
        if one.is_chance or other.is_chance:
            return  # one pile is down to copies of one card, which is no chance step
        if one.view(seat)["phase"] in SHOWDOWNS or difference(one, other) != swapped:
            return
        own = [state.view(seat)["players"][seat] for state in (one, other)]
        if any(own[0][zone] != own[1][zone] for zone in PRIVATE_ZONES[name]):
            return  # the seat drew a pile's last card, which is no chance step, and was swapped
        if _laid_open(name, one) != _laid_open(name, other):
            return  # likewise if such a card is turned up
        have_parted |= any(swapped.values())
        if have_parted:
            yield one.clone(), other.clone()


def _laid_open(name, state):
    table = state.view(0)["table"]
    return [table[zone] for zone in OPEN_PILES] if name.startswith("louis14") else []


def _held_by_rivals(name, state, seat):
    return Counter(
        card
        for rival in range(state.game.players)
        if rival != seat
        for holdings in [state.view(rival)["players"][rival]]
        for zone in PRIVATE_ZONES[name]
        for card in holdings[zone]
    )


def _deal(one, other, swapped, rng, rate):
    """Plays the chance steps up to the next decision, and lets one of them differ at most."""
    while one.is_chance and other.is_chance:
        if not (common := [outcome for outcome in names(one) if outcome in names(other)]):
            return None
        first = second = rng.choice(common)
        if rng.random() < rate:
            second = rng.choice(common)
            swapped.update([first])
            swapped.subtract([second])
            rate = 0
        one.apply(first)
        other.apply(second)
    return None if one.is_chance or other.is_chance else (one, other, swapped)


def _auction_result(state):
    view = state.view(0)
    return view["start_player"], [player.get("money") for player in view["players"]]
