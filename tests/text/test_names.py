"""Every person here is invented."""

import random

import pytest

from triptych.tasks.text.mentions import mentions
from triptych.tasks.text.names import name_words, titled_surnames
from triptych.tasks.text.people import PeopleIndex, namings_of


def people_of(*texts):
    namings = [each for event, text in enumerate(texts) for each in namings_of(mentions(text), str(event))]
    return {each.person: (each.articles, each.leaning) for each in PeopleIndex(namings).people()}


def test_mentions_keep_the_title_and_tell_relatives_apart():
    text = (
        "The U.S. Vice President Maren T. Voss spoke. But Ms. Voss left with her son, Bill Voss, and former"
        " Gov. Lea Okoro. Okoro saw the Voss Foundation. Critics of Voss agreed, and so did Mr. Voss."
    )
    assert [(each.person, each.form) for each in mentions(text)] == [
        ("Maren T. Voss", "Vice President Maren T. Voss"),
        ("Maren T. Voss", "Ms. Voss"),
        ("Bill Voss", "Bill Voss"),
        ("Lea Okoro", "former Gov. Lea Okoro"),
        ("Lea Okoro", "Okoro"),
        ("Maren T. Voss", "Voss"),
        ("Bill Voss", "Mr. Voss"),
    ]


def test_places_and_bodies_are_no_people_and_a_person_needs_no_title():
    text = "North Korea said no. Planned Parenthood said yes. The Gulf War Army veteran met Elizabeth Ostrevan in Ohio."
    assert people_of(text).keys() == {"Elizabeth Ostrevan"}


STUDY = [
    *["President Robert Ostrevan, a Republican, spoke. Ostrevan left."] * 4,
    "Bob Ostrevan said so. His son Robert Ostrevan Jr. agreed, and Ostrevan Jr. said why.",
    "Robert K. Ostrevan said so.",
    "Anna Ostrevan spoke. President Ostrevan listened.",
    "They blame the Ostrevan administration.",
    "Gov. Paul W. Quillet spoke, unlike Paul H.W. Quillet, who was ill.",
]


def test_a_person_is_one_under_all_their_names_and_namesakes_stay_apart():
    assert people_of(*STUDY) == {
        "Robert Ostrevan": (8, "conservative"),
        "Robert Ostrevan Jr.": (1, None),
        "Anna Ostrevan": (1, None),
        "Paul W. Quillet": (1, None),
        "Paul H.W. Quillet": (1, None),
    }


@pytest.mark.parametrize(
    ("texts", "people"),
    [
        (["President Paul F. Quillet spoke.", "Sen. Paul Quillet spoke."] * 2, {"Paul F. Quillet", "Paul Quillet"}),
        (["Sen. Paul F. Quillet spoke.", "Senator Paul Quillet spoke."] * 2, {"Paul Quillet"}),
        (["President Kim Quil-un said so.", "Kim Quil Un said so."], {"Kim Quil Un"}),
        (["Hurricane Anna Quillet struck, and Fort Paul Quillet fell."], set()),
        (["President Quillet Paul John QuilletSenate votes today MORE said so."], set()),
    ],
)
def test_spellings_are_joined_only_where_they_can_be_one_person(texts, people):
    assert people_of(*texts).keys() == people


def test_a_wife_and_a_pair_are_not_the_best_known_bearer():
    texts = [*["Sen. Paul Quillet spoke."] * 9, "Mrs. Quillet spoke.", "They saw the Voss-Quillet bill."]
    assert people_of(*texts) == {"Paul Quillet": (9, None)}


def test_the_order_of_articles_changes_nothing():
    for seed in range(10):
        assert people_of(*random.Random(seed).sample(STUDY, len(STUDY))) == people_of(*STUDY)


def test_a_shared_surname_is_settled_by_the_event_or_else_left_out():
    texts = {"one": "Sen. Anna Quillet spoke.", "two": "Sen. Paul Quillet spoke."}
    directory = PeopleIndex(each for event, text in texts.items() for each in namings_of(mentions(text), event))
    assert [directory.person("Quillet", event) for event in ("one", "two", "three")] == [
        "Anna Quillet",
        "Paul Quillet",
        None,
    ]


@pytest.mark.parametrize(
    ("texts", "leaning"),
    [
        (["Sen. Anna Quillet (D-Ohio) spoke."], "liberal"),
        (["Senator Anna Quillet, Republican of Ohio, spoke."], "conservative"),
        (["They met Democratic presidential nominee Anna Quillet."], "liberal"),
        (["Sen. Anna Quillet, I-Vt., spoke."], None),
        (["Anna Quillet, a Social Democrat, spoke."], None),
        (["Anna Quillet, a Republican critic, spoke."], None),
        (["Anna Quillet (D-Ohio) spoke.", "Anna Quillet (R-Ohio) spoke."], None),
        (["Anna Quillet (D-Ohio) spoke.", *["Judge Anna Quillet spoke."] * 20], None),
    ],
)
def test_a_party_is_taken_only_where_the_articles_are_clear(texts, leaning):
    assert people_of(*texts)["Anna Quillet"][1] == leaning


def test_a_namesake_does_not_lend_his_party():
    texts = [*["President Paul F. Quillet spoke."] * 3, "Paul Quillet (R-Ohio) spoke."]
    assert people_of(*texts)["Paul F. Quillet"][1] is None


def test_a_word_that_is_also_written_in_lower_case_is_no_name():
    assert name_words(["Ferries left Port Ansel.", "O’Dell saw the ferries in port."]) == [{"Ansel"}, {"O’Dell"}]


def test_only_a_plain_title_makes_a_person_sure():
    assert titled_surnames("Gov. Ada Fox told Republican Herald readers. Quill said no.") == {"Fox"}
