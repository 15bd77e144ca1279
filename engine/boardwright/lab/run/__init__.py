"""Plays an experiment's games, here or on other cores and machines."""
