"""Tone toward the people whom a sentence names, and the slant that follows from it."""
