"""How a position came about."""
