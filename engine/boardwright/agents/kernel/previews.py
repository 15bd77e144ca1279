"""Tries each pick in a sample, to tell a policy what it does to the scores at once.

A network is slow to learn a sum that the rules can simply do, such as what five dice are worth."""

from boardwright.agents.kernel.cells import GAME, MOST_SEALED, Agent, P, W
from boardwright.agents.kernel.machine import M, T, game_resume_with
from boardwright.agents.kernel.standing import judge, merit_of
from boardwright.agents.kernel.worlds import bring_root_back, deal_world, restore, set_root_aside
from boardwright.compiler.kernel.machine import copy, mix
from boardwright.compiler.layout.cells import (
    DECIDER,
    ENTRIES,
    STAGES,
    TOGETHER_SEAT,
    TOGETHERS,
    TURNS,
)

FOLLOWERS = 12  # next picks that are tried after each first one
MOST_PREVIEWED = 96  # entries, and next picks in all; each try lists another decision's
TRIES = 4  # to find a sample
FAILED = -(1 << 29)  # the worth of a pick after which a rule fails


def preview(agent: int, seed: int) -> None:
    """After `list_actions`, in the true state: fills `P.PREVIEWS`, if the policy goes by them."""
    if not T[agent + Agent.PREVIEWS]:
        return
    set_root_aside()
    clear_previews()
    if deal_world(mix(seed, -1), TRIES):
        preview_in_sample(agent, seed)
    bring_root_back()


def preview_in_sample(agent: int, seed: int) -> None:
    """Leaves the sample as it was."""
    if not T[agent + Agent.PREVIEWS]:
        return
    if M[GAME + ENTRIES] > MOST_PREVIEWED:
        clear_previews()
        return
    length, count, saved = M[W.LENGTH], M[GAME + ENTRIES], T[P.BRANCHES]
    entries, followers = set_aside(saved, length), min(MOST_PREVIEWED // count, FOLLOWERS)
    for index in range(count):
        action = M[T[P.IDS] + index]
        worth = worth_of(agent, entries + 2 * index, followers, mix(seed, -2))
        M[T[P.PREVIEWS] + action] = worth
        restore(saved, length)
    copy(T[P.ENTRIES], entries, 2 * count)


def clear_previews() -> None:
    for index in range(M[GAME + ENTRIES]):
        M[T[P.PREVIEWS] + M[T[P.IDS] + index]] = 0


def set_aside(saved: int, length: int) -> int:
    """Copies the state, and after it the entries. Gives where those are."""
    copy(saved, GAME, length)
    copy(saved + length, T[P.ENTRIES], 2 * M[GAME + ENTRIES])
    return saved + length


def worth_of(agent: int, entry: int, followers: int, seed: int) -> int:
    """The decider's merit after an entry. A move often takes several picks, so if its turn goes
    on, it takes the best next pick, and after that a random one."""
    seat, turn = M[GAME + DECIDER], turn_number()
    length = step_by(entry, seed)
    if length < 0 or not goes_on(seat, turn):
        return merit_after(agent, seat, length)
    count, saved, best = M[GAME + ENTRIES], T[P.FOLLOWERS], FAILED
    entries, first = set_aside(saved, length), mix(seed, 0) % count
    for step in range(min(count, followers)):
        if step:
            restore(saved, length)
        entry = entries + 2 * ((first + step) % count)
        reached = step_by(entry, seed)
        if reached >= 0 and goes_on(seat, turn):
            entry = T[P.ENTRIES] + 2 * (mix(seed, 1) % M[GAME + ENTRIES])
            reached = step_by(entry, seed)
        best = max(best, merit_after(agent, seat, reached))
    return best


def step_by(entry: int, seed: int) -> int:
    """Gives the state's length, or less than 0 if a rule fails. Picks inside a `together` count
    only once it ends, so the later seats make theirs at random."""
    seat, ended, is_sealed = M[GAME + DECIDER], M[GAME + TOGETHERS], M[GAME + TOGETHER_SEAT]
    length = game_resume_with(M[entry], M[entry + 1])
    for step in range(MOST_SEALED if is_sealed else 0):
        if length < 0 or M[GAME + TOGETHERS] != ended or M[GAME + DECIDER] == seat:
            break
        if not M[GAME + ENTRIES]:
            break
        entry = T[P.ENTRIES] + 2 * (mix(seed, 2 + step) % M[GAME + ENTRIES])
        length = game_resume_with(M[entry], M[entry + 1])
    return length


def turn_number() -> int:
    """The first seat must not look into the next `together`, since no other could."""
    return M[GAME + TURNS] + M[GAME + STAGES] + M[GAME + TOGETHERS]


def goes_on(seat: int, turn: int) -> int:
    return M[GAME + DECIDER] == seat and turn_number() == turn and M[GAME + ENTRIES] > 0


def merit_after(agent: int, seat: int, length: int) -> int:
    if length < 0 or not judge():
        return FAILED
    return merit_of(agent, seat)
