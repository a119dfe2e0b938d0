"""Names the method by which months are aligned, and the days that each needs. It imports nothing slow."""

from pathlib import Path

from triptych.config.alignment import AlignmentMethod, AlignmentRules
from triptych.config.fingerprint import fingerprint
from triptych.config.revisions import code_revision

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LEXICON_FILE = Path(__file__).with_name("lexicon.npz")
EVENT_DAYS = 3
"""The most days between two reports of one event, whatever the study's window for triplets."""


def reach_days(rules: AlignmentRules) -> int:
    """Return the most days between two articles that are compared."""
    return max(rules.window_days, EVENT_DAYS)


def margin_days(rules: AlignmentRules) -> int:
    """Return the days read on each side of a month: one reach for partners, another for their duplicates."""
    return 2 * reach_days(rules)


def aligner_version() -> str:
    """Return a name that changes whenever the same articles could give another result."""
    return code_revision("triptych.tasks.alignment.month")


def alignment_method(rules: AlignmentRules, no_filter: bool) -> AlignmentMethod:
    """Return all that decides, besides its articles, whether a month has to be aligned again."""
    name = fingerprint(aligner_version(), rules.lead_sentences, rules.window_days)
    return AlignmentMethod(name, margin_days(rules), no_filter)
