"""A week of invented articles, in which outlets share some events and lack others."""

from datetime import timedelta

from support.news import FIRST_DAY, OUTLETS, story, triplet

NEXT_DAY = FIRST_DAY + timedelta(1)
QUIET_DAY = FIRST_DAY + timedelta(5)

BY_ALL = triplet(0, FIRST_DAY)
LONG_REPORT = story("other", 0, NEXT_DAY, words=1200).but(outlet="nyt", url="https://www.nytimes.com/long-report")
NOT_BY_FOX = [story("nyt", 1, FIRST_DAY), story("hpo", 1, NEXT_DAY)]
ON_A_QUIET_DAY = [story("fox", 2, QUIET_DAY).but(title="Senate <b>votes</b>"), story("nyt", 2, QUIET_DAY)]


def week():
    """Each outlet also has three events of its own on each of the first two days."""
    days = [(outlet, day) for outlet in OUTLETS for day in (FIRST_DAY, NEXT_DAY) for _ in range(3)]
    own = [story(outlet, event, day) for event, (outlet, day) in enumerate(days, 100)]
    # Their headlines share no word, since "Senate votes on" would make them half alike.
    own = [each.but(title=each.title.removeprefix("Senate votes on ")) for each in own]
    return [*BY_ALL, LONG_REPORT, *NOT_BY_FOX, *ON_A_QUIET_DAY, *own]
