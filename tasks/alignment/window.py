"""What a month's alignment depends on. Light to import, so that planning a run stays quick."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from triptych.config.fingerprint import fingerprint
from triptych.config.rules import AlignmentMethod, Rules

# Raise this with any change to the code that alters candidates or duplicates.
METHOD = 3
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


def margin_days(rules: Rules) -> int:
    """Days needed on each side of a month: one window to find partners, another to find their duplicates."""
    return 2 * rules.window_days


@cache
def aligner_version() -> str:
    """Changes whenever the same articles would give another result."""
    return f"{METHOD}-{sha256(WEIGHTS_FILE.read_text('utf8').encode()).hexdigest()[:8]}"


def alignment_method(rules: Rules, no_filter: bool) -> AlignmentMethod:
    name = fingerprint(aligner_version(), rules.lead_sentences, rules.window_days)
    return AlignmentMethod(name, margin_days(rules), no_filter)
