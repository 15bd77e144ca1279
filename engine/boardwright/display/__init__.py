"""A game drawn as text, from its rules and one view alone."""
