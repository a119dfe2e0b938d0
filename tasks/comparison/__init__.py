"""Compares the reports of an event: what each chose to tell, whom it quotes, and in which words."""
