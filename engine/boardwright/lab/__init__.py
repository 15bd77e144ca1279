"""Many games, and what their figures say about the rules."""
