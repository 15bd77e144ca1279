"""Printers of the IR: generated Python, and machine code."""
