"""What every game needs, written once for both back ends.

These modules are never run as Python. They are in a small subset of it, which `compiler.subset`
translates to IR: whole numbers, `if`, `while`, `for … in range`, calls, and the names in `cells`
and `machine`.
"""
