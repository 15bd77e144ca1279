"""Information-set search with a policy's priors and values (PUCT)."""

from boardwright.agents.kernel.cells import (
    DEEPEST,
    FINE,
    GAME,
    NO_SAMPLE,
    ONE,
    STOPPED,
    Agent,
    Node,
    P,
    W,
)
from boardwright.agents.kernel.machine import M, T
from boardwright.agents.kernel.network import (
    appraise,
    draw_entry,
    eye_of,
    rate_entries,
    softmax,
    think,
)
from boardwright.agents.kernel.picks import judge, list_actions, take, weigh
from boardwright.agents.kernel.tree import (
    back_up,
    follow,
    inverse_root,
    match_children,
    most_visited,
    plant,
)
from boardwright.agents.kernel.worlds import draw_world
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import DECIDER, ENTRIES, INTERRUPTED

SHARPNESS = ONE // 2  # of the priors: a policy is surer of itself than it should be


def expert_action(agent: int, seed: int) -> int:
    plant()
    for done in range(T[agent + Agent.MOST]):
        if M[GAME + INTERRUPTED]:
            return STOPPED
        noise = mix(seed, done) >> 1
        if not draw_world(noise):
            if not M[W.SAMPLED]:
                return NO_SAMPLE
            continue
        back_up(descend_guided(agent) != 0 and roll_out(agent, noise) != 0)
    return most_visited(seed)


def consult(agent: int) -> int:
    """Works out the hidden layer for whoever decides in the sample, and gives their eye."""
    eye = eye_of(T[P.PLAYERS] + M[GAME + DECIDER])
    think(eye, T[agent + Agent.WEIGHTS])
    return eye


def descend_guided(agent: int) -> int:
    """Plays as far as one new node. Gives 0 if a rule fails."""
    node = T[P.NODES]
    M[W.DEPTH] = 0
    while M[GAME + ENTRIES] and M[W.DEPTH] < DEEPEST:
        match_children(node)
        rate_entries(consult(agent), T[agent + Agent.WEIGHTS])
        softmax(T[P.LOGITS], SHARPNESS)
        index = most_promising(agent)
        is_new = not M[T[P.WORTH] + index]
        node = follow(node, index)
        if not take(index):
            return 0
        list_actions()
        if is_new:
            break
    return 1


def most_promising(agent: int) -> int:
    """An action not yet tried is taken to be as good as the others have been."""
    visits, total = 0, 0
    for index in range(M[GAME + ENTRIES]):
        child = M[T[P.WORTH] + index]
        if child:
            visits += M[child + Node.VISITS]
            total += M[child + Node.VISITS] * M[child + Node.MEAN]
    usual = total // max(1, visits)
    urge = T[agent + Agent.EXPLORING] * (visits + 1) * inverse_root(visits + 1) * FINE >> 28
    best, highest = 0, -(1 << 62)
    for index in range(M[GAME + ENTRIES]):
        child, pull = M[T[P.WORTH] + index], urge * (M[T[P.LOGITS] + index] + 8)
        if child:
            bound = M[child + Node.MEAN] + pull // (1 + M[child + Node.VISITS])
        else:
            bound = usual + pull
        rank = (bound << 20) + M[T[P.IDS] + index]
        if rank > highest:
            best, highest = index, rank
    return best


def roll_out(agent: int, seed: int) -> int:
    """Lets the policy play on a little, and fills `W.VALUES`. Gives 0 if a rule fails."""
    weights = T[agent + Agent.WEIGHTS]
    for step in range(T[agent + Agent.ROLLOUT]):
        if not M[GAME + ENTRIES]:
            break
        rate_entries(consult(agent), weights)
        if not take(draw_entry(T[agent + Agent.NOISE], mix(seed, -1 - step))):
            return 0
        list_actions()
    if not judge():
        return 0
    weigh(agent)
    if M[GAME + DECIDER]:
        consult(agent)
        appraise(weights)
    else:
        for seat in range(1, T[P.PLAYERS] + 1):
            M[W.VALUES + seat] = M[W.MERITS + seat]
    return 1
