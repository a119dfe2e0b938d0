"""Tests which terms one side uses more than the other, in pairs of articles that are read to the same length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # It loads `stats`, which is slow to import, at its first use.
from scipy import sparse

from triptych.tasks.arrays import Flags, Floats, Ints
from triptych.tasks.statistics.differences import FALSE_DISCOVERY_RATE, LEAST_EVENTS, Difference, with_interval
from triptych.tasks.text.words import stop_words

MOST_TERMS = 100

_SAME_LENGTH = 1.15
"""Articles within this ratio are both read to the end, so that a word in a last sentence can be found."""
_EVENTS_AT_ONCE = 5000


@dataclass(frozen=True)
class TermUses:
    """Which articles use which terms. The articles are in an order that says nothing of them, such as by id."""

    terms: Sequence[str]
    places: sparse.csr_array
    """By article and term: how far into the article the term first comes, from 1."""
    lengths: Ints
    """By article, in the unit of `places`."""


@dataclass(frozen=True)
class Tally:
    """For each term that can be tested, in how many events either side used it more."""

    terms: Ints
    more: Ints
    fewer: Ints
    own_uses: Ints
    """The pairs in which the one side has it, as far as they are read."""
    other_uses: Ints
    squares: Ints
    """The sum over events of the square of the one side's lead."""
    products: Ints
    """The sum over events of that lead times the event's pairs."""
    sizes: Ints
    """By event, its pairs."""

    @property
    def pairs(self) -> int:
        """Return how many pairs of articles were read."""
        return int(self.sizes.sum())

    def difference(self, at: int) -> Difference:
        """Return the one side's share of the pairs less the other's, with an error that is clustered by event."""
        events, lead = len(self.sizes), (self.own_uses[at] - self.other_uses[at]) / self.pairs
        residuals = self.squares[at] - 2 * lead * self.products[at] + lead**2 * (self.sizes @ self.sizes)
        residuals += 1 + lead**2  # Half an event either way, or events that all agree would give no interval.
        error = np.sqrt(residuals * events / (events - 1)) / self.pairs
        return with_interval(float(lead), float(error), events, float(self.other_uses[at] / self.pairs + lead / 2))

    @property
    def z(self) -> Floats:
        """Return the sign test's z-score."""
        return np.asarray((self.more - self.fewer) / np.sqrt(self.more + self.fewer))

    @property
    def log_odds(self) -> Floats:
        """Return the log-odds ratio of matched pairs, with half a count added to each side."""
        return np.asarray(np.log((self.more + 0.5) / (self.fewer + 0.5)))


def paired(groups: Ints, is_own: Flags, is_other: Flags) -> tuple[Ints, Ints]:
    """Pair each side's articles in their order within each group, until one side has no more."""
    keys = []
    for is_member in (is_own, is_other):
        members = np.flatnonzero(is_member)
        members = members[np.argsort(groups[members], kind="stable")]
        turns = np.arange(len(members)) - np.searchsorted(groups[members], groups[members])
        keys.append((members, groups[members].astype(np.int64) * len(groups) + turns))
    (own, own_keys), (other, other_keys) = keys
    _, own_rows, other_rows = np.intersect1d(own_keys, other_keys, return_indices=True)
    return own[own_rows], other[other_rows]


def tally(uses: TermUses, own: Ints, other: Ints, events: Ints) -> Tally:
    """Count the events in which each side has a term in more of its paired articles. `events` is by article."""
    shorter = np.minimum(uses.lengths[own], uses.lengths[other])
    longer = np.maximum(uses.lengths[own], uses.lengths[other])
    limits = np.where(longer <= _SAME_LENGTH * shorter, longer, shorter)
    counts = np.zeros((6, len(uses.terms)), np.int64)
    _, units, sizes = np.unique(events[own], return_inverse=True, return_counts=True)
    for part in np.unique(units // _EVENTS_AT_ONCE):
        pairs = np.flatnonzero(units // _EVENTS_AT_ONCE == part)
        by_unit = sparse.csr_array((np.ones(len(pairs), np.int32), (units[pairs], np.arange(len(pairs)))))
        mine, theirs = (_read_to(uses, side[pairs], limits[pairs]) for side in (own, other))
        leads = by_unit @ (mine - theirs)
        moments = leads.power(2).sum(0), by_unit.sum(1) @ leads
        counts += [(leads > 0).sum(0), (leads < 0).sum(0), mine.sum(0), theirs.sum(0), *moments]
    # Which side leads plays no part in this choice, so the tests stay exact.
    terms = np.flatnonzero(counts[0] + counts[1] >= LEAST_EVENTS)
    more, fewer, own_uses, other_uses, squares, products = counts[:, terms]
    return Tally(terms, more, fewer, own_uses, other_uses, squares, products, sizes)


def q_values(tallies: Sequence[Tally]) -> list[Floats]:
    """Return the exact sign test's p-values, adjusted for false discovery over all the tallies together."""
    p = [scipy.stats.binom.sf(each.more - 1, each.more + each.fewer, 0.5) for each in tallies]
    q = scipy.stats.false_discovery_control(np.concatenate([[], *p]))
    return np.split(q, np.cumsum([len(each) for each in p])[:-1]) if p else []


def folded(uses: TermUses, is_own: Flags, found: Tally, q: Floats) -> dict[int, list[str]]:
    """Return the places in `found` of the terms that stand out, strongest first, each with the terms folded into it.

    A term folds into a stronger one if they share a word, and that one is in half of its articles or more.
    """
    rows = np.flatnonzero(q <= FALSE_DISCOVERY_RATE)
    names = {row: uses.terms[found.terms[row]] for row in rows.tolist()}
    z = found.z
    # A phrase says more than its words, so it wins where it is nearly as strong.
    order = sorted(names, key=lambda row: (-z[row] * (1.1 if " " in names[row] else 1), names[row]))[: 10 * MOST_TERMS]
    has = (uses.places[:, found.terms[order]][is_own] > 0).astype(np.int32)
    together = (has.T @ has).toarray()
    words = [set(names[row].split()) - stop_words() for row in order]
    kept: dict[int, list[str]] = {}
    for at, row in enumerate(order):
        heads = (head for head in kept if words[at] & words[head] and 2 * together[at, head] >= together[at, at])
        if (head := next(heads, None)) is not None:
            kept[head].append(names[row])
        elif len(kept) < MOST_TERMS:
            kept[at] = []
    return {order[at]: kept[at] for at in sorted(kept, key=lambda at: -z[order[at]])}


def _read_to(uses: TermUses, articles: Ints, limits: Ints) -> sparse.csr_array:
    """Return 1 for each term that an article has used by its limit."""
    rows = uses.places[articles]
    is_read = rows.data <= np.repeat(limits, np.diff(rows.indptr))
    return sparse.csr_array((is_read.astype(np.int32), rows.indices, rows.indptr), rows.shape)
