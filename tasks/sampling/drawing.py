"""Draws a sample of candidates and stores it. Random order is a hash of seed and id, so every machine draws alike."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.config.sampling import SampleDesign
from triptych.warehouse.curation.decisions import Members, without_rivals
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.publishing import publish_or_warn
from triptych.warehouse.samples import Sample, add_sample, population_of, read_samples, sample_names
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

CONFIDENCE_BANDS = 5

logger = logging.getLogger(__name__)


def draw_sample(store: Store, name: str, design: SampleDesign) -> Sample:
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


def store_sample(session: Session, name: str, design: SampleDesign) -> None:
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


def _warn_of_shortfalls(design: SampleDesign, strata: Mapping[str, list[Row]], members: Sequence[Row]) -> None:
    if len(members) < design.size:
        logger.warning(f"You asked for {design.size:,}, and the sample has the whole population of {len(members):,}.")
    if missed := sorted(strata.keys() - {member["stratum"] for member in members}):
        logger.warning(
            f"{len(missed):,} of the {len(strata):,} strata got no candidate, the first of them {missed[0]}. "
            "A larger sample, or one with equal numbers, would have them."
        )
    doubles, wanted = sum(member["is_double"] for member in members), number_judged_twice(design, len(members))
    if doubles < wanted:
        logger.warning(
            f"Only {doubles:,} go to two curators, and not {wanted:,}, because the others are decided or retired."
        )


def strata_of(population: Iterable[Row], stratify: Sequence[str]) -> dict[str, list[Row]]:
    """Groups candidates by the name of their stratum, such as "2019, 0.8–1.0"."""
    strata = defaultdict(list)
    for candidate in population:
        strata[", ".join(_stratum_label(candidate, by) for by in stratify) or "all"].append(candidate)
    return dict(strata)


def select(strata: Mapping[str, list[Row]], design: SampleDesign) -> list[Row]:
    """Returns the members in a random order, each with its place, stratum and weight, and whether two judge it."""
    numbers = allocate({name: len(candidates) for name, candidates in strata.items()}, design)
    drawn = [
        candidate | {"stratum": name, "weight": len(strata[name]) / number}
        for name, number in numbers.items()
        for candidate in sorted(strata[name], key=_random_key(design, "draw"))[:number]
    ]
    # A decision that stands would be seen, so only candidates that nobody has decided can be judged blind.
    unseen = sorted((each for each in drawn if each["is_unseen"]), key=_random_key(design, "double"))
    doubles = {each["candidate_id"] for each in unseen[: number_judged_twice(design, len(drawn))]}
    return [
        {name: each[name] for name in ("candidate_id", "stratum", "weight")}
        | {"place": place, "is_double": each["candidate_id"] in doubles}
        for place, each in enumerate(sorted(drawn, key=_random_key(design, "order")), 1)
    ]


def number_judged_twice(design: SampleDesign, drawn: int) -> int:
    """Returns how many of the drawn should go to two curators. Any share above 0 gives at least one."""
    return max(1, round(design.double_share * drawn)) if design.double_share else 0


def allocate(sizes: Mapping[str, int], design: SampleDesign) -> dict[str, int]:
    """Divides the sample among the strata: equally as far as their sizes allow, or else by largest remainder."""
    total = sum(sizes.values())
    left = min(design.size, total)
    # Ties break at random, or the earliest years would always get the odd ones.
    names = sorted(sizes, key=lambda name: fingerprint(design.seed, name))
    if design.equal:
        numbers = {}
        for done, name in enumerate(sorted(names, key=sizes.__getitem__)):
            numbers[name] = min(sizes[name], left // (len(names) - done))
            left -= numbers[name]
        return numbers
    numbers = {name: left * sizes[name] // total for name in names}
    by_remainder = sorted(names, key=lambda name: -(left * sizes[name] % total))
    for name in by_remainder[: left - sum(numbers.values())]:
        numbers[name] += 1
    return numbers


def _random_key(design: SampleDesign, purpose: str) -> Callable[[Row], str]:
    return lambda candidate: fingerprint(design.seed, purpose, candidate["candidate_id"])


def _stratum_label(candidate: Row, by: str) -> str:
    if by != "confidence":
        day = candidate["published_on"]
        return day.isoformat()[: 4 if by == "year" else 7] if day else "undated"
    if candidate["confidence"] is None:
        return "no confidence"
    band = min(int(candidate["confidence"] * CONFIDENCE_BANDS), CONFIDENCE_BANDS - 1)
    return f"{band / CONFIDENCE_BANDS:.1f}–{(band + 1) / CONFIDENCE_BANDS:.1f}"
