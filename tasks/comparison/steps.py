"""Lists what is read of each article, and what is computed for each scope."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.comparison.people import attribution_table, find_speakers, mention_table, resolve_people
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.comparison.wording import sentence_table
from triptych.tasks.statistics.contrasts import contrasts
from triptych.tasks.statistics.terms import distinctive_terms
from triptych.tasks.tone.portrayals import portrayal_table
from triptych.tasks.tone.slant import slant
from triptych.warehouse.session import Session


class Reader(NamedTuple):
    """Reads articles one by one, in a worker. An article is read again only if its text or this code changes."""

    table: str
    read: Callable[[Sequence[Reading], Outlets], pa.Table]
    """Returns the rows of the stored table, with `article`, a place among the readings, instead of `reading_id`."""
    is_slow: bool = False
    """A crawl does not wait for it, and a change of outlets does not redo it."""
    is_study_wide: bool = False
    """It reads every article whatever the scope. A statistic finds those in the table `identified_articles`."""


class Statistic(NamedTuple):
    """Computes stored tables from a session whose views hold the scope, and the results of earlier statistics."""

    compute: Callable[[Session], Mapping[str, pa.Table]]
    also_reads: Sequence[str] = ()
    """Stored tables from outside the comparison, whose change must redo it."""


READERS = [
    Reader("read_sentences", sentence_table),
    Reader("read_mentions", mention_table, is_study_wide=True),
    Reader("read_attributions", attribution_table),
    Reader("read_portrayals", portrayal_table, is_slow=True),
]

STATISTICS = [
    Statistic(resolve_people, also_reads=("stored_spellings", "stored_leanings")),
    Statistic(find_speakers),
    Statistic(distinctive_terms),
    Statistic(slant),
    Statistic(contrasts),  # Last, so that a measure can read the other statistics.
]
