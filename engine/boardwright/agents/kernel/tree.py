"""A search tree over actions, for every seat, in which an action need not always be legal."""

from boardwright.agents.kernel.cells import CURVE_POINTS, FINE, GAME, Agent, Node, P, W
from boardwright.agents.kernel.machine import M, T
from boardwright.agents.kernel.picks import entry_of
from boardwright.agents.kernel.standing import winners
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import DECIDER, ENTRIES

SEAT_BITS = 5
SEAT_MASK = 31


def plant(agent: int) -> None:
    root = T[P.NODES]
    for field in range(Node.SIZE):
        M[root + field] = 0
    M[W.NEXT_NODE] = root + Node.SIZE
    M[W.NODES_END] = root + T[agent + Agent.NODES] * Node.SIZE


def match_children(node: int) -> int:
    """After `list_actions`: gives each entry its child in `P.WORTH`, or 0, and counts the offer.
    Gives how many have one."""
    for index in range(M[GAME + ENTRIES]):
        M[T[P.WORTH] + index] = 0
    child, found = M[node + Node.CHILD], 0
    while child:
        if M[child + Node.KEY] & SEAT_MASK == M[GAME + DECIDER]:
            index = entry_of(M[child + Node.KEY] >> SEAT_BITS)
            if index >= 0:
                M[T[P.WORTH] + index] = child
                M[child + Node.OFFERS] += 1
                found += 1
        child = M[child + Node.SIBLING]
    return found


def child_of(node: int, index: int) -> int:
    """After `match_children`: an entry's child. A new one is made while there is room."""
    child = M[T[P.WORTH] + index]
    if child or M[W.NEXT_NODE] >= M[W.NODES_END]:
        return child
    child = M[W.NEXT_NODE]
    M[W.NEXT_NODE] += Node.SIZE
    for field in range(Node.SIZE):
        M[child + field] = 0
    M[child + Node.KEY] = M[T[P.IDS] + index] << SEAT_BITS | M[GAME + DECIDER]
    M[child + Node.SIBLING] = M[node + Node.CHILD]
    M[child + Node.OFFERS] = 1
    M[node + Node.CHILD] = child
    M[T[P.WORTH] + index] = child
    return child


def follow(node: int, index: int) -> int:
    """Adds an entry's child to the path, and gives it, or 0 if the tree is full."""
    child = child_of(node, index)
    if child:
        M[T[P.PATH] + M[W.DEPTH]] = child
        M[W.DEPTH] += 1
    return child


def prove() -> None:
    """After `judge`, where the path has ended the game: marks the nodes from which its winners are
    now sure to win. A shared win proves nothing, nor does one that cannot be missed."""
    won = winners()
    is_clear = won & (won - 1) == 0 and T[P.SCORED] > 1
    if not (is_clear or T[P.HAS_CONDITION]) or M[W.NEXT_NODE] >= M[W.NODES_END]:
        return
    proof = won | 1
    for back in range(M[W.DEPTH]):
        depth = M[W.DEPTH] - 1 - back
        node = M[T[P.PATH] + depth]
        M[node + Node.PROOF] = proof
        other = M[(M[T[P.PATH] + depth - 1] if depth else T[P.NODES]) + Node.CHILD]
        while other and standing(node) < 0:
            if M[other + Node.PROOF] != proof:
                return
            other = M[other + Node.SIBLING]
    M[T[P.NODES] + Node.PROOF] = proof


def standing(node: int) -> int:
    """1 if its action is proved to win for its seat, -1 if to lose, and else 0."""
    proof = M[node + Node.PROOF]
    return (1 if proof >> (M[node + Node.KEY] & SEAT_MASK) & 1 else -1) if proof else 0


def back_up(is_judged: int) -> None:
    """Gives each node on the path its seat's reward from `W.VALUES`. A sample in which a rule
    failed may be one that play could never reach, so it changes no mean."""
    for depth in range(M[W.DEPTH]):
        node = M[T[P.PATH] + depth]
        M[node + Node.VISITS] += 1
        if is_judged:
            reward = FINE * M[W.VALUES + (M[node + Node.KEY] & SEAT_MASK)]
            visits = M[node + Node.VISITS]
            M[node + Node.MEAN] += (reward - M[node + Node.MEAN] + (visits >> 1)) // visits


def most_visited(seed: int) -> int:
    """The root's action; of several, that with the best reward. A proof goes before both."""
    child, best, highest = M[T[P.NODES] + Node.CHILD], 0, -(1 << 62)
    while child:
        rank = (standing(child) << 60) + (M[child + Node.VISITS] << 35)
        rank += (M[child + Node.MEAN] << 6) + (mix(seed, -1 - M[child + Node.KEY]) & 63)
        if rank > highest:
            best, highest = child, rank
        child = M[child + Node.SIBLING]
    return M[best + Node.KEY] >> SEAT_BITS


def inverse_root(count: int) -> int:
    """`65536 / sqrt(count)`"""
    halvings = 0
    while count >= CURVE_POINTS:
        count >>= 2
        halvings += 1
    return T[T[P.INVERSE_ROOT] + count] >> halvings
