"""Reads the user's own articles from files, folders, zips and tables, and checks each one."""
