"""The built-in agents' acting, search and learning, written once for every game and back end.

Like the game's kernel, these modules are translated and never run as Python, apart from `cells`
and `machine`. All is in whole numbers, so a seed gives the same game on every machine. Seats count
from 1.
"""
