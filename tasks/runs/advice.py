"""Says what in a run's result needs attention: why there are no candidates, or a limit that skews the corpus."""

import shlex
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from triptych.config.alignment import AlignmentRules
from triptych.config.outlets import Outlet, bundled_outlets
from triptych.config.panels import Panel, panels_text
from triptych.config.run_options import DateRange
from triptych.config.study import StudySettings
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn, refusal_in_words, refuses_on
from triptych.warehouse.runs import RunRequest
from triptych.warehouse.session import Row
from triptych.warehouse.status import RunSummary

UNEVEN_SHARE = 0.25
"""A word limit is uneven if the shares that it drops of two outlets are this far apart."""
FEWEST_ARTICLES = 20
"""An outlet with fewer has no share worth comparing."""

PARTIAL_RUN = (
    "This run stopped early, and is recorded as partial. It favours events with similar headlines, and says nothing "
    "about what an outlet lacked. Run it again with a higher limit, or with none, to go on from here."
)

LIVE_PANELS = "right=fox+nypost+breitbart,centre=abc+cbs+npr,left=guardian+nbc+vox"
"""Panels whose outlets all have bundled feeds."""

_SEEN_TO_ALLOW = ("cbs", "fox")
"""Their robots.txt let Common Crawl's crawler in as late as June 2026. Of the other substitutes it is unknown."""
_OTHER_PANELS = "put another outlet in its place with --panels (`triptych outlets` shows where each can be had)"
_OWN_COPIES = "add your own licensed copies with `triptych import`"
_MAY_BE_REMOVED = "A publisher can refuse Common Crawl's crawler, or have its captures removed."


def advice_on(
    summary: RunSummary,
    request: RunRequest,
    study: StudySettings,
    told_of: Sequence[str] = (),
    reads_common_crawl: bool = False,
) -> list[str]:
    """Return the warnings with which a run ends. `told_of` are outlets that it has already called empty."""
    when = "" if request.dates == DateRange() else " for these dates"
    outlets, warnings = {outlet.key: outlet for outlet in study.outlets}, []
    for row in (row for row in summary.outlets if row["outlet"] not in told_of):
        name = f"{row['name']} ({row['outlet']})"
        if not row["articles"]:
            is_alone = any(panel.outlets == (row["outlet"],) for panel in study.panels)
            need = ", and each panel needs some" if is_alone else ""
            cause = f" {_why_not_in_common_crawl([outlets[row['outlet']]], request)}" if reads_common_crawl else ""
            warnings.append(f"{name} yielded no articles{when}{need}.{cause} Either {_OTHER_PANELS}, or {_OWN_COPIES}.")
        elif not row["kept"] and not request.no_filter:
            warnings.append(
                f"{name} has {row['articles']:,} articles{when}, but the filters kept none. The funnel counts the "
                "reasons, and the columns `verdict` and `evidence` of `articles` give each article's."
            )
    if not (warnings or told_of or summary.has_candidates) and len(study.panels) == 3:
        warnings.append(
            f"There is no candidate to review{when}: no article has partners in both other panels within the "
            "window. Widen the dates, or --window-days."
        )
    return warnings + ([] if request.no_filter else _uneven_limits(summary.outlets, study.rules))


def possible_substitutes(study: StudySettings, dates: DateRange) -> list[Outlet]:
    """Return the bundled outlets outside a study that Common Crawl may hold for all of some days, the surest first."""
    in_study = {domain for outlet in study.outlets for domain in (outlet.key, *outlet.domains)}
    others = (outlet for outlet in bundled_outlets() if in_study.isdisjoint((outlet.key, *outlet.domains)))
    possible = (outlet for outlet in others if not (outlet.withdrawn or refuses_on(outlet, dates.last)))
    return sorted(possible, key=lambda outlet: outlet.key not in _SEEN_TO_ALLOW)


