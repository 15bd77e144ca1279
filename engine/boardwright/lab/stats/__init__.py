"""Exact totals, intervals and tests. Nothing here knows of games."""
