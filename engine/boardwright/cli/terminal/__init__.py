"""The terminal front end of `play`."""
