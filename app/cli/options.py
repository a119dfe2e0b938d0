"""The flags that several commands share."""

from collections.abc import Callable
from functools import reduce, wraps
from typing import Any

import click

from triptych.app.study import Study

_FLAGS = {
    "data_dir": ("FOLDER", "The warehouse's folder. [default: ./data]"),
    "panels": ("LIST", "Outlets or domains, as fox,cbs,hpo or right=fox,left=vox+salon.com. [at first: fox,nyt,hpo]"),
    "outlets": ("FILE", "A file that describes outlets of your own."),
    "politics_model": ("FILE", "Your own political model from train-politics, or `bundled`."),
    "index_url": ("URL", "The server of /collinfo.json."),
    "archive_url": ("URL", "The root of the archive: https:// or s3://."),
    "requests_per_second": ("N", "Archive reads, all workers together. [default: 2]"),
    "look_ahead_months": ("N", "Months after the last day to look for captures. [default: 12]"),
    "workers": ("N", "Worker processes. [default: one a core]"),
    "dask_scheduler": ("ADDRESS", "Work on this Dask cluster."),
    "min_words": ("N", "The shortest article that is kept. [at first: 200]"),
    "max_words": ("N", "The longest article that is kept. [at first: 1000]"),
    "lead_sentences": ("N", "Sentences compared, after the title. [at first: 5]"),
    "window_days": ("N", "Most days between a triplet's articles. [at first: 3]"),
}
FILTER_FLAGS = ("panels", "outlets", "politics_model", "workers", "min_words", "max_words")
ALIGNMENT_FLAGS = (*FILTER_FLAGS, "lead_sentences", "window_days", "dask_scheduler")
CRAWL_FLAGS = (*ALIGNMENT_FLAGS, "index_url", "archive_url", "requests_per_second", "look_ahead_months")

DAY = click.DateTime(["%Y-%m-%d"])

Command = Callable[..., None]

_DAY_OPTIONS = (
    click.option("--from", "first_day", type=DAY, metavar="YYYY-MM-DD", help="The first day of publication."),
    click.option("--to", "last_day", type=DAY, metavar="YYYY-MM-DD", help="The last day of publication, included."),
)

no_filter_option = click.option(
    "--no-filter", is_flag=True, help="Take articles of any section, length or kind, for this call only."
)


def one_of(*choices: str) -> "click.Choice[str]":
    """Return the type of a value that is one of these, in any letter case."""
    return click.Choice(choices, case_sensitive=False)


def format_option(*formats: str) -> Callable[[Command], Command]:
    """Give a command --format, which is a table by default."""
    return click.option("--format", "form", type=one_of("table", *formats), default="table", help="[default: table]")


def candidate_filters(*statuses: str) -> Callable[[Command], Command]:
    """Give a command the flags that narrow down the candidates."""
    options = [
        *_DAY_OPTIONS,
        click.option("--min-confidence", type=click.FloatRange(0, 1), metavar="N", help="The least confidence."),
        click.option("--status", type=one_of(*statuses), help="Only such candidates."),
        click.option("--paper-picks", is_flag=True, help="Only what the paper's method picks."),
    ]
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def scope_options(command: Command) -> Command:
    """Give a command the flags that narrow a comparison."""
    options = [
        click.option("--about", metavar="WORDS", help="Only events on this topic. Commas part alternatives."),
        *_DAY_OPTIONS,
        click.option("--story", metavar="ID", help="Only the events of this story."),
        click.option("--where", multiple=True, metavar="COLUMN=VALUE", help="Only such imported articles. Repeatable."),
    ]
    return reduce(lambda decorated, option: option(decorated), reversed(options), command)


def with_study(*names: str) -> Callable[[Command], Command]:
    """Give a command --data-dir, --config and the named flags, and pass it the `study` that they describe."""
    names = ("data_dir", *names)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def opening_study(config: str | None, **arguments: Any) -> None:
            flags = {name: arguments.pop(name) for name in names}
            command(study=Study(config=config, **flags), **arguments)

        click.option("--config", metavar="FILE", help="A settings file. [default: ./triptych.toml]")(opening_study)
        for name in reversed(names):
            metavar, meaning = _FLAGS[name]
            click.option(f"--{name.replace('_', '-')}", metavar=metavar, help=meaning)(opening_study)
        return opening_study

    return decorate
