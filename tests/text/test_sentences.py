import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triptych.tasks.text.sentences import lead, sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sen. Ada Roe, D-N.Y., met Ms. Lee at 3 p.m. on Jan. 5.", "The U.S. Senate then rose."],
        ["Sens. Roe and Poe wrote to Lt. Gen. Doe.", "Gov. Al B. Moe did not."],
        ["He refused.", "“It is over.", "We are going home.”", "Nobody followed."],
        ["She spoke.", '"Mr. Poe is wrong," she said.', '"He knows it."'],
        ["“Why now?” he asked.", "“Why not?” Ms. Lee said.", "Zoë 🎉 paid $3.5 million."],
    ],
)
def test_news_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_a_paragraph_ends_a_sentence():
    assert sentence_spans(" A subheading\r\n\nThe text.") == [(1, 13), (16, 25)]


def test_the_lead_is_the_first_sentences_or_all_there_are():
    assert lead("One came. Two came.\nThree came. Four came.", 3) == "One came. Two came.\nThree came."
    assert lead("One came.", 5) == "One came."
    assert lead("", 5) == ""


@settings(derandomize=True, max_examples=500)
@given(st.text(st.characters(codec="utf8") | st.sampled_from('Ab.?! \n"“”()…\r')))
def test_spans_cover_all_but_white_space_once_and_in_order(text):
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
