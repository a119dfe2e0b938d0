from hypothesis import given, settings
from hypothesis import strategies as st

from triptych.tasks.curation.drafts import draft_description

TEXTS = [
    "On Monday Sen. Maren Voss (D-Ohio) blocked the bill. Voss said that the White House was wrong. Voss left.",
    "Gov. Dale J. O’Kafor Jr., a North Tamarind Republican, met Ms. Voss. Mr. O’Kafor smiled, and Ms. Voss did not.",
    "President Ostrevan spoke in North Tamarind. North Tamarind cheered Ostrevan, and Ostrevan cheered North Tamarind.",
]


def suggested(texts, known=()):
    articles = [{"article_id": key, "title": "A bill", "text": text} for key, text in zip("abc", texts, strict=True)]
    return {
        each.name: ("".join(each.article_ids), each.leaning) for each in draft_description(articles, known).entities
    }


def test_people_come_without_titles_and_with_the_party_that_the_text_gives():
    assert suggested(TEXTS) == {
        "Maren Voss": ("ab", "liberal"),
        "Dale J. O’Kafor": ("b", "conservative"),
        "Ostrevan": ("c", None),
    }


def test_a_sentence_opener_or_a_relative_is_no_first_name():
    text = (
        "Despite Ostrevan, the first lady Ana Ostrevan met Mr. Van der Berg. President Ostrevan thanked Van der Berg."
    )
    assert suggested([text] * 3).keys() == {"Ostrevan", "Van der Berg"}


def test_a_name_that_is_also_a_word_stays_whole_and_a_verb_makes_no_place_a_person():
    text = (
        "Sen. Mark Voss missed the mark. Voss met Gov. Ana Van Orr in a van. Van Orr told Bill Ostrevan of the bill. "
        "Ostrevan said so. Retaking Tamarind is hard, Tamarind said. Tamarind fell to Voss, Van Orr and Ostrevan."
    )
    assert suggested([text] * 3).keys() == {"Mark Voss", "Ana Van Orr", "Bill Ostrevan"}


def test_what_curators_have_said_goes_first():
    known = [
        {"entity": "M. K. Voss", "leaning": "neutral", "spellings": ["M. K. Voss", "Maren Voss"]},
        {"entity": "Warren Ostrevan", "leaning": "conservative", "spellings": ["Warren Ostrevan"]},
        {"entity": "North Tamarind", "leaning": None, "spellings": ["North Tamarind"]},
    ]
    assert suggested(TEXTS, known) == {
        "M. K. Voss": ("ab", "neutral"),
        "Dale J. O’Kafor": ("b", "conservative"),
        "Warren Ostrevan": ("c", "conservative"),
        "North Tamarind": ("c", None),
    }


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["Mr.", "Jr", "J.", "Voss", "de", "Sen", "President", "said", "(", "\n", "Éa"])))
def test_any_text_gives_names_that_are_in_it(words):
    assert all(set(name.split()) <= set(words) for name in suggested([" ".join(words)] * 3))
