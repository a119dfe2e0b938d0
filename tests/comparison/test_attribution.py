"""The sentences and people here are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triptych.tasks.comparison.attribution import attributions, attributions_in
from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.wording import terms_in
from triptych.tasks.text.mentions import mentions

OPENING = (
    "Sen. Ivo Brandt left early, and Mr. Brandt went home.\nGov. Maren Voss vetoed the bill, as Ms. Voss had to.\n"
)
WORDS = "We cannot pay for this"


def found_in(text):
    text = OPENING + text
    return [(text[each.start : each.end], *each.source) for each in attributions_in(text)]


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        (f"“{WORDS},” Brandt said.", ["Ivo Brandt"]),
        (f"''{WORDS},'' Brandt said.", ["Ivo Brandt"]),
        (f'"{WORDS}," said the committee’s chairman, Ivo Brandt.', ["Ivo Brandt"]),
        (f"“{WORDS},” she said.", ["Maren Voss"]),
        (f"“{WORDS},” he said.", ["Ivo Brandt"]),
        (f"“{WORDS},” the senator said.", ["Ivo Brandt"]),
        (f"“{WORDS},” Lea Okoro, a spokeswoman for Mr. Brandt, said.", ["Lea Okoro"]),
        (f"“{WORDS},” said Lea Okoro of New Mexico. “{WORDS} at all.”", ["Lea Okoro"] * 2),
        (f"Asked about Voss, Brandt said: “{WORDS}.\n“{WORDS} at all.”", ["Ivo Brandt"] * 2),
        (f"“{WORDS}!” Lea Voss tweeted.", ["Lea Voss"]),
        (f"“{WORDS},” an official said. “{WORDS} at all,” he added.", ["an official"] * 2),
        (f"“{WORDS},” Brandt’s office said.", ["Brandt’s office"]),
        (f"Brandt got a letter, which stated, “{WORDS}.”", []),
        (f"A sign had the words “{WORDS}!”\nBrandt said nothing.", []),
        (f"“{WORDS},” Brandt said.\n“THE COST OF THE HARBOR”\nIt rained.", ["Ivo Brandt"]),
        (f"Brandt frowned. “{WORDS},” the Utah Republican said.", ["Ivo Brandt"]),
        (f"“{WORDS},” one Utah Republican said.", ["one Utah Republican"]),
        ("Voss frowned. ''Can we pay for this?'' Mr. Brandt asked.", ["Ivo Brandt"]),
        (f"One mayor supporting Voss, Paul Okoro of Tamarind, said “{WORDS}.”", ["Paul Okoro"]),
        ("The chairman of the board angered many when he said the money had run out.", ["he"]),
        ("Paul Okoro angered many when he said the money had run out.", ["Paul Okoro"]),
        ("Paul Okoro’s plan was cheered when he said the money had run out.", ["Paul Okoro"]),
        ("Paul Okoro has spent all the money, he said.", ["Ivo Brandt"]),
        (f"She has no use for Brandt or Anna Okoro. “{WORDS},” she said.", ["Maren Voss"]),
        (f"Mayor Quil Okoro left. “{WORDS},” she said. “{WORDS},” he said.", ["Quil Okoro", "Ivo Brandt"]),
        ("They wanted briefings on alleged meddling in the harbor.", []),
        ("Brandt wouldn’t say where the money had gone.", []),
        ("The mayor of Tamarind said the money had run out.", ["The mayor"]),
        ("Brandt was told that the money had run out.", []),
    ],
)
def test_a_passage_has_the_source_that_the_text_gives(text, sources):
    assert [source for _, source, _ in found_in(text)] == sources


@pytest.mark.parametrize(
    ("text", "source", "kind"),
    [
        ("Brandt said on Monday the money had run out.", "Ivo Brandt", "person"),
        (
            "On Monday, Sen. Ivo Brandt, R-Ohio, who leads the panel, told reporters the money had run out.",
            "Ivo Brandt",
            "person",
        ),
        ("Voss thanked Brandt, adding the money had run out.", "Maren Voss", "person"),
        ("The money had run out, Voss said in an interview.", "Maren Voss", "person"),
        ("The money had run out, according to the Harbor Department.", "Harbor Department", "organisation"),
        ("According to two people close to Voss, the money had run out.", "two people", "nameless"),
        ("A senior White House official said the money had run out.", "A senior White House official", "nameless"),
        ("The report said the money had run out.", "The report", "other"),
    ],
)
def test_a_paraphrase_is_found_without_its_source_and_verb(text, source, kind):
    ((said, *found),) = found_in(text)
    assert (said.lower().rstrip("."), *found) == ("the money had run out", source, kind)


def test_two_sources_share_a_sentence_but_reported_speech_stays_with_its_reporter():
    assert [each[:2] for each in found_in("Voss said the harbor was deep enough, but Brandt said it was shallow.")] == [
        ("the harbor was deep enough", "Maren Voss"),
        ("it was shallow.", "Ivo Brandt"),
    ]
    assert [each[1] for each in found_in("Voss said Brandt told her the harbor was shallow.")] == ["Maren Voss"]


def test_an_approved_text_may_have_empty_sentences():
    text = "Mr. Brandt said the money had run out."
    (found,) = attributions(read(text, [(0, 0), (0, len(text)), (len(text), len(text))]), mentions(text))
    assert text[found.start : found.end] == "the money had run out."


PIECES = "Voss|Mr.|said|told|according to|adding|he|who|and|the money had run out|,|.|“|”|''|(|)|—|:|\n| | | | | "


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=40))
def test_passages_of_any_text_are_in_order_and_apart(pieces):
    text = " ".join(pieces).replace(" ,", ",")
    ends = [at for each in attributions_in(text) for at in each[:2]]
    assert [0, *ends, len(text)] == sorted([0, *ends, len(text)])


def test_phrases_stop_at_punctuation_and_leave_out_house_style():
    assert terms_in("Mr. Voss’s abuse of power, critics didn’t say") == {
        *("voss", "abuse", "power", "critics", "say"),
        *("voss abuse", "abuse of power"),
    }
