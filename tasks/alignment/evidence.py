"""What speaks for or against two articles reporting one event. No measure depends on which outlet is which."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from triptych.tasks.alignment.arrays import Flags, Floats, Ints, pair_dots
from triptych.tasks.alignment.copies import share_wire_text
from triptych.tasks.alignment.corpus import Corpus
from triptych.tasks.alignment.lexicon import shipped_lexicon
from triptych.tasks.alignment.neighbours import neighbours
from triptych.tasks.alignment.openings import Openings
from triptych.tasks.alignment.story import Mentions
from triptych.tasks.alignment.timing import Timing
from triptych.tasks.alignment.window import reach_days

Evidence = dict[str, Floats | Ints | Flags]
"""By the name of a measure, its value for each pair or triplet."""

PAIRS_PER_BLOCK = 16_384


@dataclass(frozen=True)
class Pairs:
    """Pairs of rows in the corpus, and the evidence on each."""

    left: Ints
    right: Ints
    evidence: Evidence
    is_wire_copy: Flags


class Profiles:
    """All that is compared of each article."""

    def __init__(self, corpus: Corpus, trait_weights: Mapping[str, float]) -> None:
        self.corpus, self._timing = corpus, Timing(corpus)
        mentions = Mentions(corpus, shipped_lexicon())
        self.stories, self.telling, rarity = mentions.story_vectors(trait_weights), mentions.telling, mentions.rarity
        del mentions  # Its counts would raise the peak of memory.
        openings = Openings(corpus.words, shipped_lexicon())
        self._subjects, self._word_pairs = openings.subjects(rarity), openings.word_pairs(rarity)
        self._actors = {"headline_actor": openings.headline_actors(rarity), "lead_actor": openings.lead_actors()}
        self._meanings = openings.meanings()
        self._lengths = np.log(np.concatenate([batch.lengths for batch in corpus.words.batches]).clip(200, 2000))

    def close_pairs(self) -> Pairs:
        """Compare each article, duplicates apart, with those that are most like it."""
        corpus = self.corpus
        originals = np.flatnonzero(corpus.is_original)
        return self.compare(*neighbours(self.stories, originals, corpus.days, reach_days(corpus.rules)))

    def compare(self, left: Ints, right: Ints) -> Pairs:
        """Gather the evidence on these pairs."""
        corpus = self.corpus
        phrases = corpus.phrases.in_common(left, right)
        evidence = self._likeness(left, right) | self._order_in_time(left, right)
        evidence["shared_phrases"] = np.log1p(phrases)
        evidence["same_outlet"] = corpus.outlets[left] == corpus.outlets[right]
        return Pairs(left, right, evidence, share_wire_text(corpus.phrases, corpus.is_wire, phrases, left, right))

    def _likeness(self, left: Ints, right: Ints) -> Evidence:
        evidence: Evidence = {name: pair_dots(vectors, left, right) for name, vectors in self._actors.items()}
        for name, vectors in ("story", self.stories), ("subject", self._subjects), ("word_pairs", self._word_pairs):
            evidence[name] = cosines = pair_dots(vectors, left, right)
            evidence[f"log_{name}"] = np.log(cosines + 0.03)
        evidence["meaning"] = meaning = np.empty(len(left), np.float32)
        for start in range(0, len(left), PAIRS_PER_BLOCK):
            block = slice(start, start + PAIRS_PER_BLOCK)
            meaning[block] = np.einsum("pd,pd->p", self._meanings[left[block]], self._meanings[right[block]])
        evidence["shorter_length"] = np.minimum(self._lengths[left], self._lengths[right])
        evidence["longer_length"] = np.maximum(self._lengths[left], self._lengths[right])
        return evidence

    def _order_in_time(self, left: Ints, right: Ints) -> Evidence:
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
