"""Sets the true state aside, and puts samples in its place. All looking ahead starts from one."""

from boardwright.agents.kernel.cells import GAME, RECENT_PICKS, Agent, P, W
from boardwright.agents.kernel.machine import M, T, game_listed_pick, game_sample
from boardwright.agents.kernel.picks import entry_of, list_actions, take
from boardwright.agents.kernel.sight import hash_of_sight
from boardwright.compiler.kernel.machine import copy, mix
from boardwright.compiler.layout.cells import (
    BROKEN,
    CHECKING,
    COUNTING,
    DECIDER,
    ENTRIES,
    FORGETFUL,
    INTERRUPTED,
    TOGETHER_SEAT,
    TOGETHERS,
)
from boardwright.limits import DECISIONS, SAMPLE_TRIES

FIRST_TRIES = 25 * SAMPLE_TRIES  # a search cannot do without one sample


def restore(saved: int, length: int) -> None:
    world = T[P.WORLD] - GAME
    copy(GAME, saved, INTERRUPTED)
    copy(GAME + world, saved + world, length - world)
    M[W.LENGTH] = length


def hash_of_offer() -> int:
    total = 0
    for index in range(M[GAME + ENTRIES]):
        total += mix(1, M[T[P.IDS] + index]) >> 32
    return total & 0x7FFFFFFF


def set_root_aside() -> None:
    """After `list_actions`."""
    M[W.ROOT_LENGTH] = M[W.LENGTH]
    M[W.ROOT_COUNT] = M[GAME + ENTRIES]
    M[W.SAMPLED] = 0
    offer = hash_of_offer()
    M[W.ROOT_OFFER] = offer
    if M[GAME + TOGETHER_SEAT]:
        M[W.ROOT_SIGHT] = hash_of_sight(M[GAME + DECIDER])
    copy(T[P.ROOT], GAME, M[W.LENGTH])
    copy(T[P.ROOT_IDS], T[P.IDS], M[GAME + ENTRIES])
    copy(T[P.ROOT_ENTRIES], T[P.ENTRIES], 2 * M[GAME + ENTRIES])
    copy(W.ROOT_RECENT, W.RECENT, RECENT_PICKS)


def bring_root_back() -> None:
    restore(T[P.ROOT], M[W.ROOT_LENGTH])
    copy(T[P.ENTRIES], T[P.ROOT_ENTRIES], 2 * M[W.ROOT_COUNT])
    copy(W.RECENT, W.ROOT_RECENT, RECENT_PICKS)
    list_actions()


def own_restriction(agent: int) -> int:
    """In a sample: a searching agent keeps to its restriction, and expects none of the others."""
    is_own = M[GAME + DECIDER] == M[T[P.ROOT] + DECIDER]
    return T[agent + Agent.RESTRICTION] if is_own else 0


def draw_world(seed: int) -> int:
    """Puts a sample for the root's decider in the game's memory, and lists its actions. It must
    keep the invariants and the actions on offer. Gives 0 if none does."""
    return deal_world(seed, SAMPLE_TRIES if M[W.SAMPLED] else FIRST_TRIES)


def deal_world(seed: int, tries: int) -> int:
    root = T[P.ROOT]
    seat, is_sealed = M[root + DECIDER], M[root + TOGETHER_SEAT]
    for attempt in range(tries):
        restore(root, M[W.ROOT_LENGTH])
        M[GAME + CHECKING] = 0
        M[GAME + COUNTING] = 0
        noise = mix(seed, attempt) >> 1
        length = game_sample(seat, noise)
        if length < 0 or M[GAME + BROKEN]:
            continue
        M[W.LENGTH] = length
        if is_sealed and not (redo_sealed(noise) and hash_of_sight(seat) == M[W.ROOT_SIGHT]):
            continue
        if M[GAME + DECIDER] == seat and M[GAME + ENTRIES] == M[W.ROOT_COUNT]:
            list_actions()
            if hash_of_offer() == M[W.ROOT_OFFER]:
                copy(W.RECENT, W.ROOT_RECENT, RECENT_PICKS)
                M[W.SAMPLED] = 1
                M[GAME + FORGETFUL] = 1  # a sample is never sampled again
                return 1
    return 0


def redo_sealed(seed: int) -> int:
    """Plays a `together` again as far as the root, with the seat's own picks and random others."""
    root, own = T[P.ROOT], T[P.SEALED]
    seat, end = M[root + DECIDER], own + 2 * M[W.SEALED_COUNT]
    for step in range(DECISIONS):
        if not M[GAME + TOGETHER_SEAT] or M[GAME + TOGETHERS] != M[root + TOGETHERS]:
            return 0
        while own < end and M[own] != seat:
            own += 2
        list_actions()
        if M[GAME + DECIDER] == seat and own < end:
            index = entry_of(M[own + 1])
            own += 2
        elif M[GAME + TOGETHER_SEAT] == M[root + TOGETHER_SEAT]:
            return own == end
        else:
            index = game_listed_pick(mix(seed, -1 - step) >> 1) if M[GAME + ENTRIES] else -1
        if index < 0 or not take(index):
            return 0
    return 0
