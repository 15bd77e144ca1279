"""Lines of like cells on a small grid."""

from boardwright.compiler.kernel.machine import M, T


def count_alike(cells: int, count: int, value: int, is_equal: int, ray: int, is_down: int) -> int:
    """How many cells of a ray, from its start, hold the value, or else do not.

    The grid has `count` cells, at most 64. `T` has the ray as a bit for each of those, in two
    halves, and then as a list. Machine code reads the bits, from the highest if `is_down`."""
    members, found = T[ray + 2], 0
    while found < T[members] and (M[cells + T[members + 1 + found]] == value) == is_equal:
        found += 1
    return found
