"""Writes the methods paragraph of an export. Each sentence says only what the store shows."""

from collections.abc import Iterator, Sequence

from triptych.tasks.sampling.methods_text import agreement_in_words, counted, design_in_words, filters_in_words
from triptych.tasks.sources.registry import SOURCES
from triptych.warehouse.exporting import Provenance, Selection


def methods(provenance: Provenance, selection: Selection) -> str:
    """Returns one paragraph on how the corpus was made."""
    parts = (_gathering(provenance), _aligning(provenance, selection), _choosing(provenance, selection))
    return " ".join(sentence for part in parts for sentence in part)


def listed(phrases: Sequence[str]) -> str:
    """Joins phrases as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def partial_crawls_in_words(provenance: Provenance) -> str:
    """Says which days' crawls stopped early and what follows from that, or nothing if none did."""
    if not (days := [f"{row['first_day']} to {row['last_day']}" for row in provenance.partial_crawls]):
        return ""
    return (
        f"The crawl of {listed(days)} was partial: it stopped early, having fetched the most promising pages first, "
        "so it favours events with similar headlines and says nothing about what an outlet lacked."
    )


def _gathering(provenance: Provenance) -> Iterator[str]:
    panels, rules, contents = provenance.panels, provenance.study.rules, provenance.contents
    versions = provenance.versions.get("triptych")
    yield (
        f"We built the corpus with Triptych{f' {listed(versions)}' if versions else ''}, which follows the method that "
        "Fan et al. (2019) used for BASIL."
    )
    if provenance.study.is_demo:
        yield "Its articles are the invented ones of Triptych's demo, and no outlet published them."
    outlets = [
        listed(list(map(panels.name_of, panel.outlets))) + (f" ({panels.title_of(panel)})" * panels.has_groups)
        for panel in panels.panels
    ]
    used = [row for row in provenance.sources if row["exported" if contents["articles"] else "kept"]]
    sources = [entry.in_methods for source, entry in SOURCES.items() if any(row["source"] == source for row in used)]
    yield (
        f"We gathered articles of {'; '.join(outlets) if panels.has_groups else listed(outlets)}"
        f"{f', from {listed(sources)}' if sources else ''}."
    )
    if partial := partial_crawls_in_words(provenance):
        yield partial
    model = "a classifier that we trained" if provenance.study.politics_model else "Triptych's classifier"
    yield (
        f"We kept those of {rules.min_words:,} to {rules.max_words:,} words that were not editorials and that were "
        f"political by their section, their address or {model}."
    )
    if contents["unfiltered"]:
        yield f"The corpus also holds {counted(contents['unfiltered'], 'article')} that these filters would drop."


def _aligning(provenance: Provenance, selection: Selection) -> Iterator[str]:
    if not provenance.panels.has_triplets:
        return
    rules, unit = provenance.study.rules, "panel" if provenance.panels.has_groups else "outlet"
    yield (
        f"A candidate triplet is one article of each {unit}, published within {counted(rules.window_days, 'day')} of "
        "one another, and its confidence is a model's estimate of the chance that all three report the same event."
    )
    if selection.paper_picks or (selection.sample and provenance.samples[0].design.paper_picks):
        yield (
            "As in Fan et al., articles were matched by the TF-IDF cosine of their title and first "
            f"{counted(rules.lead_sentences, 'sentence')}."
        )


def _choosing(provenance: Provenance, selection: Selection) -> Iterator[str]:
    contents = provenance.contents
    if selection.sample:
        (sample,) = provenance.samples
        yield design_in_words(sample)
        yield agreement_in_words(sample)
        outcomes = ("approved", "mended", "rejected", "retired", "disputed", "pending")
        words = {
            "mended": "approved with another article",
            "retired": "left out for sharing an article with an approved triplet",
            "pending": "not yet decided",
        }
        counts = [f"{sample.count(each):,} {words.get(each, each)}" for each in outcomes if sample.count(each)]
        yield f"Of the sample, there were {listed(counts)}."
    if not contents["articles"]:
        return
    triplets, approved = contents["articles"] // 3, contents["approved"]
    days = f", published from {contents['first_day']} to {contents['last_day']}" if contents["first_day"] else ""
    yield (
        f"The corpus has {counted(triplets, 'triplet' if approved == triplets else 'candidate')} "
        f"({counted(contents['distinct_articles'], 'article')}){days}."
    )
    yield from _curating(provenance, triplets)
    if filters := filters_in_words(selection, "" if selection.status == "approved" else selection.status):
        yield f"The corpus is limited to those that {filters}."
    if selection.most and selection.sample:
        yield f"The corpus takes at most the first {selection.most:,} in the sample's random order."
    elif not selection.sample:
        best = f", but at most the {selection.most:,} best ranked" if selection.most else ""
        yield f"The corpus is not a random sample{best}."
    if not selection.sample:
        for sample in (each for each in provenance.samples if each.agreement):
            yield f"In a sample of the study's candidates, {agreement_in_words(sample).replace('Two', 'two', 1)}"


def _curating(provenance: Provenance, triplets: int) -> Iterator[str]:
    contents = provenance.contents
    if own := contents["approved"] - contents["imported"]:
        made = [
            f"{number:,} {how}"
            for number, how in (
                (contents["mended"], "with an article swapped for another"),
                (contents["by_hand"], "put together by hand"),
            )
            if number
        ]
        details = f" ({listed(made)})" if made else ""
        yield f"Curators approved {'all' if own == triplets else f'{own:,}'} of them{details}."
    if contents["imported"]:
        yield f"An existing corpus gave {contents['imported']:,} of them."
    if contents["rejected"]:
        yield f"Curators rejected {contents['rejected']:,} of them."
    if unchecked := triplets - contents["approved"] - contents["rejected"]:
        yield f"No decision has been made on {'any' if unchecked == triplets else f'{unchecked:,}'} of them."