def advice_on_empty_panels(
    study: StudySettings,
    empty: Sequence[Panel],
    with_captures: Sequence[str] | None,
    request: RunRequest,
    data_dir: Path,
) -> str:
    """Say that some panels have no articles, and give the command that puts other outlets in their place.

    `with_captures` are the other outlets that the index has shown to have some, or None if it was not asked.
    """
    outlets = [outlet for outlet in study.outlets if any(outlet.key in panel.outlets for panel in empty)]
    names = " or ".join(f"{outlet.name} ({outlet.key})" for outlet in outlets)
    lack = (
        f"Nothing of {names} is stored or can be fetched for these dates, so there can be no triplet. "
        f"{_why_not_in_common_crawl(outlets, request)}"
    )
    possible = [outlet.key for outlet in possible_substitutes(study, request.dates)]
    others = possible if with_captures is None else with_captures
    if len(others) < len(empty):
        other_dates = "" if all(map(is_withdrawn, outlets)) else "try other dates, "
        return f"{lack} Either {other_dates}{_OTHER_PANELS}, or {_OWN_COPIES}."
    substitutes = dict(zip(empty, (Panel(key, (key,)) for key in others), strict=False))
    words = ["--panels", panels_text([substitutes.get(panel, panel) for panel in study.panels])]
    if request.command == "keep-current":  # The study remembers its panels, so the next scheduled run takes them.
        words = ["align", *words]
    else:
        words = ["run", "--from", str(request.dates.first), "--to", str(min(request.dates.last, date.today())), *words]
        words += ["--source", "cc-news"] * (request.sources.get("source") == "cc-news")
        words += [word for name, most in request.limits.items() for word in (f"--{name.replace('_', '-')}", str(most))]
    fitness = "are not known to refuse it then" if with_captures is None else "do have captures then"
    return (
        f"{lack} These bundled outlets {fitness}: {', '.join(others)}. "
        f"Either {_OWN_COPIES}, or use one of them: {_command(words, data_dir)}"
    )


def advice_on_uncrawled_days(lack: str, study: StudySettings, data_dir: Path) -> str:
    """Follow a sentence on days that no crawl covers yet with the command for today's news."""
    with_feeds = {outlet.key for outlet in study.outlets if outlet.feeds != ()}
    panels = ["--panels", LIVE_PANELS] * any(with_feeds.isdisjoint(panel.outlets) for panel in study.panels)
    return (
        f"{lack} A main crawl comes about once a month. The news of the last day or two, and from now on, can be had "
        f"from the outlets' feeds: {_command(['run', '--source', 'live', *panels], data_dir)}"
    )


def _command(words: Sequence[str], data_dir: Path) -> str:
    folder = [] if data_dir.resolve() == Path("data").resolve() else ["--data-dir", str(data_dir)]
    return shlex.join(["triptych", *words, *folder])


def _why_not_in_common_crawl(outlets: Sequence[Outlet], request: RunRequest) -> str:
    def cause(outlet: Outlet) -> str:
        if refuses_on(outlet, request.dates.first):  # A licence would not help then.
            return f"{refusal_in_words(outlet)}."
        if is_withdrawn(outlet):
            return (
                f"{outlet.name} has withdrawn from Common Crawl, so none of its pages are read from there; if you have "
                f"a licence for them, put `withdrawn = false` under [{outlet.key}] in an outlets file."
            )
        return _MAY_BE_REMOVED

    return " ".join(dict.fromkeys(map(cause, outlets)))


def _uneven_limits(outlets: list[Row], rules: AlignmentRules) -> list[str]:
    judged = [(outlet, outlet["kept"] + outlet["too_short"] + outlet["too_long"]) for outlet in outlets]
    warnings = []
    for verdict, limit, flag in (("too_long", rules.max_words, "max"), ("too_short", rules.min_words, "min")):
        shares = sorted((outlet[verdict] / all_, outlet["name"]) for outlet, all_ in judged if all_ >= FEWEST_ARTICLES)
        if shares and shares[-1][0] - shares[0][0] >= UNEVEN_SHARE:
            (least, spared), (most, hit) = shares[0], shares[-1]
            warnings.append(
                f"The limit of {limit:,} words is uneven: it drops {most:.0%} of the political news of {hit}, and "
                f"{least:.0%} of that of {spared}. --{flag}-words changes it, and fetches nothing."
            )
    return warnings
