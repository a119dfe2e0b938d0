import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from support.alignment import ARTICLES, MARCH, align, article, by_members, filler
from triptych.config.alignment import AlignmentRules
from triptych.tasks import arrays
from triptych.tasks.alignment import words
from triptych.tasks.alignment.paper import lead_vectors
from triptych.tasks.text.sentences import lead

WORDS = ["Senate", "vote", "wall", "veto", "café", "İzmir", "don’t", "U.N.", "a", "tax-cut", "2019", "—"]
phrases = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
drafts = st.tuples(st.sampled_from("fnh"), st.integers(-6, 5) | st.integers(28, 38), phrases, phrases)


def corpus(drafted):
    """Leads are often alike or empty, so ties abound; the filler keeps any two from being duplicates."""
    return [
        article(f"{outlet}{number:02}", f"{opening}.\n" * 5 + filler(number), day, title)
        for number, (outlet, day, title, opening) in enumerate(drafted)
    ]


def brute_force(rows, rules):
    day = {row["article_id"]: (row["published_on"] - MARCH).days for row in rows}
    texts = {
        row["article_id"]: f"{row['title']} {lead(row['text'], rules.lead_sentences)}"
        for row in rows
        if -rules.window_days <= day[row["article_id"]] < 31 + rules.window_days
    }
    ids = sorted(texts)
    has_words = any(map(TfidfVectorizer().build_analyzer(), texts.values()))
    vectors = TfidfVectorizer().fit_transform(map(texts.get, ids)).toarray() if has_words else np.zeros((len(ids), 1))

    def cosine(one, other):
        return vectors[ids.index(one)] @ vectors[ids.index(other)]

    def closest(outlet, *chosen):
        near = [i for i in ids if i[0] == outlet and all(abs(day[i] - day[c]) <= rules.window_days for c in chosen)]
        return max(near, key=lambda i: round(sum(cosine(i, c) for c in chosen), 10), default=None)

    picks = {}
    for first in (i for i in ids if i[0] == "f" and 0 <= day[i] < 31):
        if (second := closest("n", first)) and (third := closest("h", first, second)):
            picks[first, second, third] = (cosine(first, second) + cosine(first, third) + cosine(second, third)) / 3
    return picks


def paper_picks(alignment):
    return {members: row["similarity"] for members, row in by_members(alignment).items() if row["is_paper_pick"]}


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(drafts, min_size=8, max_size=40), st.integers(0, 4), st.integers(1, 6))
def test_the_papers_pick_equals_brute_force(drafted, window_days, lead_sentences):
    rows, rules = corpus(drafted), AlignmentRules(window_days=window_days, lead_sentences=lead_sentences)
    assert paper_picks(align(rows, rules=rules)) == pytest.approx(brute_force(rows, rules))


def test_a_day_larger_than_every_block_equals_brute_force(monkeypatch):
    monkeypatch.setattr(arrays, "ROWS_PER_BLOCK", 7)
    monkeypatch.setattr(arrays, "DENSE_ENTRIES", 500)
    monkeypatch.setattr(words, "ARTICLES_PER_BATCH", 16)
    rows = [article(f"{outlet}{n:02}", filler(f"{outlet}{n}")) for outlet in "fnh" for n in range(70)]
    assert paper_picks(align(rows)) == pytest.approx(brute_force(rows, AlignmentRules()))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(drafts, min_size=8, max_size=30), st.randoms())
def test_the_order_of_rows_changes_nothing(drafted, draw):
    rows = corpus(drafted)
    assert align(draw.sample(rows, len(rows))) == align(rows)


any_text = st.text(st.characters(codec="utf8") | st.sampled_from("ΣΑ.İß_1a \n\u00a0’"), max_size=30)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(any_text, any_text), max_size=5))
def test_vectors_equal_scikit_learns_on_any_text(pages):
    pages = [*pages, ("ΟΔΟΣ.Α ΟΔΟΣ", "Naïve x_y 東京 ٢٠١٩.")]
    table = pa.Table.from_pylist([article("f", text, title=title) for title, text in pages], ARTICLES)
    split = words.split_words(table, np.arange(len(table)), 2)
    reference = TfidfVectorizer()
    expected = reference.fit_transform(f"{title} {lead(text, 2)}" for title, text in pages).toarray()
    columns = [split.vocabulary.index(word).as_py() for word in reference.get_feature_names_out()]
    assert lead_vectors(split, np.ones(len(pages), bool)).toarray()[:, columns] == pytest.approx(expected)


def test_the_paper_has_no_pick_when_no_third_is_near_its_second():
    rows = [
        article("f", "Budget veto looms.", day=10),
        article("n1", "Budget veto is near.", day=7),
        article("n2", "Budget talks go on.", day=12),
        article("h", "A veto of the budget.", day=13),
    ]
    assert {members: row["is_paper_pick"] for members, row in by_members(align(rows)).items()} == {
        ("f", "n2", "h"): False
    }
