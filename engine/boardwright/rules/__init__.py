"""The checked model of a game, its phase graph and its lints."""
