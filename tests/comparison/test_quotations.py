"""The sentences here are invented."""

import pytest

from triptych.tasks.comparison.quotations import quotations
from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.wording import terms_in
from triptych.tasks.text.names import mentions_in, people_in

OPENING = "Sen. Ivo Brandt left early.\nGov. Maren Voss vetoed the bill.\n"
WORDS = "We cannot pay for this"


def found_in(text):
    reading = read(text)
    named = list(mentions_in(reading.own_voice, dict(people_in(text))))
    return named, list(quotations(reading, named))


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        (f"“{WORDS},” Brandt said.", ["Ivo Brandt"]),
        (f'"{WORDS}," said the committee’s chairman, Ivo Brandt.', ["Ivo Brandt"]),
        (f"“{WORDS},” she said.", ["Maren Voss"]),
        (f"“{WORDS},” Lea Okoro, a spokeswoman for Mr. Brandt, said.", ["Lea Okoro"]),
        (f"“{WORDS},” said Lea Okoro of New Mexico. “{WORDS} at all.”", ["Lea Okoro"] * 2),
        (f"Asked about Voss, Brandt said: “{WORDS}.\n“{WORDS} at all.”", ["Ivo Brandt"] * 2),
        (f"“{WORDS}!” Lea Voss tweeted.", ["Lea Voss"]),
        (f"“{WORDS},” an official said. “{WORDS} at all,” he added.", [None, None]),
        (f"“{WORDS},” Brandt’s office said.", [None]),
        (f"Brandt got a letter, which stated, “{WORDS}.”", [None]),
        (f"A sign had the words “{WORDS}!”\nBrandt said nothing.", [None]),
        ("Brandt said it was a “power grab.”", []),
    ],
)
def test_a_quotation_has_the_speaker_that_the_text_gives(text, speakers):
    assert [each.speaker for each in found_in(OPENING + text)[1]] == speakers


def test_mentions_keep_the_title_and_tell_relatives_apart():
    text = (
        "The U.S. Vice President Maren T. Voss spoke. But Ms. Voss left with her son, Ivo Voss, and former"
        " Gov. Lea Okoro. “Voss is wrong,” Okoro said. Critics of Voss agreed."
    )
    assert [(each.person, each.form) for each in found_in(text)[0]] == [
        ("Maren Voss", "Vice President Maren T. Voss"),
        ("Maren Voss", "Ms. Voss"),
        ("Ivo Voss", "Ivo Voss"),
        ("Lea Okoro", "former Gov. Lea Okoro"),
        ("Lea Okoro", "Okoro"),
        ("Maren Voss", "Voss"),
    ]


def test_phrases_stop_at_punctuation_and_leave_out_house_style():
    assert terms_in("Mr. Voss’s abuse of power, critics didn’t say") == {
        *("voss", "abuse", "power", "critics", "say"),
        *("voss abuse", "abuse of power"),
    }
