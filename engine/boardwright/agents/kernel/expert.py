"""Information-set search with a policy's priors and values (PUCT).

Without chance and secrets, a node is always the same position. It then keeps its priors, and wins
are proved. Such games turn on tactics that a small network misses, so it is trusted less there."""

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
from boardwright.agents.kernel.mcts import play_out
from boardwright.agents.kernel.network import (
    appraise,
    draw_entry,
    eye_of,
    rate_entries,
    softmax,
    think,
)
from boardwright.agents.kernel.picks import list_actions, restrict, take
from boardwright.agents.kernel.previews import preview_in_sample
from boardwright.agents.kernel.standing import judge, weigh
from boardwright.agents.kernel.tree import (
    back_up,
    child_of,
    follow,
    inverse_root,
    match_children,
    most_visited,
    plant,
    prove,
    standing,
)
from boardwright.agents.kernel.worlds import draw_world, own_restriction
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import DECIDER, ENTRIES, INTERRUPTED

SHARPNESS = ONE // 2  # of the priors: a policy is surer of itself than it should be


def expert_action(agent: int, seed: int) -> int:
    plant(agent)
    for done in range(T[agent + Agent.MOST]):
        if M[GAME + INTERRUPTED]:
            return STOPPED
        if M[T[P.NODES] + Node.PROOF] >> M[T[P.ROOT] + DECIDER] & 1:
            break
        noise = mix(seed, done) >> 1
        if not draw_world(noise):
            if not M[W.SAMPLED]:
                return NO_SAMPLE
            continue
        back_up(descend_guided(agent, noise) != 0 and judge_leaf(agent, noise) != 0)
    return most_visited(seed)


def consult(agent: int) -> int:
    """Works out the hidden layer for whoever decides in the sample, and gives their eye."""
    eye = eye_of(T[P.PLAYERS] + M[GAME + DECIDER])
    think(eye, T[agent + Agent.WEIGHTS], own_restriction(agent))
    return eye


def descend_guided(agent: int, seed: int) -> int:
    """Plays as far as one new node. Gives 0 if a rule fails."""
    node = T[P.NODES]
    M[W.DEPTH] = 0
    while M[GAME + ENTRIES] and M[W.DEPTH] < DEEPEST:
        restrict(own_restriction(agent))
        find_priors(agent, node, seed)
        index = most_promising(agent)
        node = follow(node, index)
        if not take(index):
            return 0
        list_actions()
        if not (node and M[node + Node.VISITS]):
            break
    return 1


def find_priors(agent: int, node: int, seed: int) -> None:
    """Leaves them in `P.LOGITS`, and the entries' children in `P.WORTH`."""
    count, doubt = M[GAME + ENTRIES], T[agent + Agent.DOUBT]
    if match_children(node) == count and T[P.IS_PERFECT]:
        for index in range(count):
            M[T[P.LOGITS] + index] = M[M[T[P.WORTH] + index] + Node.PRIOR]
        return
    preview_in_sample(agent, seed)
    rate_entries(consult(agent), agent)
    softmax(T[P.LOGITS], SHARPNESS)
    for index in range(count):
        prior = (M[T[P.LOGITS] + index] * (ONE - doubt) >> 12) + 1 + doubt // count
        M[T[P.LOGITS] + index] = prior
        child = child_of(node, index) if T[P.IS_PERFECT] else 0
        if child:
            M[child + Node.PRIOR] = prior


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
        child, pull = M[T[P.WORTH] + index], urge * M[T[P.LOGITS] + index]
        if child and M[child + Node.VISITS]:
            bound = M[child + Node.MEAN] + pull // (1 + M[child + Node.VISITS])
            bound += standing(child) << 40
        else:
            bound = usual + pull
        rank = (bound << 20) + M[T[P.IDS] + index]
        if rank > highest:
            best, highest = index, rank
    return best


def judge_leaf(agent: int, seed: int) -> int:
    """Lets the policy play on a little, and fills `W.VALUES`. Gives 0 if a rule fails."""
    weights, is_end = T[agent + Agent.WEIGHTS], not M[GAME + DECIDER]
    for step in range(T[agent + Agent.ROLLOUT]):
        if not M[GAME + ENTRIES]:
            break
        restrict(own_restriction(agent))
        preview_in_sample(agent, seed)
        rate_entries(consult(agent), agent)
        if not take(draw_entry(T[agent + Agent.NOISE], mix(seed, -1 - step))):
            return 0
        list_actions()
    if not judge():
        return 0
    weigh(agent)
    if is_end and T[P.IS_PERFECT]:
        prove()
    if not M[GAME + DECIDER]:
        for seat in range(1, T[P.PLAYERS] + 1):
            M[W.VALUES + seat] = M[W.MERITS + seat]
        return 1
    consult(agent)
    appraise(weights)
    part = T[agent + Agent.PLAYOUT]
    if part and play_out(seed) and judge():
        weigh(agent)
        for seat in range(1, T[P.PLAYERS] + 1):
            M[W.VALUES + seat] += (M[W.MERITS + seat] - M[W.VALUES + seat]) * part >> 12
    return 1
