"""Says beforehand how long a model expects to take."""

import logging
from collections.abc import Sequence

from humanize import precisedelta

from triptych.tasks.detection.detector import Detector, Foreseeing, Training
from triptych.tasks.detection.stories import Story

logger = logging.getLogger(__name__)


def announce_training(detector: Detector, stories: Sequence[Story], trainings: Sequence[Training]) -> None:
    """Log the time that it should take to read the stories, and to train once for each of the trainings."""
    if isinstance(detector, Foreseeing) and trainings:
        _announce(detector.seconds_to_read(stories) + detector.seconds_to_fit(trainings))


def announce_scoring(detector: Detector, sample: Sequence[Story], articles: int) -> None:
    """Log the time that it should take to score this many articles, if they are like those of the sample."""
    if isinstance(detector, Foreseeing) and sample:
        _announce(detector.seconds_to_read(sample) * articles / sum(len(story.articles) for story in sample))


def _announce(seconds: float) -> None:
    expected = "under a minute" if seconds < 60 else f"about {precisedelta(60 * round(seconds / 60), 'minutes')}"
    logger.info("This should take %s on this machine.", expected)
