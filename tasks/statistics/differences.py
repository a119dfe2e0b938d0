"""Estimates the difference between two sides, with an interval that takes the event as the unit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # It loads `stats`, which is slow to import, at its first use.
from scipy import sparse

from triptych.tasks.arrays import Flags, Floats, Ints
from triptych.warehouse.session import Row

LEAST_EVENTS = 10
"""Fewer events give no estimate."""
FALSE_DISCOVERY_RATE = 0.05
"""A difference or a term is claimed only if its q is at most this."""


@dataclass(frozen=True)
class Difference:
    """One side's figure less the other's, with a 95% interval."""

    estimate: float
    low: float
    high: float
    p: float
    events: int
    level: float
    """The mean of the two sides' figures."""


def difference(values: Floats, events: Ints, is_own: Flags, covariates: Floats) -> Difference | None:
    """Regress the articles' values on their side and the covariates, with a fixed effect for each event.

    Only events with articles of both sides count, and each counts alike. The standard error is the jackknife's, leaving
    out an event at a time.
    """
    has_both = np.isin(events, np.intersect1d(events[is_own], events[~is_own]))
    names, events = np.unique(events[has_both], return_inverse=True)
    if len(names) < LEAST_EVENTS:
        return None
    sides = 2 * events + is_own[has_both]
    weights = 0.5 / np.bincount(sides)[sides]
    event_means = sparse.csr_array((weights, (events, np.arange(len(events)))))
    columns = np.column_stack([values, is_own, covariates])[has_both]
    means = event_means @ columns
    centred = columns - means[events]
    # Each event's share of the normal equations, so that leaving one out is a subtraction.
    products = np.stack([event_means @ (centred * column[:, None]) for column in centred.T], axis=1)
    estimate = _side_coefficient(products.sum(0))
    error = jackknife_error(_side_coefficient(products.sum(0) - products), float(estimate))
    return with_interval(float(estimate), error, len(names), float(means[:, 0].mean()))


def share_difference(parts: Floats, wholes: Floats) -> Difference | None:
    """Return one side's share of its articles less the other's. The arrays have a row an event and a column a side.

    The standard error is the jackknife's over events, and the degrees of freedom come from the events that have a part.
    It is never below the binomial error of the pooled share, or a small side with no part would seem certain.
    """
    events = int(parts.any(1).sum())
    if events < LEAST_EVENTS or (wholes > 0).sum(0).min() < LEAST_EVENTS:
        return None
    shares = parts.sum(0) / wholes.sum(0)
    without_each = ((parts.sum(0) - parts) / (wholes.sum(0) - wholes))[wholes.any(1)]
    error = jackknife_error(without_each[:, 0] - without_each[:, 1], shares[0] - shares[1])
    pooled = parts.sum() / wholes.sum()
    error = max(error, float(np.sqrt(pooled * (1 - pooled) * (1 / wholes.sum(0)).sum())))
    return with_interval(float(shares[0] - shares[1]), error, events, float(shares.mean()))


def add_q(rows: Sequence[Row]) -> None:
    """Give each row of a family of tests its `p` adjusted for false discovery, by Benjamini and Hochberg's method."""
    for row, q in zip(rows, scipy.stats.false_discovery_control([row["p"] for row in rows]).tolist(), strict=True):
        row["q"] = q


def _side_coefficient(products: Floats) -> Floats:
    """Solve by the pseudo-inverse, because a covariate may be constant or repeat another."""
    inverse = np.linalg.pinv(products[..., 1:, 1:], rcond=1e-10, hermitian=True)
    return np.asarray((inverse[..., 0, :] * products[..., 1:, 0]).sum(-1))


def jackknife_error(without_each: Floats, estimate: float) -> float:
    """Return the standard error from the estimates that each leave out one event."""
    return float(np.sqrt((len(without_each) - 1) * np.mean((without_each - estimate) ** 2)))


def with_interval(estimate: float, error: float, events: int, level: float) -> Difference:
    """Give an estimate its interval and p-value, from Student's t."""
    error = max(error, 1e-9)  # Or the rounding of equal figures would count as a difference.
    margin = error * float(scipy.stats.t.ppf(0.975, events - 1))
    p = 2 * float(scipy.stats.t.sf(abs(estimate) / error, events - 1))
    return Difference(estimate, estimate - margin, estimate + margin, p, events, level)
