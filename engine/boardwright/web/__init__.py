"""The table in the browser: what `boardwright serve` runs."""
