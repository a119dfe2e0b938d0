"""Says what to do about the listed addresses that gave no article."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from triptych.config.outlets import bundled_outlets
from triptych.tasks.addresses.address import outlet_of
from triptych.tasks.addresses.normalising import normalise
from triptych.warehouse.address_lists import AddressOutcome

MOST_NAMED = 8

_OWN_COPIES = "Add your own licensed copies with `triptych import`."
_LIVE = "--source live asks the outlets' own sites."
_NEXT_STEPS = {
    "skipped": "Their addresses show opinion, another subject or no article. --no-filter fetches them.",
    "withdrawn": "Common Crawl is not asked for an outlet that has withdrawn from it. With a licence, put `withdrawn = "
    "false` under its key in an outlets file, or add your own copies with `triptych import`.",
    "refuses_crawler": f"They were published after their outlet began to refuse Common Crawl's crawler. {_LIVE}",
    "no_crawl_yet": f"No crawl covers their days yet. {_LIVE}",
    "not_in_crawls": f"Common Crawl captures only a sample of each site. {_LIVE}",
    "paywall": f"A site that sells its articles is not asked for them. {_OWN_COPIES}",
    "to_fetch": "They are left for the next run of the same command.",
}


def next_steps(addresses: Sequence[AddressOutcome]) -> list[str]:
    """Return a warning for each kind of miss that the user can do something about."""
    by_kind = defaultdict(list)
    for each in addresses:
        by_kind["skipped" if each.outcome in ("editorial", "not_political", "not_article") else each.outcome].append(
            each
        )
    warnings = [_other_sites(others)] if (others := by_kind.get("not_in_study")) else []
    if unread := by_kind.get("no_address"):
        first = unread[0]
        warnings.append(f"Rows left out: {len(unread):,}, such as {first.file}, line {first.line}: {first.cause}.")
    for kind, step in _NEXT_STEPS.items():
        if missed := by_kind.get(kind):
            warnings.append(f"Not fetched: {_counted(Counter(str(each.outlet) for each in missed))}. {step}")
    return warnings


def _other_sites(addresses: Sequence[AddressOutcome]) -> str:
    names: Counter[str] = Counter()
    for host, count in Counter(normalise(each.url).place.partition("/")[0] for each in addresses).items():
        names[outlet.key if (outlet := outlet_of(host, bundled_outlets())) else host] += count
    return (
        f"Not fetched, because these are none of the study's outlets: {_counted(names)}. Put those that you want in "
        "--panels, by these names, and run again."
    )


def _counted(names: Counter[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(f"{name} ({count:,})" for name, count in names.most_common(MOST_NAMED)) + more
