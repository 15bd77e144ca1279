"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012)."""

from boardwright.agents.kernel.cells import (
    CURVE_POINTS,
    DEEPEST,
    FINE,
    GAME,
    NO_SAMPLE,
    ONE,
    STOPPED,
    TANH_STEP,
    WIDEST,
    Agent,
    Node,
    P,
    W,
)
from boardwright.agents.kernel.machine import M, T, game_play_on
from boardwright.agents.kernel.picks import list_actions, restrict, take
from boardwright.agents.kernel.standing import judge, lead
from boardwright.agents.kernel.tree import (
    back_up,
    follow,
    inverse_root,
    match_children,
    most_visited,
    plant,
)
from boardwright.agents.kernel.worlds import draw_world, own_restriction
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import DECIDER, DECISIONS, ENTRIES, INTERRUPTED, SEGMENT

LONGEST_PLAYOUT = 2_000  # decisions; a game still going is judged by its scores
LOOK_AHEAD = 15_000  # decisions, after which the fewest iterations are enough


def mcts_action(agent: int, seed: int) -> int:
    """Each iteration deals a fresh world, follows the tree with every seat playing to win, and
    ends in a random playout. It makes more where playouts are short, as those are decisive."""
    plant(agent)
    played, playouts, leads = 0, 0, 0
    for done in range(T[agent + Agent.MOST]):
        if done >= T[agent + Agent.FEWEST] and played >= LOOK_AHEAD:
            break
        if M[GAME + INTERRUPTED]:
            return STOPPED
        noise = mix(seed, done) >> 1
        if not draw_world(noise):
            if not M[W.SAMPLED]:
                return NO_SAMPLE
            continue
        start = M[GAME + DECISIONS]
        if descend(agent, noise) and play_out(noise) and judge():
            played += M[GAME + DECISIONS] - start
            playouts += 1
            follow_leads(playouts)
            leads += widest_lead()
            reward(playouts, leads)
            back_up(1)
        else:
            back_up(0)
    return most_visited(seed)


def play_out(seed: int) -> int:
    """Plays on at random. Gives 0 if a rule fails."""
    if not M[GAME + DECIDER]:
        return 1
    last = min(M[GAME + DECISIONS] + LONGEST_PLAYOUT, 0x7FFFFFFF)
    return game_play_on(mix(seed, -1) >> 1, last, M[GAME + SEGMENT]) >= 0


def descend(agent: int, seed: int) -> int:
    """Plays as far as one new node. Gives 0 if a rule fails."""
    node = T[P.NODES]
    M[W.DEPTH] = 0
    while M[GAME + ENTRIES]:
        restrict(own_restriction(agent))
        is_new = match_children(node) < M[GAME + ENTRIES]
        index = untried_entry(mix(seed, -2)) if is_new else highest_bound(agent)
        node = follow(node, index)
        if not take(index):
            return 0
        if is_new or M[W.DEPTH] == DEEPEST:
            break
        list_actions()
    return 1


def untried_entry(seed: int) -> int:
    best, highest = 0, -1
    for index in range(M[GAME + ENTRIES]):
        rank = mix(seed, M[T[P.IDS] + index])
        if not M[T[P.WORTH] + index] and rank > highest:
            best, highest = index, rank
    return best


def highest_bound(agent: int) -> int:
    """UCB1, with the times that an action was on offer in place of its parent's visits."""
    best, highest = 0, -1
    for index in range(M[GAME + ENTRIES]):
        child = M[T[P.WORTH] + index]
        offers = M[child + Node.OFFERS]
        if offers >= CURVE_POINTS:
            offers = CURVE_POINTS + min(offers // CURVE_POINTS, CURVE_POINTS - 1)
        doubt = T[T[P.ROOT_OF_LOG] + offers] * inverse_root(M[child + Node.VISITS])
        bound = M[child + Node.MEAN] + (T[agent + Agent.EXPLORING] * doubt >> 20)
        rank = (bound << 20) + M[T[P.IDS] + index]
        if rank > highest:
            best, highest = index, rank
    return best


def follow_leads(playouts: int) -> None:
    """A side with no rival is always ahead, so its lead is taken from its mean in this search."""
    for seat in range(1, T[P.PLAYERS] + 1):
        M[W.USUAL + seat] *= playouts > 1
        if T[P.IS_COMMON] or T[P.HAS_CONDITION]:
            ahead = surplus(seat)
            M[W.USUAL + seat] += (ahead + (playouts >> 1)) // playouts


def surplus(seat: int) -> int:
    if not (T[P.IS_COMMON] or T[P.HAS_CONDITION]):
        return lead(seat)
    return FINE * max(-WIDEST, min(lead(seat), WIDEST)) - M[W.USUAL + seat]


def widest_lead() -> int:
    widest = 0
    for seat in range(1, T[P.PLAYERS] + 1):
        ahead = surplus(seat)
        widest = max(widest, max(ahead, -ahead))
    return widest


def reward(playouts: int, leads: int) -> None:
    """From 0 to 1: half the win, and half the lead, which still tells actions apart when one side
    wins every playout. A lead is judged against the usual one in this search. It counts for a
    quarter under `scoring.wins`, and for all where nobody can lose."""
    usual, quarters = (leads << 8) // playouts, 2
    if T[P.HAS_CONDITION]:
        quarters = 1
    elif T[P.IS_COMMON] and T[P.SCORED] == T[P.PLAYERS]:
        quarters = 4
    for seat in range(1, T[P.PLAYERS] + 1):
        ahead = surplus(seat)
        steps = (max(ahead, -ahead) * TANH_STEP << 8) // max(1, usual)
        tanh = T[T[P.TANH] + min(steps, CURVE_POINTS - 1)]
        points = quarters * (ONE + (tanh if ahead > 0 else -tanh))
        M[W.VALUES + seat] = 2 * (4 - quarters) * M[W.SHARES + seat] + points >> 3
