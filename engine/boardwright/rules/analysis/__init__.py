"""What shows only across the whole of a game's code."""
