"""The `display` section, checked. Nothing in it reaches the compiler."""
