"""Says how a sample was drawn and how far its curators agree, in sentences that a paper can use."""

from triptych.warehouse.samples import Sample

_STRATIFIERS = {"year": "year", "month": "month", "confidence": "confidence band"}


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, as in "1 candidate" and "1,200 candidates"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def design_in_words(sample: Sample) -> str:
    """Says what a sample was drawn from, and how."""
    design = sample.design
    limits = [
        design.status and f"were {design.status} at the time",
        design.paper_picks and "were picked by the method of Fan et al.",
        design.min_confidence and f"had a confidence of {design.min_confidence:g} or more",
        design.first_day and f"dated from {design.first_day} or later",
        design.last_day and f"dated from {design.last_day} or earlier",
    ]
    among = f", among those that {' and '.join(each for each in limits if each)}" if any(limits) else ""
    strata = " and ".join(_STRATIFIERS[by] for by in design.stratify)
    shares = "with equal numbers as far as the strata reached" if design.equal else "in proportion to the strata"
    how = f", stratified by {strata}, {shares}" if strata else ""
    return (
        f"{counted(sample.drawn, 'candidate')} {'was' if sample.drawn == 1 else 'were'} drawn at random (seed "
        f"{design.seed}) from a population of {sample.population:,}{how}. "
        f"The population was the best candidate of each {'event' if design.one_per_event else 'first article'}{among}, "
        "without any that shared an article with a better one."
    )


def agreement_in_words(sample: Sample) -> str:
    """Says how many of a sample two curators have judged, and how far they agree."""
    if not sample.doubles:
        return "No candidate of the sample was given to two curators, so their agreement is unknown."
    if not (agreed := sample.agreement):
        return f"{sample.doubles:,} of the sample went to two curators, and none has both judgements yet."
    judged = counted(agreed.pairs, "candidate")
    if agreed.pairs < sample.doubles:
        judged += f" of the {sample.doubles:,} given to them"
    kappa = (
        "kappa is undefined, as every answer was the same"
        if agreed.kappa is None
        else f"Cohen's kappa {agreed.kappa:z.2f}"
    )
    return (
        f"Two curators, each without seeing the other's answer, judged whether all three articles report the same "
        f"event for {judged}, and agreed on {agreed.agreement:.0%} ({kappa})."
    )
