"""Rule tests: examples of play written in YAML, and what must come of them."""
