"""Every person here is invented."""

from triptych.tasks.text.names import mentions_in, name_words, people_in, titled_surnames


def test_a_first_name_that_is_also_a_word_tells_a_relative_apart():
    text = "Sen. Maren Voss won. She thanked Bill Voss. But Voss left."
    found = [(each.person, each.form) for each in mentions_in(text, dict(people_in(text)))]
    assert found == [("Maren Voss", "Sen. Maren Voss"), ("Bill Voss", "Bill Voss"), ("Maren Voss", "Voss")]


def test_a_word_that_is_also_written_in_lower_case_is_no_name():
    assert name_words(["Ferries left Port Ansel.", "O’Dell saw the ferries in port."]) == [{"Ansel"}, {"O’Dell"}]


def test_only_a_plain_title_makes_a_person_sure():
    assert titled_surnames("Gov. Ada Fox told Republican Herald readers. Quill said no.") == {"Fox"}
