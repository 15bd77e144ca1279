"""A search tree over actions, for every seat, in which an action need not always be legal."""

from boardwright.agents.kernel.cells import CURVE_POINTS, FINE, GAME, Node, P, W
from boardwright.agents.kernel.machine import M, T
from boardwright.agents.kernel.picks import entry_of
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import DECIDER, ENTRIES

SEAT_BITS = 5
SEAT_MASK = 31


def plant() -> None:
    root = T[P.NODES]
    for field in range(Node.SIZE):
        M[root + field] = 0
    M[W.NEXT_NODE] = root + Node.SIZE
    M[W.SIMULATIONS] = 0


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


def follow(node: int, index: int) -> int:
    """Adds an entry's child to the path, and gives it. A new one is made while there is room."""
    child = M[T[P.WORTH] + index]
    if not child:
        child = M[W.NEXT_NODE]
        if child >= T[P.NODES_END]:
            return 0
        M[W.NEXT_NODE] += Node.SIZE
        M[child + Node.KEY] = M[T[P.IDS] + index] << SEAT_BITS | M[GAME + DECIDER]
        M[child + Node.CHILD] = 0
        M[child + Node.SIBLING] = M[node + Node.CHILD]
        M[child + Node.VISITS] = 0
        M[child + Node.OFFERS] = 1
        M[child + Node.MEAN] = 0
        M[node + Node.CHILD] = child
    M[T[P.PATH] + M[W.DEPTH]] = child
    M[W.DEPTH] += 1
    return child


def back_up(is_judged: int) -> None:
    """Gives each node on the path its seat's reward from `W.VALUES`. A sample in which a rule
    failed may be one that play could never reach, so it changes no mean."""
    M[W.SIMULATIONS] += 1
    for depth in range(M[W.DEPTH]):
        node = M[T[P.PATH] + depth]
        M[node + Node.VISITS] += 1
        if is_judged:
            reward = FINE * M[W.VALUES + (M[node + Node.KEY] & SEAT_MASK)]
            visits = M[node + Node.VISITS]
            M[node + Node.MEAN] += (reward - M[node + Node.MEAN] + (visits >> 1)) // visits


def most_visited(seed: int) -> int:
    """The root's action; of several, that with the best reward."""
    child, best, highest = M[T[P.NODES] + Node.CHILD], 0, -1
    while child:
        rank = (M[child + Node.VISITS] << 38) + (M[child + Node.MEAN] + (1 << 30) << 6)
        rank += mix(seed, -1 - M[child + Node.KEY]) & 63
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
