"""Checked rules to a state layout and one small IR."""
