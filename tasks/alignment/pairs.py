"""Finds the pairs of articles that are worth comparing, and computes the features of each pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.alignment.copies import MIXER, share_wire_text
from triptych.tasks.alignment.lexicon import shipped_lexicon
from triptych.tasks.alignment.method import EVENT_DAYS, reach_days
from triptych.tasks.alignment.openings import Openings
from triptych.tasks.alignment.term_vectors import TermCounts
from triptych.tasks.alignment.time_cues import TimeCues
from triptych.tasks.arrays import Flags, Floats, Ints, cosines, day_blocks, distinct_pairs, pair_dots, pruned

Features = dict[str, Floats | Ints | Flags]
"""By the name of a feature, its value for each pair or triplet."""

PAIRS_PER_BLOCK = 16_384
# Partners are searched for by an article's weightiest words alone, at a fraction of the cost.
LEAST_TERM_WEIGHT = 0.05
LEAST_COSINE = 0.04
DAILY_DECAY = 0.8
"""A cosine is multiplied by this for each day between the two articles, before it is held against `LEAST_COSINE`."""
MOST_PARTNERS = 60


@dataclass(frozen=True)
class Pairs:
    """Pairs of rows in the corpus, and the features of each."""

    left: Ints
    right: Ints
    features: Features
    is_wire_copy: Flags
    weights: Floats
    """How many pairs each stands for. It is 1 except in a sample of a crowded day."""


class ArticleFeatures:
    """All that is compared of each article."""

    def __init__(self, corpus: MonthArticles, term_weights: Mapping[str, float]) -> None:
        self.corpus, self._cues = corpus, TimeCues(corpus)
        counts = TermCounts(corpus, shipped_lexicon())
        self.term_vectors = counts.term_vectors(term_weights)
        self.top_terms = pruned(self.term_vectors, LEAST_TERM_WEIGHT)
        self.is_distinctive, rarity = counts.is_distinctive, counts.rarity
        del counts  # Its counts would raise the peak of memory.
        openings = Openings(corpus.words, shipped_lexicon())
        self._subjects, self._word_pairs = openings.subjects(rarity), openings.word_pairs(rarity)
        self._actors = {"headline_actor": openings.headline_actors(rarity), "lead_actor": openings.lead_actors()}
        self.meanings = openings.meanings()
        self._lengths = np.log(np.concatenate([batch.lengths for batch in corpus.words.batches]).clip(200, 2000))

    def close_pairs(self) -> Pairs:
        """Compare each article, duplicates apart, with all that resemble it."""
        return self.compare(*_close_pairs(self.top_terms, self.corpus))

    def compare(self, left: Ints, right: Ints, weights: Floats | None = None) -> Pairs:
        """Compute the features of these pairs."""
        corpus = self.corpus
        phrases = corpus.phrases.in_common(left, right)
        features = self._similarity(left, right) | self._order_in_time(left, right)
        features["shared_phrases"] = np.log1p(phrases)
        features["same_outlet"] = corpus.outlets[left] == corpus.outlets[right]
        is_wire_copy = share_wire_text(corpus.phrases, corpus.is_wire, phrases, left, right)
        return Pairs(
            left, right, features, is_wire_copy, np.ones(len(left), np.float32) if weights is None else weights
        )

    def _similarity(self, left: Ints, right: Ints) -> Features:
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
            meaning[block] = np.einsum("pd,pd->p", self.meanings[left[block]], self.meanings[right[block]])
        features["shorter_length"] = np.minimum(self._lengths[left], self._lengths[right])
        features["longer_length"] = np.maximum(self._lengths[left], self._lengths[right])
        return features

    def _order_in_time(self, left: Ints, right: Ints) -> Features:
        cues, days = self._cues, self.corpus.days
        in_order = days[left] <= days[right]
        earlier, later = np.where(in_order, left, right), np.where(in_order, right, left)
        apart, leads_apart = days[later] - days[earlier], abs(cues.lead_days[left] - cues.lead_days[right])
        is_later = apart > 0
        both_name_a_day = cues.names_a_day[left] & cues.names_a_day[right]
        name_the_same = cues.named_days[left] == cues.named_days[right]
        later_leads_with_a_day = is_later & cues.leads_with_a_day[later]
        is_ahead = cues.lead_days > days
        return {
            "same_day": ~is_later,
            "days_apart": apart,
            "same_lead_day": leads_apart == 0,
            "lead_days_apart": np.minimum(leads_apart, 3),
            "name_the_same_day": both_name_a_day & name_the_same,
            "name_other_days": both_name_a_day & ~name_the_same,
            "neither_names_a_day": ~cues.names_a_day[left] & ~cues.names_a_day[right],
            "one_names_a_day_ahead": is_ahead[left] ^ is_ahead[right],
            "later_reports_its_own_day": later_leads_with_a_day & (cues.lead_days[later] == days[later]),
            "later_reports_the_earlier_day": later_leads_with_a_day & (cues.lead_days[later] <= days[earlier]),
            "earlier_looks_ahead": is_later * (cues.looks_ahead[earlier].astype(np.int8) - cues.looks_ahead[later]),
            "one_is_a_reaction": cues.is_reaction[left] ^ cues.is_reaction[right],
            "later_is_analysis": is_later * (cues.is_analysis[later].astype(np.int8) - cues.is_analysis[earlier]),
        }


def _close_pairs(vectors: csr_array, corpus: MonthArticles) -> tuple[Ints, Ints, Floats]:
    """Every pair within reach that is similar enough, once, and how many pairs each stands for.

    An article with more than `MOST_PARTNERS` takes a sample of about that many, in which closer ones are likelier. The
    ids decide the draw.
    """
    rows, days = np.flatnonzero(corpus.is_original), corpus.days
    hashes = np.fromiter(map(crc32, corpus.ids.cast(pa.binary()).to_pylist()), np.uint64) + MIXER
    # A pair of this importance is sure to be in an article's sample.
    sure = np.zeros(len(days))
    found, importances = [np.empty((2, 0), np.intp)], [np.empty(0, np.float32)]
    for day, block in day_blocks(rows, days):
        near = rows[abs(days[rows] - day) <= reach_days(corpus.rules)]
        table = cosines(vectors, block, near)
        table *= (DAILY_DECAY ** abs(days[near] - day).clip(0, EVENT_DAYS)).astype(np.float32)
        table[np.arange(len(block)), np.searchsorted(near, block)] = 0
        own, other = np.nonzero(table >= LEAST_COSINE)
        importance = table[own, other] ** 3
        counts, totals = np.bincount(own, minlength=len(block)), np.bincount(own, importance, len(block))
        sure[block] = np.where(counts > MOST_PARTNERS, totals / MOST_PARTNERS, 0)
        ends = np.array([block[own], near[other]])
        is_drawn = (hashes[ends].prod(axis=0) * MIXER) / 2.0**64 * sure[ends[0]] <= importance
        found.append(ends[:, is_drawn])
        importances.append(importance[is_drawn])
    drawn = np.hstack(found)
    left, right, places = distinct_pairs(drawn[0], drawn[1], len(days))
    weights = np.empty(len(left), np.float32)
    weights[places] = np.minimum(sure[left], sure[right])[places] / np.concatenate(importances)
    return left, right, weights.clip(1)
