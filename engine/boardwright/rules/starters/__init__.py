"""The files that `boardwright new` writes: a small game, a variant, or a game round a card list."""
