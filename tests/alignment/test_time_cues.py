from datetime import date

import pytest

from triptych.tasks.alignment.time_cues import day_meant

WEDNESDAY = (date(2019, 3, 20) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("word", "days_later"), [("wednesday", 0), ("tuesday", -1), ("saturday", -4), ("friday", 2), ("yesterday", -1)]
)
def test_the_day_that_a_word_means(word, days_later):
    assert day_meant(word, WEDNESDAY) == WEDNESDAY + days_later
