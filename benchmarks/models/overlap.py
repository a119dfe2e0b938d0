"""The weights by which the overlap of words gives a first chance of a match. Its labels are the matching's."""

from models import matching
from triptych.tasks.comparison.overlap import WEIGHTS_FILE, EventWords

SHIPPED = WEIGHTS_FILE
TRIPLETS = 12
"""Only so many of the first fit it, so that further labels leave it and the detector, which reads it, as they are."""


def rebuild(data, destination):
    matching.fit(matching.split(data)[0][:TRIPLETS], measure, destination)


def measure(readings):
    return [each.evidence for each in EventWords(readings).overlaps()]


def features(articles):
    return matching.features(articles, measure)
