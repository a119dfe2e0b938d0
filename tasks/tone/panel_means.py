"""Estimates each panel's mean of some figure of sentences, as if all panels had reported the same events."""

from dataclasses import dataclass

import numpy as np

from triptych.tasks.arrays import Flags, Floats
from triptych.tasks.statistics.differences import LEAST_EVENTS, Difference, jackknife_error, with_interval

MOST_WEIGHT = 8
"""However long a panel's reports of one event are, they count for less than so many lone sentences."""


@dataclass(frozen=True)
class PanelMeans:
    """Each panel's mean, adjusted for events. The arrays with two axes have a row an event and a column a panel."""

    estimates: Floats
    without_each: Floats
    """The estimates again, with that event left out."""
    is_used: Flags

    def less(self, other: "PanelMeans") -> "PanelMeans":
        """Return these figures less some others of the same events, for the panels that have both."""
        has_both = self.is_used.any(0) & other.is_used.any(0)
        is_used = (self.is_used | other.is_used) & has_both
        return PanelMeans(self.estimates - other.estimates, self.without_each - other.without_each, is_used)

    def of(self, panel: int, less_panel: int | None = None) -> Difference | None:
        """Return one panel's figure, or its difference from another's, with a 95% interval."""
        panels = [panel] if less_panel is None else [panel, less_panel]
        events = int(self.is_used[:, panels].all(1).sum())
        if events < LEAST_EVENTS:
            return None
        signs = np.array([1, -1][: len(panels)])
        estimate = float(self.estimates[panels] @ signs)
        error = jackknife_error(self.without_each[self.is_used.any(1)][:, panels] @ signs, estimate)
        # Events that all agree have no spread, and yet the next one might differ.
        return with_interval(estimate, max(error, 0.5 / events), events, float(self.estimates[panels].mean()))


def panel_means(sums: Floats, sentences: Floats) -> PanelMeans:
    """Fit each panel's mean in each event as an effect of the event plus one of the panel, by weighted least squares.

    An event counts if two panels have sentences in it, and a panel counts if it has enough such events.
    """
    is_used = sentences > 0
    for _ in range(sentences.shape[1]):  # Leaving one panel out can leave another with too few events.
        is_used &= (is_used.sum(1, keepdims=True) > 1) & (is_used.sum(0) >= LEAST_EVENTS)
    if not is_used.any():
        return PanelMeans(np.zeros(sums.shape[1]), np.zeros(sums.shape), is_used)
    means = sums / np.maximum(sentences, 1)
    weights = is_used * sentences / (1 + sentences / MOST_WEIGHT)
    shares = weights / np.maximum(weights.sum(1, keepdims=True), 1e-9)
    # Each event's part of the normal equations, so that leaving one out is a subtraction.
    matrices = weights[:, :, None] * (np.eye(sums.shape[1]) - shares[:, None, :])
    parts = (matrices, weights * (means - (shares * means).sum(1, keepdims=True)), weights, weights * means)
    estimates = _solve(*(part.sum(0) for part in parts))
    without_each, has_part = np.tile(estimates, (len(sums), 1)), is_used.any(1)
    without_each[has_part] = _solve(*(part.sum(0) - part[has_part] for part in parts))
    return PanelMeans(estimates, without_each, is_used)


def _solve(matrix: Floats, deviations: Floats, weights: Floats, weighted_means: Floats) -> Floats:
    effects = (np.linalg.pinv(matrix, rcond=1e-10, hermitian=True) @ deviations[..., None])[..., 0]
    mean_event = (weighted_means - weights * effects).sum(-1, keepdims=True) / weights.sum(-1, keepdims=True)
    return np.asarray(mean_event + effects)
