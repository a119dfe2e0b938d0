"""How a term is written."""

import pytest

from triptych.tasks.statistics.term_spelling import is_name, usual_spelling


@pytest.mark.parametrize(
    ("term", "sentences", "spelling", "names"),
    [
        ("critics say", ["Critics say so.", "“Critics say no.”"], "critics say", False),
        ("bill", ["Bill left.", "Bill ran.", "The Billings bill passed."], "bill", False),
        ("anti-voss", ["An anti-Voss ad ran."], "anti-Voss", False),
        ("governor voss", ["Governor Voss’s aide left."], "Governor Voss", True),
        ("voss plan", ["They fought Voss’s plan."], "Voss’s plan", True),
        ("mexico border", ["It is on the U.S.-Mexico border."], "Mexico border", True),
        ("denver", ["DENVER — It passed."], "DENVER", True),
    ],
)
def test_a_term_is_a_name_only_by_capitals_that_open_no_sentence(term, sentences, spelling, names):
    assert usual_spelling(term, sentences) == spelling
    assert is_name(spelling) is names
