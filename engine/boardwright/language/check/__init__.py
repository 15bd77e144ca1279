"""A Lark tree to a typed tree."""
