"""Fills the symbol table from each section of a rules file."""
