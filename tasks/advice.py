"""Says what in a run's result needs attention: why there are no candidates, or a limit that skews the corpus."""

import shlex
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from triptych.config.outlets import Outlet
from triptych.config.panels import Panel, panels_text
from triptych.config.rules import DateRange, Rules
from triptych.config.study import StudySettings
from triptych.tasks.sources.withdrawals import is_withdrawn
from triptych.warehouse.overview import Summary
from triptych.warehouse.runs import Request
from triptych.warehouse.session import Row

UNEVEN_SHARE = 0.25
"""A word limit is uneven if the shares that it drops of two outlets are this far apart."""
FEWEST_ARTICLES = 20
"""An outlet with fewer has no share worth comparing."""

PARTIAL_RUN = (
    "This run stopped early, and is recorded as partial. It favours events with similar headlines, and says nothing "
    "about what an outlet lacked. Run it again with a higher limit, or with none, to go on from here."
)

_OTHER_PANELS = "put another outlet in its place with --panels (`triptych outlets` lists them)"
_OWN_COPIES = "add your own licensed copies with `triptych import`"
_MAY_BE_REMOVED = "A publisher can refuse Common Crawl's crawler, or have its captures removed."


def advice_on(
    summary: Summary,
    request: Request,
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
            cause = f" {_why_not_in_common_crawl([outlets[row['outlet']]])}" if reads_common_crawl else ""
            warnings.append(f"{name} yielded no articles{when}{need}.{cause} Either {_OTHER_PANELS}, or {_OWN_COPIES}.")
        elif not row["kept"] and not request.no_filter:
            warnings.append(
                f"{name} has {row['articles']:,} articles{when}, but the filters kept none. The funnel counts the "
                "reasons, and the columns `verdict` and `evidence` of `articles` give each article's."
            )
    if not (warnings or told_of or summary.best_candidates) and len(study.panels) == 3:
        warnings.append(
            f"There is no candidate to review{when}: no article has partners in both other panels within the "
            "window. Widen the dates, or --window-days."
        )
    return warnings + ([] if request.no_filter else _uneven_limits(summary.outlets, study.rules))


def advice_on_empty_panels(
    study: StudySettings, empty: Sequence[Panel], others: Sequence[str], request: Request, data_dir: Path
) -> str:
    """Say that some panels have no articles, and give the command that puts outlets with captures in their place."""
    outlets = [outlet for outlet in study.outlets if any(outlet.key in panel.outlets for panel in empty)]
    names = " or ".join(f"{outlet.name} ({outlet.key})" for outlet in outlets)
    lack = (
        f"Nothing of {names} is stored or can be fetched for these dates, so there can be no triplet. "
        f"{_why_not_in_common_crawl(outlets)}"
    )
    if len(others) < len(empty):
        other_dates = "" if all(map(is_withdrawn, outlets)) else "try other dates, "
        return f"{lack} Either {other_dates}{_OTHER_PANELS}, or {_OWN_COPIES}."
    substitutes = dict(zip(empty, (Panel(key, (key,)) for key in others), strict=False))
    last_day = min(request.dates.last, date.today())
    command = ["triptych", "run", "--from", str(request.dates.first), "--to", str(last_day)]
    command += ["--panels", panels_text([substitutes.get(panel, panel) for panel in study.panels])]
    command += [word for name, limit in request.limits.items() for word in (f"--{name.replace('_', '-')}", str(limit))]
    command += [] if data_dir.resolve() == Path("data").resolve() else ["--data-dir", str(data_dir)]
    return (
        f"{lack} These bundled outlets do have captures then: {', '.join(others)}. "
        f"Either {_OWN_COPIES}, or use one of them: {shlex.join(command)}"
    )


def _why_not_in_common_crawl(outlets: Sequence[Outlet]) -> str:
    causes = [
        f"{outlet.name} has withdrawn from Common Crawl, so none of its pages are read from there; if you have a "
        f"licence for them, put `withdrawn = false` under [{outlet.key}] in an outlets file."
        if is_withdrawn(outlet)
        else _MAY_BE_REMOVED
        for outlet in outlets
    ]
    return " ".join(dict.fromkeys(causes))


def _uneven_limits(outlets: list[Row], rules: Rules) -> list[str]:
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
