"""Random picks for `choose n of`. Its members are picked one by one in the collection's order, so
an early one must be as much likelier as it leaves more ways to finish."""

from boardwright.compiler.kernel.machine import A, M, T, mix
from boardwright.compiler.kernel.pieces import are_twins
from boardwright.compiler.kernel.zones import below
from boardwright.compiler.layout.cells import DECIDER, ENTRIES, LEAST, POOL, POOL_START, WANTED

_LARGEST = 1 << 29


def offer_subsets(pool: int, start: int, least: int, wanted: int) -> None:
    """Says that the entries are the ways to begin `least` to `wanted` members, from `start`."""
    M[POOL] = pool
    M[POOL_START] = start
    M[LEAST] = least
    M[WANTED] = wanted


def follows_twin(at: int) -> int:
    if at == M[POOL] + M[POOL_START] or M[WANTED] > 0:
        return 0
    a = M[at - 1]
    b = M[at]
    return T[A.first_of_piece + a] == T[A.first_of_piece + b] and are_twins(a, b, M[DECIDER]) != 0


def total(ways: int, wanted: int) -> int:
    found = 0
    for k in range(M[LEAST], wanted + 1):
        found += M[ways + k]
    return found


def random_subset_entry(noise: int) -> int:
    """Each subset is as likely as any other, and as `decline`. Copies that share an entry are
    alike, so a subset is then a number of each. `WANTED` is negative if there can be copies.

    It goes through the list from the end. `ways[k]` counts the subsets of k among the members
    passed, and `later[k]` those without the present run of twins. Both are halved as they grow."""
    wanted = max(M[WANTED], -M[WANTED])
    ways = A.subsets
    later = ways + wanted + 1
    for k in range(wanted + 1):
        M[ways + k] = k == 0
        M[later + k] = k == 0
    first = M[POOL] + M[POOL_START]
    at = M[POOL] + M[M[POOL]]
    picked = 0
    halvings = 0
    while at >= first:
        with_it = total(ways - 1, wanted)
        largest = 0
        for back in range(wanted):
            k = wanted - back
            M[ways + k] = M[ways + k - 1] + M[later + k]
            largest = largest + M[ways + k]
        if not follows_twin(at):
            if below(total(ways, wanted), mix(noise, at - first)) < with_it:
                picked = M[at]
            for k in range(wanted + 1):
                M[later + k] = M[ways + k]
        if largest > _LARGEST:
            halvings += 1
            for k in range(2 * wanted + 2):
                M[ways + k] = (M[ways + k] + 1) >> 1
        at -= 1
    last = M[ENTRIES] - 1
    if (
        M[A.entries + 2 * last]
        and not halvings
        and not below(total(ways, wanted) + 1, mix(noise, -1))
    ):
        return last
    for index in range(last):
        if M[A.entries + 2 * index + 1] == picked:
            return index
    return last
