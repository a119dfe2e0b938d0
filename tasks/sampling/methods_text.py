"""Writes the sentences for a paper's methods on how a sample was drawn and how far its curators agree."""

from triptych.config.exports import ExportOptions
from triptych.config.sampling import SampleDesign
from triptych.tasks.text.phrases import counted
from triptych.warehouse.samples import Sample

_STRATIFIERS = {"year": "year", "month": "month", "confidence": "confidence band"}


def filters_in_words(filters: SampleDesign | ExportOptions, status: str | None) -> str:
    """Completes "those that ...", or returns nothing if there is no filter."""
    limits = [
        status and f"were {status} at the time",
        filters.paper_picks and "were picked by the method of Fan et al. (2019)",
        filters.min_confidence and f"had a confidence of {filters.min_confidence:g} or more",
        filters.first_day and f"dated from {filters.first_day} or later",
        filters.last_day and f"dated from {filters.last_day} or earlier",
    ]
    return " and ".join(each for each in limits if each)


def design_in_words(sample: Sample) -> str:
    """Says what a sample was drawn from, and how."""
    design = sample.design
    filters = filters_in_words(design, design.status)
    among = f", among those that {filters}" if filters else ""
    strata = " and ".join(_STRATIFIERS[by] for by in design.stratify)
    shares = "with equal numbers as far as the strata reached" if design.equal else "in proportion to the strata"
    how = f", stratified by {strata}, {shares}" if strata else ""
    return (
        f"A sample of {counted(sample.drawn, 'candidate')} was drawn at random (seed "
        f"{design.seed}) from a population of {sample.population:,}{how}. "
        f"The population was the best candidate of each {'event' if design.one_per_event else 'first article'}{among}, "
        "without any that shared an article with a better one."
    )


def agreement_in_words(sample: Sample) -> str:
    """Says how many of a sample two curators have judged, and how far they agree."""
    if not sample.doubles:
        return "No candidate of the sample was given to two curators, so their agreement is unknown."
    if not (agreed := sample.agreement):
        return f"Of the sample, {sample.doubles:,} went to two curators, and none has both judgements yet."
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
