"""Finds the words that date an article's event, and those that show a preview, a reaction or an analysis."""

from collections.abc import Sequence

import numpy as np

from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.arrays import Flags, Ints

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
DAYS_FROM_NOW = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
FUTURE_WORDS = ["will", "expected", "plans", "scheduled", "set", "ahead", "could", "may", "would"]
ANALYSIS_WORDS = ["why", "how", "what", "who", "here", "analysis"]
REACTION_WORDS = (  # noqa: SIM905
    "after attacks backlash blasts calls condemns criticizes critics defends denies dismisses fires praises protest "
    "reaction reacts responds rips says slams urges warns"
).split()
FIRST_SENTENCE_WORDS = 35
LEAD_WORDS = 60
SEARCHED_WORDS = 200
MOST_DAYS_AHEAD = 2
_FIRST_MONDAY = 4


class TimeCues:
    """What each article's words say about when its event happened. Each array has a row for each article."""

    def __init__(self, corpus: MonthArticles) -> None:
        self._corpus = corpus
        self._rows, self._words, self._places = corpus.words.first(SEARCHED_WORDS)
        self.named_days, places = self._first_days_named()
        """The first day that the body names, such as "Tuesday", or else the day of publication."""
        self.names_a_day = places < SEARCHED_WORDS
        self.leads_with_a_day = places < LEAD_WORDS
        self.lead_days = np.where(self.leads_with_a_day, self.named_days, corpus.days)
        self.looks_ahead = self._uses(FUTURE_WORDS, FIRST_SENTENCE_WORDS)
        self.is_reaction = self._uses(REACTION_WORDS, 0)
        self.is_analysis = self._uses(ANALYSIS_WORDS, 0)
        del self._rows, self._words, self._places  # They are large, and only the results are needed.

    def _first_days_named(self) -> tuple[Ints, Ints]:
        days, vocabulary = self._corpus.days, self._corpus.words.vocabulary
        is_day = self._corpus.words.among([*WEEKDAYS, *DAYS_FROM_NOW])
        mentions = np.flatnonzero(is_day[self._words] & (self._places >= 0))
        rows, firsts = np.unique(self._rows[mentions], return_index=True)
        named, places = days.copy(), np.full(len(days), SEARCHED_WORDS)
        words = vocabulary.take(self._words[mentions[firsts]]).to_pylist()
        named[rows] = list(map(day_meant, words, days[rows].tolist()))
        places[rows] = self._places[mentions[firsts]]
        return named, places

    def _uses(self, wanted: Sequence[str], body_words: int) -> Flags:
        """Whether the title or the first words of the body hold one of these."""
        found = self._corpus.words.among(wanted)[self._words] & (self._places < body_words)
        return np.bincount(self._rows[found], minlength=len(self._corpus.days)) > 0


def day_meant(word: str, published: int) -> int:
    """Return the day that a word such as "tuesday" means in an article of some day. News mostly looks back."""
    if word in DAYS_FROM_NOW:
        return published + DAYS_FROM_NOW[word]
    latest = published + MOST_DAYS_AHEAD
    return latest - (latest - _FIRST_MONDAY - WEEKDAYS.index(word)) % 7
