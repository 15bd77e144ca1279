"""What is measured in each game, and the estimates that its totals give."""
