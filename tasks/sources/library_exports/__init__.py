"""Reads what library databases export, with one reader for each format."""
