"""Checks a game as a whole: at every player count, and by playing it."""
