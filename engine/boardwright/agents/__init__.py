"""Agents that play any game, and the seats that they play from."""
