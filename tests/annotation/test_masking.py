import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triptych.config.outlets import Outlet, load_outlet
from triptych.config.study import StudySettings
from triptych.tasks.annotation.masking import Masker
from triptych.tasks.annotation.words import lines_of
from triptych.warehouse.annotation.texts import FrozenText


def outlet(key, name, domain, *other_names):
    return Outlet(key=key, name=name, domains=(domain,), other_names=other_names)


BUNDLED = Masker(StudySettings().outlets)
OWN = Masker(
    (
        outlet("wsj", "The Wall Street Journal", "wsj.example"),
        outlet("npr", "NPR", "npr.example"),
        outlet("bb", "Breitbart News", "bb.example"),
        outlet("gazette", "The Gazette", "gazette.go.example", "Old Inky"),
        outlet("herald", "Gazette Herald", "gh.example"),
        outlet("uw", "United Wire", "uw.example"),
    ),
    ["www.breitbart.com", "x.co.uk"],
)


def shown(text):
    _, line = lines_of(FrozenText(1, "id", "url", "Title", text, [(0, len(text))]), BUNDLED)
    return line


@pytest.mark.parametrize(
    "name",
    [
        *("Fox News", "Fox", "FOX NEWS", "Fox\xa0News", "FoxNews.com", "Fox News Sunday", "Fox & Friends", "@FoxNews"),
        *("The Times", "the New York Times", "NYT", "@annnytimes", "https://www.nytimes.com/2019/a.html", "N.Y. Times"),
        *("FOX12", "Fox7Ohio.com", "@AnnLeeFNC", "ann.lee@FoxOhio.com"),
        *("HuffPost", "The Huffington Post", "HuffPost Live", "HuffPo", "scoops@huffingtonpost.com"),
    ],
)
def test_every_name_gets_the_same_mask(name):
    assert BUNDLED.hide(f"She told {name} on Monday.") == "She told [outlet] on Monday."


@pytest.mark.parametrize(
    "name",
    [
        *("The Wall Street Journal", "the Journal", "WSJ", "NPR", "Breitbart", "breitbart.com"),
        *("the Gazette", "the Gazette Herald", "Old Inky", "UW", "@UW_Politics"),
    ],
)
def test_a_users_own_outlets_are_masked(name):
    assert OWN.hide(f"She told {name} on Monday.") == "She told [outlet] on Monday."


def test_a_shared_or_short_domain_masks_no_other_word():
    assert OWN.hide("Go and ask @louwalker.") == "Go and ask @louwalker."


@pytest.mark.parametrize("name", ["Fox News’", "The Times’s", "HuffPost's"])
def test_possessives_look_alike(name):
    assert BUNDLED.hide(f"{name} Ann Lee wrote") == "[outlet]’s [name] wrote"
    assert BUNDLED.hide(f"On {name} “Late Edition”") == "On [outlet]’s “[show]”"


def test_an_article_does_not_tell_the_first_sound():
    assert "".join(word.shown for word in shown("In an NYT poll").words) == "In a [outlet] poll"


@pytest.mark.parametrize(
    "text", ["Mr. Fox saw a fox three times.", "The Los Angeles Times, in Times Square", "Foxx", "Twin-City Times"]
)
def test_other_words_stay(text):
    assert BUNDLED.hide(text) == text


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("She spoke on Fox News’ “Late Hour.”", "She spoke on [outlet]’s “[show].”"),
        ('He left his Fox show, "Daybreak," in May.', 'He left his [outlet] show, "[show]," in May.'),
        ("She told HuffPost’s Ann Lee on “Late Hour” so.", "She told [outlet]’s [name] on “[show]” so."),
        ("She told Fox News “We won.”", "She told [outlet] “We won.”"),
        ("It passed.\nFox News’ Ann Lee and Bo Ray contributed to this report.", "It passed.\n[credit]"),
        ("Ann Lee contributed reporting from Ohio.", "[credit]"),
        ("Ann Lee is a reporter for HuffPost. Follow her on Twitter at @alee.", "[credit]"),
        ("“No,” she said. Bo Ray contributed to this report.", "“No,” she said. Bo Ray contributed to this report."),
        ("Taxes contributed to this rise.", "Taxes contributed to this rise."),
        ("She contributed research to his campaign.", "She contributed research to his campaign."),
    ],
)
def test_shows_and_staff_do_not_tell_which_outlet_is_masked(text, masked):
    assert BUNDLED.hide(text) == masked


@pytest.mark.parametrize(
    ("story", "masked"),
    [
        (
            "President Ana Fox left. Fox said so, and told Fox.",
            "President Ana Fox left. Fox said so, and told [outlet].",
        ),
        ("He mocked Fox’s Ann Lee. Lee replied.", "He mocked [outlet]’s Ann Lee. Lee replied."),
        ("President Voss Fox News Interview: Fox asks", "President Voss [outlet] Interview: [outlet] asks"),
    ],
)
def test_the_people_whom_a_story_is_about_stay(story, masked):
    assert Masker((load_outlet("fox"),), story=story).hide(story) == masked


PIECES = ["Fox News", "The Times", "HuffPost’s", " ", " ", "🎉", "“", "”", "é", "U.S.", "1,5", "—", "an", "\xa0"]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_words_cover_the_text_and_map_back_to_it(text):
    line = shown(text)
    assert "".join("".join(text[start:end] for start, end, _ in line.words).split()) == "".join(text.split())
    for number in range(len(line.words)):
        assert line.words_between(*line.offsets(number, number)) == (number, number)
