"""Board games written as data."""
