"""Code to a Lark tree."""
