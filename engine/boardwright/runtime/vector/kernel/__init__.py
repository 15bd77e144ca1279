"""Encodes tensors and steps batches of games. It is compiled once, and told of a game by tables.

Like the game's kernel, these modules are translated and never run as Python, apart from `cells`
and `machine`.
"""
