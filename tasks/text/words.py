"""What counts as a word in an article's length."""


def count_words(text: str) -> int:
    """Count the runs of characters between white space."""
    return len(text.split())
