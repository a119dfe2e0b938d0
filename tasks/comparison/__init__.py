"""Compares the articles of a triplet: what each chose to tell, whom it quotes, and in which words."""
