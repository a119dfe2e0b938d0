import gzip
import json

import pytest

from triptych.config.errors import TriptychError
from triptych.tasks.detection.detector import DetectorOptions
from triptych.tasks.detection.models import MODELS
from triptych.tasks.detection.text_files import read_lexicon
from triptych.tasks.detection.texts import Article, ArticleGroup, Offsets, Sentence

# Invented entries in the layouts of MPQA's files.
CLUES = """type=strongsubj len=1 word1=bungled pos1=verb stemmed1=n priorpolarity=negative
type=weaksubj len=1 word1=plan pos1=noun stemmed1=n priorpolarity=neutral
type=strongsubj len=1 word1=naïve pos1=adj stemmed1=n m priorpolarity=negative
"""
SENSES = """00000001\t-Effect\twreck,mess_up\tleave in pieces, as in "word1=x"
00000002\tNull\tsee\tnotice
00000003\t+Effect\tmend\tmake whole
"""


def group_of(*texts):
    return ArticleGroup(
        "s", (Article("a", "fox", "", tuple(Sentence("a", n, 0, text) for n, text in enumerate(texts))),)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_the_published_files_are_read_however_they_are_saved(tmp_path, encoding, ending):
    for kind, text, expected in (
        ("subjectivity", CLUES, {"bungled", "naïve"}),
        ("polarity", SENSES, {"wreck", "mess_up", "mend"}),
    ):
        (path := tmp_path / "lexicon.tff").write_bytes(text.replace("\n", ending).encode(encoding))
        assert read_lexicon(path, kind) == expected


def test_json_lines_are_read_too(tmp_path):
    rows = [{"type": "strongsubj", "word1": "Bungled"}, {"effect": "+Effect", "words": ["mend", "fix"]}]
    (path := tmp_path / "both.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    assert read_lexicon(path, "subjectivity") == {"bungled"}
    assert read_lexicon(path, "polarity") == {"mend", "fix"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SENSES.encode(), "no entries for the subjectivity model"),
        (b"", "no entries"),
        (CLUES.encode() + b"type=strongsubj len=1", "Line 4"),
        (b'{"type": "strongsubj", "wor', "Line 1"),
        (b"PK\x03\x04\x00\x00\x08\x00\x81", "not plain text"),
    ],
)
def test_a_wrong_lexicon_is_refused(tmp_path, content, cause):
    (path := tmp_path / "lexicon.tff").write_bytes(content)
    with pytest.raises(TriptychError, match=cause):
        read_lexicon(path, "subjectivity")


def test_a_lexicon_marks_whole_words_in_any_case(tmp_path, lexicon):
    group = group_of("Bungled, or unbungled?", "It went well.")
    found = MODELS["subjectivity"].make(DetectorOptions(tmp_path, lexicon=lexicon)).predict([group], group.sentences)
    assert [(each["lexical"].is_biased, each["lexical"].spans) for each in found.values()] == [
        (True, (Offsets(0, 7),)),
        (False, ()),
    ]


def tfidf_picks(tmp_path, group, asked):
    found = MODELS["tfidf"].make(DetectorOptions(tmp_path)).predict([group], asked)
    return [sentence.index for sentence, each in found.items() if each["informational"].is_biased]


def test_tfidf_picks_four_of_the_whole_article_whichever_are_asked_for(tmp_path):
    # With n words that occur nowhere else, each weighs 1 / sqrt(n).
    group = group_of("!", *(" ".join(f"w{size}x{n}" for n in range(size)) for size in (1, 6, 2, 5, 4, 3)))
    assert tfidf_picks(tmp_path, group, group.sentences) == [2, 4, 5, 6]
    assert tfidf_picks(tmp_path, group, group.sentences[:4]) == [2]


def test_tfidf_copes_with_an_article_without_words(tmp_path):
    group = group_of("…")
    assert tfidf_picks(tmp_path, group, group.sentences) == [0]
