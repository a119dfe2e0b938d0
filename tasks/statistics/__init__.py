"""Tells which differences between panels are more than chance."""
