"""Writes the methods paragraph of an export. Each sentence says only what the store shows."""

from collections.abc import Iterator

from triptych.tasks.sampling.methods_text import agreement_in_words, design_in_words, filters_in_words
from triptych.tasks.sources.registry import SOURCES
from triptych.tasks.text.phrases import counted, join_with_and
from triptych.tasks.tone.description import TONE_MODEL
from triptych.warehouse.exporting import Provenance
from triptych.warehouse.session import Row


def methods(provenance: Provenance) -> str:
    """Returns one paragraph on how the corpus was made."""
    parts = (_alignment, _chosen_candidates) if provenance.kind.has_triplets else (_chosen_groups,)
    return " ".join(sentence for part in (_collection, *parts) for sentence in part(provenance))


def partial_crawls_in_words(provenance: Provenance) -> str:
    """Says which days' crawls stopped early and what follows from that, or nothing if none did."""
    if not (days := [f"{row['first_day']} to {row['last_day']}" for row in provenance.partial_crawls]):
        return ""
    return (
        f"The crawl of {join_with_and(days)} was partial: it stopped early, having fetched the most promising pages "
        "first, so it favours events with similar headlines and says nothing about what an outlet lacked."
    )


def _collection(provenance: Provenance) -> Iterator[str]:
    panels, rules, contents = provenance.panels, provenance.study.rules, provenance.contents
    versions = provenance.versions.get("triptych")
    yield (
        f"We built the corpus with Triptych{f' {join_with_and(versions)}' if versions else ''}, which follows the "
        "method that Fan et al. (2019) used for BASIL."
    )
    if provenance.study.is_demo:
        yield "Its articles are the invented ones of Triptych's demo, and no outlet published them."
    present = provenance.exported_outlets or provenance.outlets_with_articles
    outlets = [
        join_with_and(names) + (f" ({panels.title_of(panel)})" * panels.has_groups)
        for panel in panels.panels
        if (names := [panels.name_of(key) for key in panel.outlets if key in present])
    ]
    used = [row for row in provenance.sources if row["exported" if contents["articles"] else "kept"]]
    sources = [entry.in_methods for source, entry in SOURCES.items() if any(row["source"] == source for row in used)]
    if outlets:
        yield (
            f"We gathered articles of {'; '.join(outlets) if panels.has_groups else join_with_and(outlets)}"
            f"{f', from {join_with_and(sources)}' if sources else ''}."
        )
    if provenance.has_listed_articles:
        yield "We chose some or all of them by lists of addresses, which need not hold all that an outlet published."
    if partial := partial_crawls_in_words(provenance):
        yield partial
    model = "a classifier that we trained" if provenance.study.politics_model else "Triptych's classifier"
    length = f"{rules.min_words:,} to {rules.max_words:,} words" if provenance.kind.has_triplets else "any length"
    yield (
        f"We kept those of {length} that were not editorials and that were political by their section, their "
        f"address or {model}."
    )
    if contents["unfiltered"]:
        yield f"The corpus also holds {counted(contents['unfiltered'], 'article')} that these filters would drop."


def _alignment(provenance: Provenance) -> Iterator[str]:
    if not provenance.panels.has_triplets:
        return
    selection = provenance.selection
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


def _chosen_candidates(provenance: Provenance) -> Iterator[str]:
    selection = provenance.selection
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
        yield f"Of the sample, there were {join_with_and(counts)}."
    if not provenance.groups:
        return
    yield _size(provenance)
    yield from _curation(provenance)
    if filters := filters_in_words(selection, "" if selection.status == "approved" else selection.status):
        yield f"The corpus is limited to those that {filters}."
    if selection.limit and selection.sample:
        yield f"The corpus takes at most the first {selection.limit:,} in the sample's random order."
    elif not selection.sample:
        best = f", but at most the {selection.limit:,} best ranked" if selection.limit else ""
        yield f"The corpus is not a random sample{best}."
    if not selection.sample:
        for sample in (each for each in provenance.samples if each.agreement):
            yield f"In a sample of the study's candidates, {agreement_in_words(sample).replace('Two', 'two', 1)}"


def _chosen_groups(provenance: Provenance) -> Iterator[str]:
    selection = provenance.selection
    yield provenance.kind.definition
    yield _size(provenance)
    if provenance.comparison:
        yield from _comparison(provenance.comparison)
    if filters := filters_in_words(selection, selection.status):
        yield f"The corpus is limited to the {provenance.noun}s that {filters}."
    if selection.limit:
        yield f"The corpus is not a random sample, but at most the {selection.limit:,} that most outlets reported."


def _comparison(held: Row) -> Iterator[str]:
    yield f"Its scope is {held['scope']}, without duplicates."
    if held["about"]:
        yield "An event is on the topic if those words are in a headline, or in the opening of half of its reports."
    if held["basis"] == "events":
        chosen = "the events that two panels or more reported"
    elif held["min_confidence"] is None:
        chosen = "the triplets that curators approved"
    else:
        chosen = f"approved triplets, and unchecked candidates with a confidence of {held['min_confidence']:g} or more"
    yield (
        f"We compared panels within {chosen}, which gave {counted(held['compared_articles'], 'article')} on "
        f"{counted(held['events'], 'event')}."
    )
    yield (
        "Credit lines, links, captions, subheadings and text that an outlet repeats across unrelated articles were "
        "left out, and agency copy did not count as an outlet's own."
    )
    yield "A model judged which sentences another panel's reports also tell, and it makes mistakes."
    yield (
        "Differences between panels come from regressions with a fixed effect for each event, adjusted for length, "
        "with jackknife errors over events. Terms were judged by sign tests on pairs of reports of equal length. "
        "We held the false discovery rate to 5% by Benjamini and Hochberg's method."
    )
    yield (
        "Rules found the people named, and the source of each quotation and paraphrase. On articles of the PolNeAR "
        "corpus (Newell et al. 2018) that they were not written on, they found the right named source for 96% of "
        "quotations and 93% of paraphrases. A person's side was a curator's, or else followed from the party that "
        "the articles gave them."
    )
    if held["is_complete"]:
        yield f"A sentence's tone toward each person whom it names was judged by {TONE_MODEL}."
        yield "Slant is the mean tone toward conservatives less that toward liberals, within events."


def _size(provenance: Provenance) -> str:
    contents = provenance.contents
    days = f", published from {contents['first_day']} to {contents['last_day']}" if contents["first_day"] else ""
    articles = counted(contents["distinct_articles"], "article")
    return f"The corpus has {counted(provenance.groups, provenance.noun)} ({articles}){days}."


def _curation(provenance: Provenance) -> Iterator[str]:
    decisions, triplets = provenance.decisions, provenance.groups
    if own := decisions["approved"] - decisions["imported"]:
        made = [
            f"{number:,} {how}"
            for number, how in (
                (decisions["mended"], "with an article swapped for another"),
                (decisions["by_hand"], "put together by hand"),
            )
            if number
        ]
        details = f" ({join_with_and(made)})" if made else ""
        yield f"Curators approved {'all' if own == triplets else f'{own:,}'} of them{details}."
    if decisions["imported"]:
        yield f"An existing corpus gave {decisions['imported']:,} of them."
    if decisions["rejected"]:
        yield f"Curators rejected {decisions['rejected']:,} of them."
    if unchecked := triplets - decisions["approved"] - decisions["rejected"]:
        yield f"No decision has been made on {'any' if unchecked == triplets else f'{unchecked:,}'} of them."
