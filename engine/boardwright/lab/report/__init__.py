"""Outcomes for people and programs: sentences, JSON and the page."""
