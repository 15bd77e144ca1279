"""What the agents' kernel is told about one game, as tables of numbers."""
