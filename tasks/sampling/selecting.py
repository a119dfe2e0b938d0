"""Chooses a sample's members. Chance is a hash of the seed and the candidate's id, so every machine draws alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from triptych.config.fingerprint import fingerprint
from triptych.config.sampling import Design
from triptych.warehouse.session import Row

CONFIDENCE_BANDS = 5


def strata_of(population: Iterable[Row], stratify: Sequence[str]) -> dict[str, list[Row]]:
    """Groups candidates by the name of their stratum, such as "2019, 0.8–1.0"."""
    strata = defaultdict(list)
    for candidate in population:
        strata[", ".join(_label(candidate, by) for by in stratify) or "all"].append(candidate)
    return dict(strata)


def select(strata: Mapping[str, list[Row]], design: Design) -> list[Row]:
    """Returns the members in a random order, each with its place, stratum and weight, and whether two judge it."""
    numbers = allocate({name: len(candidates) for name, candidates in strata.items()}, design)
    drawn = [
        candidate | {"stratum": name, "weight": len(strata[name]) / number}
        for name, number in numbers.items()
        for candidate in sorted(strata[name], key=_chance(design, "draw"))[:number]
    ]
    # A decision that stands would be seen, so only candidates that nobody has decided can be judged blind.
    unseen = sorted((each for each in drawn if each["is_unseen"]), key=_chance(design, "double"))
    doubles = {each["candidate_id"] for each in unseen[: doubles_wanted(design, len(drawn))]}
    return [
        {name: each[name] for name in ("candidate_id", "stratum", "weight")}
        | {"place": place, "is_double": each["candidate_id"] in doubles}
        for place, each in enumerate(sorted(drawn, key=_chance(design, "order")), 1)
    ]


def doubles_wanted(design: Design, drawn: int) -> int:
    """Returns how many of the drawn should go to two curators. Any share above 0 gives at least one."""
    return max(1, round(design.double_share * drawn)) if design.double_share else 0


def allocate(sizes: Mapping[str, int], design: Design) -> dict[str, int]:
    """Shares the sample out among the strata: equally as far as they reach, or else by largest remainder."""
    total = sum(sizes.values())
    left = min(design.size, total)
    # Ties fall by chance, or the earliest years would always get the odd ones.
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


def _chance(design: Design, purpose: str) -> Callable[[Row], str]:
    return lambda candidate: fingerprint(design.seed, purpose, candidate["candidate_id"])


def _label(candidate: Row, by: str) -> str:
    if by != "confidence":
        day = candidate["published_on"]
        return day.isoformat()[: 4 if by == "year" else 7] if day else "undated"
    if candidate["confidence"] is None:
        return "no confidence"
    band = min(int(candidate["confidence"] * CONFIDENCE_BANDS), CONFIDENCE_BANDS - 1)
    return f"{band / CONFIDENCE_BANDS:.1f}–{(band + 1) / CONFIDENCE_BANDS:.1f}"
