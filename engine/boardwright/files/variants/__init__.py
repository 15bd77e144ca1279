"""Lays variants over their base."""
