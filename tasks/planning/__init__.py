"""Decides what to ask Common Crawl for, and in which order: index pages first, then captures."""
