"""Reads the MPQA lexicons, as published (.tff) or as JSON Lines with the same fields."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from triptych.config.errors import TriptychError
from triptych.tasks.detection.text_files import read_text

MOST_BYTES = 20_000_000
SOURCES = {
    "polarity": "MPQA's +/-Effect lexicon (EffectWordNet.tff or goldStandard.tff)",
    "subjectivity": "MPQA's subjectivity lexicon (subjclueslen1-HLTEMNLP05.tff)",
}

_SENSE = re.compile(r"\d\s+(?P<effect>[+-]effect|null)\s+\"?(?P<words>[^\s,\"]+(?:, ?[^\s,\"]+)*)", re.IGNORECASE)
_FIELD = re.compile(r"(\w+)=(\S+)")


def read_lexicon(path: Path, kind: str) -> set[str]:
    """Return, in lower case, the words with a good or bad effect in some sense, or the strongly subjective ones."""
    listed: set[str] = set()
    for number, line in enumerate(read_text(path, MOST_BYTES).lower().split("\n"), 1):
        try:
            listed.update(_words(_entry(line.strip().rstrip(",")), kind))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise TriptychError(f"Line {number} of {path} is no whole entry. Correct or remove it.") from error
    if not listed:
        raise TriptychError(f"{path} has no entries for the {kind} model. Give --lexicon {SOURCES[kind]}.")
    return listed


def _entry(line: str) -> Mapping[str, Any]:
    if line.startswith("{"):
        return dict(json.loads(line))
    if sense := _SENSE.search(line):
        return {"effect": sense["effect"], "words": sense["words"].split(",")}
    return dict(_FIELD.findall(line))


def _words(entry: Mapping[str, Any], kind: str) -> Iterator[str]:
    if kind == "polarity" and entry.get("effect") in ("+effect", "-effect"):
        listed = entry["words"]
        yield from (word.strip() for word in (listed.split(",") if isinstance(listed, str) else listed))
    elif kind == "subjectivity" and entry.get("type") == "strongsubj":
        yield entry["word1"].strip()
