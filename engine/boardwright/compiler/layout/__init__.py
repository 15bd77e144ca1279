"""Where each value lives, and the number that stands for it."""
