"""Turns a run's totals into results."""
