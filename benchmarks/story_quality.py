"""Scores running stories against labels, and lists the largest with their names.

    python benchmarks/story_quality.py DATA_FOLDER

docs/methods/stories.md describes the data and the score.
"""
