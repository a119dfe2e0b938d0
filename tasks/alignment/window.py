"""What a month's alignment depends on. Light to import, so that planning a run stays quick."""

from pathlib import Path

from triptych.config.fingerprint import fingerprint
from triptych.config.revisions import code_revision
from triptych.config.rules import AlignmentMethod, Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LEXICON_FILE = Path(__file__).with_name("lexicon.npz")
EVENT_DAYS = 3
"""The most days between two reports of one event, whatever the study's window for triplets."""


def reach_days(rules: Rules) -> int:
    """Return the most days between two articles that are compared."""
    return max(rules.window_days, EVENT_DAYS)


def margin_days(rules: Rules) -> int:
    """Return the days read on each side of a month: one reach for partners, another for their duplicates."""
    return 2 * reach_days(rules)


def aligner_version() -> str:
    """Return a name that changes whenever the same articles could give another result."""
    return code_revision("triptych.tasks.alignment.month")


def alignment_method(rules: Rules, no_filter: bool) -> AlignmentMethod:
    """Return all that decides, besides its articles, whether a month has to be aligned again."""
    name = fingerprint(aligner_version(), rules.lead_sentences, rules.window_days)
    return AlignmentMethod(name, margin_days(rules), no_filter)
