"""Pairs two annotators' spans, so that each is ruled on exactly once."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from triptych.config.fingerprint import fingerprint
from triptych.warehouse.annotation.entries import Mark


class Dispute(NamedTuple):
    key: str
    first: Mark | None
    second: Mark | None
    """None where only the other annotator marked these words."""

    @property
    def is_agreed(self) -> bool:
        """Tells whether both marked the same words with the same labels."""
        return bool(self.first and self.second and _agree(self.first, self.second))


def disputes_between(first: Mapping[str, Mark], second: Mapping[str, Mark]) -> list[Dispute]:
    """Pairs two annotators' marks, given by key. Of overlapping spans, the most alike are paired first."""
    overlapping = [(ours, theirs) for ours in first for theirs in second if _overlap(first[ours], second[theirs]) > 0]
    overlapping.sort(key=lambda pair: (_likeness(first[pair[0]], second[pair[1]]), pair), reverse=True)
    first_left, second_left, disputes = dict(first), dict(second), []
    for ours, theirs in overlapping:
        if ours in first_left and theirs in second_left:
            disputes.append(Dispute(fingerprint(ours, theirs), first_left.pop(ours), second_left.pop(theirs)))
    disputes += [Dispute(fingerprint(key, ""), mark, None) for key, mark in first_left.items()]
    return disputes + [Dispute(fingerprint("", key), None, mark) for key, mark in second_left.items()]


def _agree(ours: Mark, theirs: Mark) -> bool:
    """On the words and on every label. Notes are no label."""
    first, second = (
        (position, replace(span, notes=None, intermediary=(span.intermediary or "").casefold()))
        for position, span in (ours, theirs)
    )
    return first == second


def _likeness(ours: Mark, theirs: Mark) -> tuple[bool, bool, bool, float]:
    same_type, same_target = ours.span.bias_type == theirs.span.bias_type, ours.span.target == theirs.span.target
    return _agree(ours, theirs), same_type, same_target, _overlap(ours, theirs)


def _overlap(ours: Mark, theirs: Mark) -> float:
    """The shared part of all that the two cover; not above 0 for spans that are apart."""
    if (ours.position, ours.span.sentence_index) != (theirs.position, theirs.span.sentence_index):
        return 0
    starts, ends = (ours.span.start_offset, theirs.span.start_offset), (ours.span.end_offset, theirs.span.end_offset)
    return (min(ends) - max(starts)) / (max(ends) - min(starts))
