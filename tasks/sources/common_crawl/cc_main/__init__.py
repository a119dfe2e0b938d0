"""CC-MAIN as a source: what to ask the index for, and which captures to fetch in which order."""
