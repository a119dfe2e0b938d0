"""What is known about text, whatever stage reads it: its encoding, words, sentences, names and dates."""
