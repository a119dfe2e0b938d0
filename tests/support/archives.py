"""Scans parts of archives in this process."""

from collections import Counter

from triptych.tasks.sources.archives.scan import scan
from triptych.tasks.sources.page import Skipped


def scanned(parts, client, wanted=lambda url: True):
    """The pages, and the other captures counted by reason."""
    found = [each for part in parts for each in scan(part, client, wanted)]
    reasons = Counter(each.reason for each in found if isinstance(each, Skipped))
    return [each for each in found if not isinstance(each, Skipped)], reasons
