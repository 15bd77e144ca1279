"""Takes the action that leaves the seat furthest ahead when its turn ends."""

from boardwright.agents.kernel.cells import FINE, GAME, NO_SAMPLE, STOPPED, WIDEST, Agent, P, W
from boardwright.agents.kernel.machine import (
    M,
    T,
    game_relist,
    game_resume_with,
)
from boardwright.agents.kernel.mcts import play_out
from boardwright.agents.kernel.picks import (
    entry_of,
    list_actions,
    random_index,
    restrict,
)
from boardwright.agents.kernel.standing import judge, lead, mates_of, rivals_of, side_lead
from boardwright.agents.kernel.worlds import bring_root_back, draw_world, restore
from boardwright.compiler.kernel.machine import copy, mix
from boardwright.compiler.layout.cells import (
    DECIDER,
    ENTRIES,
    INTERRUPTED,
    STAGES,
    TOGETHER_SEAT,
    TOGETHERS,
    TURN,
    TURNS,
)

LONGEST_TURN = 50  # decisions
SCOUTS = 8  # random games from a sample, to see who wins with whom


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
        if T[P.HAS_CONDITION]:
            find_sides(seat, length, mix(seed, world) >> 1)
        for index in range(count):
            action = M[T[P.ROOT_IDS] + index]
            restore(T[P.SAMPLE], length)
            if finish_turn(action, T[agent + Agent.RESTRICTION], mix(seed, world)) and judge():
                ahead = FINE * worth_to(seat)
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


def find_sides(seat: int, length: int, seed: int) -> None:
    """The rules name no teams, and a turn seldom reaches the end, where they show. A rival is one
    who ever fares otherwise from this sample, and a mate one who never does, though some win."""
    mates, rivals = 1 << seat, (2 << T[P.SCORED]) - (2 << T[P.PLAYERS])
    if T[P.IS_COMMON]:
        mates = (2 << T[P.PLAYERS]) - 2
    elif T[P.CATEGORIES]:
        for scout in range(SCOUTS):
            restore(T[P.SAMPLE], length)
            if play_out(mix(seed, scout) >> 1) and judge():
                rivals |= rivals_of(seat)
                mates |= mates_of(seat)
    M[W.MATES] = mates - (mates & rivals)
    M[W.RIVALS] = rivals


def worth_to(seat: int) -> int:
    """After `judge`. Under `scoring.wins`, a win or a loss outweighs any lead."""
    if not T[P.HAS_CONDITION]:
        return max(-WIDEST, min(lead(seat), WIDEST))
    ahead = max(-WIDEST // 4, min(side_lead(M[W.MATES], M[W.RIVALS]), WIDEST // 4))
    if M[GAME + DECIDER]:
        return ahead
    return ahead + (WIDEST if M[W.SHARES + seat] else -WIDEST)


def finish_turn(action: int, restriction: int, seed: int) -> int:
    """Takes the action, and then random ones. Gives 0 if a rule fails.

    The others answer what they are asked in its turn, and make their picks of a `together`, which
    counts only once it ends. Their luck is the same after each action."""
    seat, turns, ended = M[GAME + DECIDER], M[GAME + TURNS], M[GAME + TOGETHERS]
    stages, is_own_turn = M[GAME + STAGES], M[GAME + TURN] == seat
    is_sealed, own_picks, other_picks = M[GAME + TOGETHER_SEAT], 0, 0
    game_relist()
    list_actions()
    restrict(restriction)
    index = entry_of(action)
    while own_picks <= LONGEST_TURN and other_picks <= LONGEST_TURN * T[P.PLAYERS]:
        entry = T[P.ENTRIES] + 2 * index
        if index < 0 or game_resume_with(M[entry], M[entry + 1]) < 0:
            return 0
        if M[GAME + TURNS] != turns or not M[GAME + ENTRIES]:
            break
        goes_on = M[GAME + TOGETHERS] == ended if is_sealed else M[GAME + DECIDER] == seat
        if not (goes_on or (is_own_turn and M[GAME + STAGES] == stages)):
            break
        if M[GAME + DECIDER] == seat:
            if restriction:
                list_actions()
            index = random_index(restriction, mix(seed, -1 - action) >> 1)
            own_picks += 1
        else:
            other_picks += 1
            index = mix(seed, SCOUTS + other_picks) % M[GAME + ENTRIES]
    return 1
