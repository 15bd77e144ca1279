"""Text to located data: YAML, tables, variants and the schema check."""
