"""Spreadsheets and CSV tables to items."""
