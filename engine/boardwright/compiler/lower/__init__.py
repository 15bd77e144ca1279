"""The typed tree to IR: one builder, and plain functions that take it."""
