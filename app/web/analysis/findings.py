"""Writes the report's opening sentences. A difference is claimed only if it holds up among all those tested."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from operator import itemgetter

from triptych.app.web.analysis.attention import Attention
from triptych.tasks.statistics.contrasts import MEASURES, Measure
from triptych.tasks.statistics.differences import FALSE_DISCOVERY_RATE
from triptych.tasks.text.phrases import join_with_and
from triptych.warehouse.comparison_figures import ComparisonFigures
from triptych.warehouse.panels import StoredPanels
from triptych.warehouse.session import Row

MOST_CLAIMS = 3
"""Of one measure."""
TERMS_NAMED = 2
"""Of one panel."""
_PERIODS = {
    "day": "on {:%Y-%m-%d}",
    "week": "in the week from {:%Y-%m-%d}",
    "month": "in {:%B %Y}",
    "quarter": "in the quarter from {:%B %Y}",
    "year": "in {:%Y}",
}

Finding = tuple[str, str]
"""The id of the section that has the figures, if there is one, and the words."""
Titles = dict[str, str]


def findings(figures: ComparisonFigures, attention: Sequence[Attention], panels: StoredPanels) -> list[Finding]:
    """Return what was covered, then how the panels differed, and then where they did not."""
    titles = {panel.key: panels.title_of(panel) for panel in panels.panels}
    found = [("attention", " ".join(_on_attention(attention, titles)))]
    unclear: list[Finding] = []
    if words := _on_lacking(figures.lacking, list(titles.values())):
        found.append(("lacking", words))
    slants = [row for row in figures.contrasts if row["measure"] == "slant"]
    (found if _claimed(slants) else unclear).append(("slant", _on_slant(slants, titles)))
    for measure in MEASURES:
        rows = [row for row in figures.contrasts if row["measure"] == measure.name]
        (found if _claimed(rows) else unclear).append((measure.name, _on_measure(measure, rows, titles)))
    terms = [row for row in figures.terms if row["is_panel"] and not row["is_avoided"]]
    within, overall = ([row for row in terms if row["is_within_events"] == each] for each in (True, False))
    if words := _on_terms(within, titles):
        found.append(("terms", f"On the same events, {words}."))
    elif figures.contrasts:
        section = "terms" if any(row["is_within_events"] for row in figures.terms) else ""
        unclear.append((section, _on_no_terms(within, titles, figures.basis["events"])))
    if words := _on_terms(overall, titles):
        found.append(("corpus-terms", f"Over all events, which also reflects what each covered, {words}."))
    if figures.contrasts and figures.lacking and not any(row["lacked"] for row in figures.lacking):
        unclear.append(("", _on_none_lacking(figures.lacking)))
    if figures.contrasts and (untested := _pairs(figures.contrasts, titles, has_figure=False)):
        pairs = " or ".join(f"{one} with {other}" for one, other in untested)
        unclear.insert(0, ("", f"Too few events are shared to compare {pairs}."))
    return [(section, words) for section, words in found + unclear if words]


def _on_attention(attention: Sequence[Attention], titles: Titles) -> Iterator[str]:
    stories = [each for each in attention if each.story]
    for each in attention[: 1 + len(attention) - len(stories)]:
        articles = f"{sum(each.articles):,} articles"
        if each.story:
            words = f"The largest story was “{each.story['name']}”, with {articles}"
        else:
            shares = zip(titles.values(), each.articles, each.all_articles, strict=True)
            took = join_with_and([f"{part / whole:.0%} in {title}" for title, part, whole in shares if whole])
            words = f"Their share of all political news was {took}" if each.contrasts else ""
        peak = f", and it peaked {_PERIODS[each.period].format(each.peak)}" if each.chart else ""
        yield from [f"{words}{peak}."] * bool(words)
    claims = [
        f"{titles[row['panel']]} gave more of its articles to {name} than {titles[row['other_panel']]} did, {_by(row)}."
        for each in attention
        for name in [f"“{each.story['name']}”" if each.story else "the scope"]
        for row in _claimed(each.contrasts)[:1]
    ]
    yield from claims[:MOST_CLAIMS]
    if not claims and (rows := [row for each in attention for row in each.contrasts]):
        yield f"In attention, {_compared(rows, titles)} did not clearly differ."


def _on_lacking(rows: Sequence[Row], titles: Sequence[str]) -> str:
    counts = [
        f"{row['statuses']['not_found']:,} of {row['events']:,} from {titles[row['position'] - 1]}"
        for row in rows
        if "not_found" in row["statuses"]
    ]
    opening = "Of the events that the other panels reported widely, the study holds nothing on"
    return f"{opening} {join_with_and(counts)}, although it has the usual articles of those days." if counts else ""


def _on_none_lacking(rows: Sequence[Row]) -> str:
    unknown = sum(row["statuses"].get("too_little_data", 0) for row in rows)
    doubt = f" In {unknown:,} of {sum(row['events'] for row in rows):,} cases the study holds too few articles to tell."
    return f"No panel clearly lacked an event that the others reported widely.{doubt * bool(unknown)}"


def _on_slant(rows: Sequence[Row], titles: Titles) -> str:
    if claimed := _claimed(rows)[:MOST_CLAIMS]:
        claims = [
            f"in {titles[row['panel']]} than in {titles[row['other_panel']]} {_by(row, False)}" for row in claimed
        ]
        opening = "On the same events, the tone toward conservatives less that toward liberals was higher"
        return f"{opening} {join_with_and(claims)}. Tone runs from −1 to 1."
    if not rows:
        return ""
    widest = max(max(-row["low"], row["high"]) for row in rows)
    return (
        f"On the same events, {_compared(rows, titles)} did not clearly differ in how far their tone favoured one "
        f"side. The intervals allow a difference of up to {widest:.2f}, where tone runs from −1 to 1."
    )


def _on_measure(measure: Measure, rows: Sequence[Row], titles: Titles) -> str:
    if claimed := _claimed(rows)[:MOST_CLAIMS]:
        return " ".join(
            f"At equal length, the {measure.phrase.format(subject=subject)} was higher "
            + join_with_and(list(_comparisons([row for row in claimed if row["subject"] == subject], measure, titles)))
            + "."
            for subject in dict.fromkeys(row["subject"] for row in claimed)
        )
    if not rows or rows[0]["subject"] is not None:
        return ""
    widest = _amount(max(max(-row["low"], row["high"]) for row in rows), measure.is_share)
    proviso = ", once the number of tests is allowed for" * any(row["low"] * row["high"] > 0 for row in rows)
    return (
        f"At equal length, {_compared(rows, titles)} did not clearly differ in the {measure.phrase}{proviso}. The "
        f"intervals allow a difference of up to {widest}{' points' * measure.is_share}."
    )


def _compared(rows: Sequence[Row], titles: Titles) -> str:
    """Name the panels that some differences are between, so that nothing is said of a pair without a figure."""
    if not _pairs(rows, titles, has_figure=False):
        return "the panels"
    first, *others = (f"{one} and {other}" for one, other in _pairs(rows, titles, has_figure=True))
    return first + "".join(f", like {pair}," for pair in others)


def _pairs(rows: Sequence[Row], titles: Titles, *, has_figure: bool) -> list[tuple[str, str]]:
    """Return the titles of the pairs of panels that have a difference among the rows, or of those that have none."""
    found = [{row["panel"], row["other_panel"]} for row in rows]
    pairs = (pair for pair in combinations(titles, 2) if (set(pair) in found) == has_figure)
    return [(titles[one], titles[other]) for one, other in pairs]


def _comparisons(rows: Sequence[Row], measure: Measure, titles: Titles) -> Iterator[str]:
    for panel, own in groupby(rows, itemgetter("panel")):
        for number, row in enumerate(own):
            higher = "" if number else f"in {titles[panel]} "
            yield f"{higher}than in {titles[row['other_panel']]} {_by(row, measure.is_share)}"


def _on_terms(rows: Sequence[Row], titles: Titles) -> str:
    """Names and titles are left out, since most are house style."""
    clauses: list[str] = []
    for key, title in titles.items():
        terms: list[str] = []
        for row in [row for row in rows if row["panel"] == key and not row["is_name"]][:TERMS_NAMED]:
            shares = (
                "{:.0%} against {:.0%}"
                if clauses or terms
                else "in {:.0%} of its reports against {:.0%} of the others’"
            )
            terms.append(f"“{row['spelling']}” ({shares.format(row['share'], row['other_share'])})")
        clauses += [f"{title} more often wrote {join_with_and(terms)}"] * bool(terms)
    return "; ".join(clauses)


def _on_no_terms(names: Sequence[Row], titles: Titles, events: int) -> str:
    words = f"On the same {events:,} events, no panel clearly used any word more than the others"
    if not names:
        return f"{words}."
    return f"{words}, apart from names and titles such as “{names[0]['spelling']}” in {titles[names[0]['panel']]}."


def _claimed(rows: Sequence[Row]) -> list[Row]:
    """Return the differences that hold up, the surest first, each turned so that its first panel is the higher."""
    held = sorted((row for row in rows if row["q"] <= FALSE_DISCOVERY_RATE), key=lambda row: row["q"])
    return [row if row["estimate"] > 0 else _turned(row) for row in held]


def _turned(row: Row) -> Row:
    sides = {"panel": row["other_panel"], "other_panel": row["panel"]}
    return row | sides | {"estimate": -row["estimate"], "low": -row["high"], "high": -row["low"]}


def _by(row: Row, is_share: bool = True) -> str:
    estimate, low, high = (_amount(row[name], is_share) for name in ("estimate", "low", "high"))
    return f"by {estimate}{' points' * is_share} (95% interval {low} to {high}; {row['events']:,} events)"


def _amount(value: float, is_share: bool) -> str:
    return f"{100 * value:.1f}" if is_share else f"{value:.2f}"
