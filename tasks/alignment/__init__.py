"""From articles to events and candidate triplets."""
