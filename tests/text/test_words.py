"""Every sentence here is invented."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from triptych.tasks.text.words import SELECTABLE, TFIDF_WORD, TOKEN, ascii_words, count_words, stop_words, words_in

seeded = settings(derandomize=True, max_examples=60, deadline=None)


def test_each_way_of_cutting_does_its_own_job():
    text = "Peña’s U.S. F-35: $3,000"
    assert count_words(text) == 4
    assert words_in(text) == ["peña", "s", "u", "s", "f", "35", "3", "000"]
    assert ascii_words(text) == ["pe", "a", "s", "u", "s", "f"]
    assert TOKEN.findall(text) == ["Peña’s", "U", ".", "S", ".", "F-35", ":", "$", "3", ",", "000"]
    assert SELECTABLE.findall(text) == ["Peña’s", "U.S", ".", "F-35", ":", "$3,000"]


@seeded
@given(st.text())
def test_the_quick_ways_agree_with_the_plain_ones(text):
    assert TFIDF_WORD.findall(text.lower()) == TfidfVectorizer().build_analyzer()(text)
    assert ascii_words(text) == [word.lower() for word in re.findall("[A-Za-z]+", text)]


@seeded
@given(st.text())
def test_everything_but_white_space_can_be_marked(text):
    assert "".join(TOKEN.findall(text)) == "".join(SELECTABLE.findall(text)) == "".join(text.split())


def test_a_bill_is_no_stop_word():
    assert [word for word in words_in("Ms. Voss’s bill is on the floor") if word not in stop_words()] == [
        "voss",
        "bill",
        "floor",
    ]
