"""Takes the action that leaves the seat furthest ahead when its turn ends."""

from boardwright.agents.kernel.cells import GAME, NO_SAMPLE, STOPPED, Agent, P, W
from boardwright.agents.kernel.machine import (
    M,
    T,
    game_relist,
    game_resume_with,
)
from boardwright.agents.kernel.picks import (
    entry_of,
    judge,
    lead,
    list_actions,
    random_index,
    restrict,
)
from boardwright.agents.kernel.worlds import bring_root_back, draw_world, restore
from boardwright.compiler.kernel.machine import copy, mix
from boardwright.compiler.layout.cells import DECIDER, ENTRIES, INTERRUPTED, TURNS

LONGEST_TURN = 50  # decisions
FINE = 256  # parts of a point, in a mean
WIDEST = 1 << 22


def greedy_action(agent: int, seed: int) -> int:
    """Tries each action in the same few samples. `P.WORTH` has its mean lead, and `P.LOGITS` the
    number of samples in which no rule failed: a sample may be one that play could never reach."""
    seat, count = M[GAME + DECIDER], M[W.ROOT_COUNT]
    for index in range(count):
        M[T[P.WORTH] + index] = 0
        M[T[P.LOGITS] + index] = 0
    for world in range(T[agent + Agent.MOST]):
        if M[GAME + INTERRUPTED]:
            return STOPPED
        if not draw_world(mix(seed, world)):
            if not M[W.SAMPLED]:
                return NO_SAMPLE
            continue
        length = M[W.LENGTH]
        copy(T[P.SAMPLE], GAME, length)
        for index in range(count):
            action = M[T[P.ROOT_IDS] + index]
            restore(T[P.SAMPLE], length)
            noise = mix(mix(seed, world), -1 - action) >> 1
            if finish_turn(action, T[agent + Agent.RESTRICTION], noise) and judge():
                ahead = FINE * max(-WIDEST, min(lead(seat), WIDEST))
                M[T[P.LOGITS] + index] += 1
                mean = T[P.WORTH] + index
                M[mean] += (ahead - M[mean]) // M[T[P.LOGITS] + index]
    bring_root_back()
    restrict(T[agent + Agent.RESTRICTION])
    best, highest = 0, -(1 << 62)
    for index in range(count):
        action = M[T[P.ROOT_IDS] + index]
        worth = M[T[P.WORTH] + index] + 8 >> 4 if M[T[P.LOGITS] + index] else -(1 << 30)
        rank = (worth << 30) + (mix(seed, -1 - action) >> 33)
        if rank > highest and entry_of(action) >= 0:
            best, highest = action, rank
    return best


def finish_turn(action: int, restriction: int, seed: int) -> int:
    """Takes the action, and then random ones. Gives 0 if a rule fails."""
    seat, turns = M[GAME + DECIDER], M[GAME + TURNS]
    game_relist()
    list_actions()
    restrict(restriction)
    index = entry_of(action)
    for _ in range(1 + LONGEST_TURN):
        entry = T[P.ENTRIES] + 2 * index
        if index < 0 or game_resume_with(M[entry], M[entry + 1]) < 0:
            return 0
        if M[GAME + DECIDER] != seat or M[GAME + TURNS] != turns or not M[GAME + ENTRIES]:
            break
        if restriction:
            list_actions()
        index = random_index(restriction, seed)
    return 1
