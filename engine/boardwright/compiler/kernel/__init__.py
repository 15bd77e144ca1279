"""What every game needs, written once for both back ends.

These modules are never run as Python. They are in a small subset of it, which `translator`
translates to IR: whole numbers, `if`, `while`, `for … in range`, `break`, `continue`, calls, and
the names in `cells` and `machine`.
"""
