"""Reads the text files that users bring: an article to score, or an MPQA lexicon as .tff or JSON Lines."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from triptych.config.errors import TriptychError
from triptych.tasks.detection.texts import ArticleGroup, article_of
from triptych.tasks.text.decoding import decoded_lines

MOST_ARTICLE_BYTES = 200_000

_BREAK_IN_MID_SENTENCE = re.compile(r"[\w,] *\n *[a-z]")
_BREAK_IN_PARAGRAPH = re.compile(r"(?<=\S) *\n *(?=\S)")

MOST_LEXICON_BYTES = 20_000_000
LEXICON_FILES = {
    "polarity": "MPQA's +/-Effect lexicon (EffectWordNet.tff or goldStandard.tff)",
    "subjectivity": "MPQA's subjectivity lexicon (subjclueslen1-HLTEMNLP05.tff)",
}

_SENSE = re.compile(r"\d\s+(?P<effect>[+-]effect|null)\s+\"?(?P<words>[^\s,\"]+(?:, ?[^\s,\"]+)*)", re.IGNORECASE)
_FIELD = re.compile(r"(\w+)=(\S+)")


def read_article(file: Path) -> ArticleGroup:
    """Read one article that has a paragraph a line, or wrapped lines with blank ones between the paragraphs."""
    text = read_text(file, MOST_ARTICLE_BYTES)
    is_wrapped = _BREAK_IN_MID_SENTENCE.search(text)
    body = _BREAK_IN_PARAGRAPH.sub(" ", text) if is_wrapped else text
    group = ArticleGroup(file.name, (article_of(file.name, "", "", body),))
    if not group.sentences:
        raise TriptychError(f"{file} is empty. Give a text file with the body of one article.")
    return group


def read_lexicon(path: Path, kind: str) -> set[str]:
    """Return, in lower case, the words with a good or bad effect in some sense, or the strongly subjective ones."""
    listed: set[str] = set()
    for number, line in enumerate(read_text(path, MOST_LEXICON_BYTES).lower().split("\n"), 1):
        try:
            listed.update(_words(_entry(line.strip().rstrip(",")), kind))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise TriptychError(f"Line {number} of {path} is no whole entry. Correct or remove it.") from error
    if not listed:
        raise TriptychError(f"{path} has no entries for the {kind} model. Give --lexicon {LEXICON_FILES[kind]}.")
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


def read_text(path: Path, most_bytes: int) -> str:
    """Read a text file, gzipped or not, with \\n for every kind of line ending."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise TriptychError(f"Cannot read {path}: {error}. Check the path and the file.") from error
    if len(content) > most_bytes:
        raise TriptychError(f"{path} holds over {most_bytes:,} bytes, which is the limit. Check the path, or split it.")
    text = "".join(decoded_lines(str(path), [content]))
    if "\0" in text:
        raise TriptychError(f"{path} is not plain text. Save it as text, in UTF-8.")
    return "\n".join(text.splitlines())
