"""Finds the pairs of articles that are worth comparing, and computes the features of each pair."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from triptych.tasks.alignment.arrays import Flags, Floats, Ints, cosines, day_blocks, pair_dots, ranks
from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.alignment.copies import share_wire_text
from triptych.tasks.alignment.lexicon import shipped_lexicon
from triptych.tasks.alignment.openings import Openings
from triptych.tasks.alignment.term_vectors import TermCounts
from triptych.tasks.alignment.timing import Timing
from triptych.tasks.alignment.window import reach_days

Features = dict[str, Floats | Ints | Flags]
"""By the name of a measure, its value for each pair or triplet."""

PAIRS_PER_BLOCK = 16_384


@dataclass(frozen=True)
class Pairs:
    """Pairs of rows in the corpus, and the features on each."""

    left: Ints
    right: Ints
    features: Features
    is_wire_copy: Flags


class ArticleFeatures:
    """All that is compared of each article."""

    def __init__(self, corpus: MonthArticles, term_weights: Mapping[str, float]) -> None:
        self.corpus, self._timing = corpus, Timing(corpus)
        counts = TermCounts(corpus, shipped_lexicon())
        self.term_vectors, self.is_distinctive, rarity = (
            counts.term_vectors(term_weights),
            counts.is_distinctive,
            counts.rarity,
        )
        del counts  # Its counts would raise the peak of memory.
        openings = Openings(corpus.words, shipped_lexicon())
        self._subjects, self._word_pairs = openings.subjects(rarity), openings.word_pairs(rarity)
        self._actors = {"headline_actor": openings.headline_actors(rarity), "lead_actor": openings.lead_actors()}
        self._meanings = openings.meanings()
        self._lengths = np.log(np.concatenate([batch.lengths for batch in corpus.words.batches]).clip(200, 2000))

    def close_pairs(self) -> Pairs:
        """Compare each article, duplicates apart, with those that are most like it."""
        corpus = self.corpus
        originals = np.flatnonzero(corpus.is_original)
        return self.compare(*neighbours(self.term_vectors, originals, corpus.days, reach_days(corpus.rules)))

    def compare(self, left: Ints, right: Ints) -> Pairs:
        """Gather the features on these pairs."""
        corpus = self.corpus
        phrases = corpus.phrases.in_common(left, right)
        features = self._likeness(left, right) | self._order_in_time(left, right)
        features["shared_phrases"] = np.log1p(phrases)
        features["same_outlet"] = corpus.outlets[left] == corpus.outlets[right]
        return Pairs(left, right, features, share_wire_text(corpus.phrases, corpus.is_wire, phrases, left, right))

    def _likeness(self, left: Ints, right: Ints) -> Features:
        features: Features = {name: pair_dots(vectors, left, right) for name, vectors in self._actors.items()}
        for name, vectors in (
            ("terms", self.term_vectors),
            ("subject", self._subjects),
            ("word_pairs", self._word_pairs),
        ):
            features[name] = cosines = pair_dots(vectors, left, right)
            features[f"log_{name}"] = np.log(cosines + 0.03)
        features["meaning"] = meaning = np.empty(len(left), np.float32)
        for start in range(0, len(left), PAIRS_PER_BLOCK):
            block = slice(start, start + PAIRS_PER_BLOCK)
            meaning[block] = np.einsum("pd,pd->p", self._meanings[left[block]], self._meanings[right[block]])
        features["shorter_length"] = np.minimum(self._lengths[left], self._lengths[right])
        features["longer_length"] = np.maximum(self._lengths[left], self._lengths[right])
        return features

    def _order_in_time(self, left: Ints, right: Ints) -> Features:
        timing, days = self._timing, self.corpus.days
        in_order = days[left] <= days[right]
        earlier, later = np.where(in_order, left, right), np.where(in_order, right, left)
        apart, leads_apart = days[later] - days[earlier], abs(timing.lead_days[left] - timing.lead_days[right])
        is_later = apart > 0
        both_name_a_day = timing.names_a_day[left] & timing.names_a_day[right]
        name_the_same = timing.named_days[left] == timing.named_days[right]
        later_leads_with_a_day = is_later & timing.leads_with_a_day[later]
        is_ahead = timing.lead_days > days
        return {
            "same_day": ~is_later,
            "days_apart": apart,
            "same_lead_day": leads_apart == 0,
            "lead_days_apart": np.minimum(leads_apart, 3),
            "name_the_same_day": both_name_a_day & name_the_same,
            "name_other_days": both_name_a_day & ~name_the_same,
            "neither_names_a_day": ~timing.names_a_day[left] & ~timing.names_a_day[right],
            "one_names_a_day_ahead": is_ahead[left] ^ is_ahead[right],
            "later_reports_its_own_day": later_leads_with_a_day & (timing.lead_days[later] == days[later]),
            "later_reports_the_earlier_day": later_leads_with_a_day & (timing.lead_days[later] <= days[earlier]),
            "earlier_looks_ahead": is_later * (timing.looks_ahead[earlier].astype(np.int8) - timing.looks_ahead[later]),
            "one_is_a_reaction": timing.is_reaction[left] ^ timing.is_reaction[right],
            "later_is_analysis": is_later * (timing.is_analysis[later].astype(np.int8) - timing.is_analysis[earlier]),
        }


# Only an article's weightiest words are compared here, at a fraction of the cost.
LEAST_TERM_WEIGHT = 0.05
LEAST_COSINE = 0.06
NEIGHBOURS = 12
# More are taken if they are this close, so that an event with very many reports holds together.
CLOSE_COSINE = 0.25
MOST_NEIGHBOURS = 60


def neighbours(term_vectors: csr_array, rows: Ints, days: Ints, reach_days: int) -> tuple[Ints, Ints]:
    """Pair each of these rows with the closest others within reach. Each pair comes once."""
    kept = np.flatnonzero(term_vectors.data >= LEAST_TERM_WEIGHT)
    starts = np.searchsorted(kept, term_vectors.indptr).astype(np.int32)
    pruned = csr_array((term_vectors.data[kept], term_vectors.indices[kept], starts), term_vectors.shape)
    found = [np.empty((2, 0), np.intp)]
    for day, block in day_blocks(rows, days):
        near = rows[abs(days[rows] - day) <= reach_days]
        table = cosines(pruned, block, near)
        table[np.arange(len(block)), np.searchsorted(near, block)] = 0
        most = min(MOST_NEIGHBOURS, len(near))
        least = np.partition(table, -most)[:, [-most]].clip(LEAST_COSINE)
        own, other = np.nonzero(table >= least)
        closeness = table[own, other]
        chosen = ranks(own, closeness) < np.where(closeness >= CLOSE_COSINE, MOST_NEIGHBOURS, NEIGHBOURS)
        found.append(np.array([block[own[chosen]], near[other[chosen]]]))
    one, other = np.hstack(found)
    left, right, _ = distinct_pairs(one, other, len(days))
    return left, right


def distinct_pairs(one: Ints, other: Ints, size: int) -> tuple[Ints, Ints, Ints]:
    """Return the distinct pairs among these, in order and with the lower row first, and which of them each one is."""
    keys, places = np.unique(np.minimum(one, other) * size + np.maximum(one, other), return_inverse=True)
    left, right = np.divmod(keys, size)
    return left, right, places
