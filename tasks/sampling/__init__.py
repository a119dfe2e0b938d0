"""Drawing samples of candidates, and putting into words how they were drawn."""
