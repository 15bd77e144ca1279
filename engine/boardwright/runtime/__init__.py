"""Runs compiled games: positions, views, stories, samples and batches."""
