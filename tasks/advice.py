"""Says what in a run's result needs attention: why there are no candidates, or a limit that skews the corpus."""

import shlex
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from triptych.config.panels import Panel, panels_text
from triptych.config.rules import DateRange, Rules
from triptych.config.study import StudySettings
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

_WAYS_FORWARD = (
    "Put another outlet in its place with --panels (`triptych outlets` lists them), "
    "or add your own licensed copies with `triptych import`."
)


def advice_on(summary: Summary, request: Request, study: StudySettings, told_of: Sequence[str] = ()) -> list[str]:
    """Return the warnings with which a run ends. `told_of` are outlets that it has already called empty."""
    when = "" if request.dates == DateRange() else " for these dates"
    warnings = [
        warning
        for outlet in summary.outlets
        if outlet["outlet"] not in told_of and (warning := _lack(outlet, request, study, when))
    ]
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
    names = [f"{each.name} ({each.key})" for each in study.outlets if any(each.key in p.outlets for p in empty)]
    lack = (
        f"Nothing of {' or '.join(names)} is listed or stored for these dates, so there can be no triplet. "
        "Publishers can have their captures withdrawn from Common Crawl."
    )
    own_copies = "add your own licensed copies with `triptych import`"
    if len(others) < len(empty):
        return f"{lack} Try other dates or other --panels, or {own_copies}."
    substitutes = dict(zip(empty, (Panel(key, (key,)) for key in others), strict=False))
    last_day = min(request.dates.last, date.today())
    command = ["triptych", "run", "--from", str(request.dates.first), "--to", str(last_day)]
    command += ["--panels", panels_text([substitutes.get(panel, panel) for panel in study.panels])]
    command += [word for name, limit in request.limits.items() for word in (f"--{name.replace('_', '-')}", str(limit))]
    command += [] if data_dir == Path("data") else ["--data-dir", str(data_dir)]
    return (
        f"{lack} These bundled outlets do have captures then: {', '.join(others)}. "
        f"Either {own_copies}, or use one of them: {shlex.join(command)}"
    )


def _lack(outlet: Row, request: Request, study: StudySettings, when: str) -> str | None:
    name = f"{outlet['name']} ({outlet['outlet']})"
    if not outlet["articles"]:
        is_alone = any(panel.outlets == (outlet["outlet"],) for panel in study.panels)
        need = ", and each panel needs some" if is_alone else ""
        is_crawl = request.sources.get("source")
        cause = " Publishers can have their captures withdrawn from Common Crawl." if is_crawl else ""
        return f"{name} yielded no articles{when}{need}.{cause} {_WAYS_FORWARD}"
    if not outlet["kept"] and not request.no_filter:
        return (
            f"{name} has {outlet['articles']:,} articles{when}, but the filters kept none. The funnel counts the "
            "reasons, and the columns `verdict` and `evidence` of `articles` give each article's."
        )
    return None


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
