"""Draws a sample from the study's candidates, and stores it by name."""

import logging
from collections.abc import Mapping, Sequence

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.sampling import Design
from triptych.tasks.sampling.selecting import doubles_wanted, select, strata_of
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.publishing import publish_or_warn
from triptych.warehouse.rivals import without_rivals
from triptych.warehouse.samples import Sample, add_sample, population_of, read_samples, sample_names
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

logger = logging.getLogger(__name__)


def draw_sample(store: Store, name: str, design: Design) -> Sample:
    """Draws and stores a sample. Asking for the same one again returns it as it was drawn."""
    with store.writing() as session:
        triplet_panels(session)
        if name not in sample_names(session):
            store_sample(session, name, design)
        (sample,) = read_samples(session, name)
    if sample.design != design:
        raise TriptychError(
            f"The sample {name} was drawn on {sample.drawn_at:%Y-%m-%d} with other options, and a sample never "
            "changes. Give the new one another name."
        )
    publish_or_warn(store)
    return sample


def store_sample(session: Session, name: str, design: Design) -> None:
    """Draws a sample under a name that is still free, and warns of whatever falls short of its design."""
    # Candidates that share an article could not all be approved.
    population = without_rivals(population_of(session, design), Members.of)
    if not population:
        raise TriptychError("There is no such candidate to draw. Align first, or loosen the filters.")
    if design.one_per_event and not any(candidate["event_id"] for candidate in population):
        raise TriptychError("These candidates are in no event yet. Run `triptych align`, or give --several-per-event.")
    strata = strata_of(population, design.stratify)
    members = select(strata, design)
    add_sample(session, name, design, len(population), pa.Table.from_pylist(members))
    _warn_of_shortfalls(design, strata, members)


def _warn_of_shortfalls(design: Design, strata: Mapping[str, list[Row]], members: Sequence[Row]) -> None:
    if len(members) < design.size:
        logger.warning(f"You asked for {design.size:,}, and the sample has the whole population of {len(members):,}.")
    if missed := sorted(strata.keys() - {member["stratum"] for member in members}):
        logger.warning(
            f"{len(missed):,} of the {len(strata):,} strata got no candidate, the first of them {missed[0]}. "
            "A larger sample, or one with equal numbers, would have them."
        )
    doubles, wanted = sum(member["is_double"] for member in members), doubles_wanted(design, len(members))
    if doubles < wanted:
        logger.warning(
            f"Only {doubles:,} go to two curators, and not {wanted:,}, because the others are decided or retired."
        )
