"""The effect language: grammar, syntax tree, types and checker."""
