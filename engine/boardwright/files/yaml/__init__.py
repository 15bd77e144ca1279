"""YAML text to located data, and back."""
