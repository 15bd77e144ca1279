"""What one seat knows of a position."""
