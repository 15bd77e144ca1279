"""Searches for the smallest change of a game's values that meets some goals, and tests it."""
