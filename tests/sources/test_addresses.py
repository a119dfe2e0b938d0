"""Every address here is invented, in the forms that the outlets use."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triptych.config.address_rules import AddressRules
from triptych.config.errors import TriptychError
from triptych.config.outlets import Outlet, bundled_keys, load_outlet
from triptych.config.run_options import DateRange
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.addresses.address import outlet_of, read_address

GAZETTE = Outlet(key="gazette", name="The Gazette", domains=("gazette.example",))
OUTLETS = (*map(load_outlet, bundled_keys()), GAZETTE)
NYT_STORY = "www.nytimes.com/2013/05/16/us/politics/ferry-bill.html"
DRAFTED_2019_03_20 = "5c922b40e4b0aaaaaaaaaaaa"
HEX = "0123456789abcdef" * 2


def read(url):
    return read_address(url, outlet_of(url, OUTLETS))


def with_gazette_rules(tmp_path, rules):
    path = tmp_path / "outlets.toml"
    path.write_text(f'[fox]\n[nyt]\n[gazette]\ndomains = ["gazette.example"]\n[gazette.addresses]\n{rules}')
    return StudySettings().changed_by(Settings(outlets=path)).outlets[2]


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://www.foxnews.com/politics/ferry-bill", "fox"),
        ("HTTP://Insider.FoxNews.com.:80", "fox"),
        ("foxnews.com:443/politics/ferry-bill", "fox"),
        ("https://reader@www.nytimes.com/", "nyt"),
        ("http://www.huffingtonpost.com/", "hpo"),
        ("https://notfoxnews.com/", None),
        ("https://foxnews.com.evil.example/", None),
        ("https://example.com/?u=foxnews.com", None),
        ("https://example.com#@foxnews.com", None),
        ("https://foxnews.com@evil.example/", None),
        ("https://evil.example\\@foxnews.com/", None),
        ("dns:www.foxnews.com", None),
        ("ftp://foxnews.com/", None),
        ("http://[foxnews.com/", None),
        ("", None),
    ],
)
def test_only_the_host_decides_the_outlet(url, key):
    outlet = outlet_of(url, OUTLETS)
    assert (outlet and outlet.key) == key


def test_the_longest_domain_wins():
    insider = Outlet(key="insider", name="Insider", domains=("insider.foxnews.com",))
    assert outlet_of("http://insider.foxnews.com/", (*OUTLETS, insider)) == insider


@pytest.mark.parametrize(
    ("url", "normalised"),
    [
        ("HTTPS://WWW.Gazette.example:443/Ferry/?utm_source=x#top", "gazette.example/Ferry"),
        ("http://gazette.example:8080/ferry", "gazette.example:8080/ferry"),
        (f"{NYT_STORY}?_r=2&hp&ref=us&pagewanted=2", f"{NYT_STORY[4:]}?pagewanted=2"),
        ("foxnews.com/story/0,2933,123456,00.html?test=latestnews", "foxnews.com/story/0,2933,123456,00.html"),
        ("gazette.example/story.php?storyId=7&fbclid=x&b=1", "gazette.example/story.php?b=1&storyId=7"),
        ("gazette.example/index.php?module=news&n=7", "gazette.example/index.php?module=news&n=7"),
    ],
)
def test_normalising_drops_only_what_names_no_page(url, normalised):
    assert read(url).normalised == normalised


STORIES = [
    [
        "foxnews.com/politics/2014/02/26/ferry-bill/",
        "foxnews.com/politics/2014/02/26/ferry-bill.html",
        "foxnews.com/politics/2014/02/26/ferry-bill/print",
        "foxnews.com/politics/2014/02/26/ferry-bill.amp.html",
        "foxnews.com/politics/ferry-bill.print",
        "foxnews.com/politics/ferry-bill.amp",
        "latino.foxnews.com/latino/politics/2014/02/26/ferry-bill/",
    ],
    ["foxnews.com/us/ferry-bill"],
    ["foxnews.com/story/0,2933,1,00.html", "foxnews.com/printer_friendly_story/0,3566,1,00.html"],
    ["foxnews.com/story/0,2933,2,00.html"],
    ["foxnews.com/story/1d5acda840fd"],
    [
        NYT_STORY,
        f"{NYT_STORY}?pagewanted=all&unknown=1",
        f"{NYT_STORY}?pagewanted=2",
        f"https://archive.nytimes.com/{NYT_STORY}",
        NYT_STORY.replace("www", "mobile").replace(".html", ".amp.html"),
    ],
    [NYT_STORY.replace("/16/", "/17/")],
    ["huffingtonpost.com/2014/02/26/ferry_n_4800001.html", "huffpost.com/entry/ferry-bill_n_4800001"],
    [f"huffingtonpost.com/entry/a_us_{DRAFTED_2019_03_20}", f"huffpost.com/entry/b_n_{DRAFTED_2019_03_20}/amp"],
    ["huffpost.com/story/12"],
    ["huffpost.com/story/13"],
    ["gazette.example/story.php?storyId=7", "m.gazette.example/story.php?storyId=7&page=2"],
    ["gazette.example/story.php?storyId=8"],
    ["abcnews.go.com/US/ferry-bill/story?id=4100001", "abcnews.go.com/Politics/wireStory/ferries-4100001"],
    ["abcnews.go.com/US/ferry-bill/story?id=4100002"],
    [f"apnews.com/{HEX}", f"apnews.com/article/ferry-bill-{HEX}", f"bigstory.ap.org/article/{HEX}/ferry-bill"],
    ["breitbart.com/big-government/2017/01/29/ferry-bill/", "breitbart.com/politics/2017/01/29/ferry-bill/amp/"],
    ["cbsnews.com/news/ferry-bill/", "cbsnews.com/amp/news/ferry-bill/", "cbsnews.com/boston/news/ferry-bill/"],
    ["cnn.com/2018/02/09/politics/ferries/index.html", "edition.cnn.com/2018/02/09/politics/ferries"],
    ["cnn.com/style/ferry-design-of-the-year/index.html"],
    ["guardian.co.uk/world/2013/jun/06/ferries", "amp.theguardian.com/world/2013/jun/06/ferries"],
    ["latimes.com/nation/la-na-ferry-20130606,0,1.story", "latimes.com/politics/la-na-ferry-20130606-story.html"],
    ["nbcnews.com/politics/congress/ferry-bill-n900001", "nbcnews.com/news/us-news/ferries-n900001"],
    ["npr.org/2016/12/01/500001/ferries", "npr.org/templates/story/story.php?storyId=500001"],
    ["nypost.com/2019/11/18/ferry-bill/", "nypost.com/2019/11/18/news/ferry-bill/"],
    ["politico.com/news/stories/1010/43001.html", "politico.com/story/2010/10/ferry-bill-043001"],
    ["reuters.com/article/2013/07/19/us-ferry-idUSBRE96I00A20130719", "uk.reuters.com/article/ferry-idUKBRE96I00A"],
    ["thehill.com/homenews/senate/430001-ferry-bill", "thehill.com/policy/430001-ferries/"],
    ["usatoday.com/story/news/2016/12/16/ferries/9500001/", "usatoday.com/story/news/politics/2016/12/16/a/9500001/"],
    ["vox.com/2019/1/8/1810001/ferries", "vox.com/policy-and-politics/2019/1/8/1810001/ferry-bill"],
]


def test_each_story_has_one_key_of_its_own():
    keys = [{read(url).story_key for url in forms} for forms in STORIES]
    assert [len(found) for found in keys] == [1] * len(STORIES)
    assert len(set().union(*keys)) == len(STORIES)
    assert {read(url).kind for forms in STORIES for url in forms} == {"article"}


def test_forms_rank_from_all_pages_to_a_later_page():
    pages = ["all", "1", "print", "3"]
    addresses = [read(f"{NYT_STORY}?pagewanted={page}") for page in pages]
    assert [(a.variant_rank, a.page_number) for a in addresses] == [(0, None), (1, None), (2, None), (3, 3)]
    assert read(NYT_STORY).variant_rank < read(NYT_STORY.replace("www", "mobile")).variant_rank


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("foxnews.com/opinion/ferry-bill", "editorial"),
        ("krugman.blogs.nytimes.com/2012/01/02/ferries/", "editorial"),
        ("huffingtonpost.com/ann-example/ferries_b_123.html", "editorial"),
        (f"huffpost.com/entry/opinion-ferries_n_{DRAFTED_2019_03_20}", "editorial"),
        ("gazette.example/sections/opinion/2016/12/01/500/ferries", "editorial"),
        ("thecaucus.blogs.nytimes.com/2012/01/02/ferries/", "article"),
        ("foxnews.com/politics/opinion-poll-favours-ferries", "article"),
        ("foxnews.com/politics/video-shows-senator", "article"),
        ("gazette.example/category/politics/ferry-bill-passes", "article"),
        ("gazette.example/?p=12", "article"),
        ("theguardian.com/commentisfree/2019/nov/18/ferries", "editorial"),
        ("thehill.com/blogs/pundits-blog/energy/300001-ferries", "editorial"),
        ("latimes.com/business/la-fi-ferries-20160101-column.html", "editorial"),
        ("washingtonpost.com/blogs/plum-line/wp/2017/01/29/ferries/", "editorial"),
        ("nbcnews.com/think/opinion/ferries-ncna900001", "editorial"),
        ("thehill.com/blogs/floor-action/senate/300001-ferries", "article"),
        ("breitbart.com/video/2017/01/29/senator-on-ferries/", "article"),
        ("cnn.com/videos/politics/2018/02/09/ferries.cnn", "not_article"),
        ("cnnespanol.cnn.com/2018/02/09/transbordadores/", "not_article"),
        ("theguardian.com/us-news/live/2019/nov/18/ferries", "not_article"),
        ("theguardian.com/us-news/ferry-bill", "not_article"),
        ("apnews.com/hub/ferry-bill", "not_article"),
        ("thehill.com/policy/energy-environment", "not_article"),
        ("foxnews.com", "not_article"),
        ("foxnews.com/politics/index.html", "not_article"),
        ("foxnews.com/category/politics/house-of-representatives", "not_article"),
        ("video.foxnews.com/v/123/", "not_article"),
        ("nytimes.com/video/opinion/100/ferries.html", "not_article"),
        ("nytimes.com/interactive/2019/01/02/us/ferries.html", "not_article"),
        ("thecaucus.blogs.nytimes.com/2012/01/", "not_article"),
        ("huffpost.com/news/topic/ferry-bill", "not_article"),
        ("gazette.example/sections/politics/", "not_article"),
        ("gazette.example/tags/ferry-bill", "not_article"),
        ("gazette.example/assets/2016/ferry.JPG", "not_article"),
    ],
)
def test_kind_comes_with_its_evidence(url, kind):
    address = read(url)
    assert address.kind == kind
    assert (address.evidence is None) == (kind == "article")


@pytest.mark.parametrize(
    ("url", "section", "politics"),
    [
        (NYT_STORY, "us/politics", True),
        ("thecaucus.blogs.nytimes.com/2012/01/02/ferries/", "thecaucus", True),
        ("nytimes.com/aponline/2016/06/19/sports/golf/ap-open.html", "sports/golf", False),
        ("nytimes.com/2016/06/19/business/ferries.html", "business", None),
        ("foxnews.com/entertainment/singer-weds-drummer", "entertainment", False),
        ("foxnews.com/entertainment/singer-sues-senator", "entertainment", None),
        ("foxnews.com/sports/team-skips-white-house-visit", "sports", None),
        ("foxnews.com/story/1d5acda840fd", None, None),
        ("huffpost.com/story/12", None, None),
        ("cnn.com/2018/02/09/sport/otters-win/index.html", "sport", False),
        ("cnn.com/2018/02/09/sport/otters-meet-senator/index.html", "sport", None),
        ("usatoday.com/story/news/politics/2016/12/16/ferry-bill/9500001/", "politics", True),
        ("usatoday.com/story/sports/nfl/2016/12/16/otters-meet-senator/9500001/", "sports/nfl", None),
        ("washingtonpost.com/world/ferry-bill/2017/01/28/dd400001-e56b_story.html", "world", None),
        ("abcnews.go.com/Politics/ferry-bill/story?id=4100001", "politics", True),
        ("theguardian.com/us-news/2019/nov/18/ferries", "us-news", None),
        ("huffingtonpost.com/ann-example/ferries_b_123.html", None, None),
        ("gazette.example/sections/politics/2016/12/01/500/ferries", "politics", True),
    ],
)
def test_section_settles_politics_only_where_it_is_plain(url, section, politics):
    address = read(url)
    assert (address.section, address.politics) == (section, politics)


def test_wire_copy_shows_in_the_address():
    assert read("nytimes.com/reuters/2016/06/19/us/ferries.html").is_wire
    assert not read(NYT_STORY).is_wire


@pytest.mark.parametrize(
    ("url", "day", "first", "last"),
    [
        (NYT_STORY, date(2013, 5, 16), date(2013, 5, 9), date(2013, 5, 19)),
        (f"huffpost.com/entry/a_n_{DRAFTED_2019_03_20}", None, date(2019, 3, 18), date(2019, 9, 26)),
        ("huffpost.com/entry/given-a-new-id_n_5b9d0000e4b0aaaaaaaaaaaa", None, date.min, date(2019, 4, 30)),
        ("foxnews.com/story/0,2933,1,00.html", None, date.min, date(2011, 12, 31)),
        ("foxnews.com/politics/ferry-bill", None, date.min, date.max),
        ("foxnews.com/politics/2014/13/45/ferry-bill", None, date.min, date.max),
        ("huffpost.com/story/12", None, date.min, date.max),
    ],
)
def test_dates_allow_for_print_dates_and_drafts(url, day, first, last):
    address = read(url)
    assert (address.day, address.dates) == (day, DateRange(first, last))


@pytest.mark.parametrize(
    "url",
    [
        "cnn.com/2011/POLITICS/03/04/ferry.bill/index.html",
        "cnn.com/2011/WORLD/europe/03/04/ferry.bill/index.html",
        "guardian.co.uk/world/2011/mar/04/ferries",
        "latimes.com/politics/story/2011-03-04/ferries",
        "latimes.com/news/la-na-ferries-20110304,0,1.story",
        "reuters.com/world/us/ferry-bill-2011-03-04/",
        "vox.com/2011/3/4/1810001/ferries",
        "washingtontimes.com/news/2011/mar/4/ferries/",
        "gazette.example/2011-03-04-ferries",
    ],
)
def test_each_spelling_of_a_day(url):
    assert read(url).day == date(2011, 3, 4)


@pytest.mark.parametrize(
    "url",
    [
        "politico.com/news/stories/0212/70001.html",
        "politico.com/story/2012/02/10-things-about-ferries-070001",
        "politico.com/blogs/media/2012/02/ferries-110001.html",
    ],
)
def test_a_month_gives_a_range_and_no_day(url):
    assert (read(url).day, read(url).dates) == (None, DateRange(date(2012, 1, 30), date(2012, 3, 14)))


def test_a_users_rules_add_to_the_common_ones(tmp_path):
    rules = "articles = '/video/story-'\neditorials = ['/voices/']\npolitical_sections = ['Capitol Hill']"
    gazette = with_gazette_rules(tmp_path, rules)
    kinds = [read_address(f"gazette.example/{path}/story-1", gazette).kind for path in ("video", "voices", "opinion")]
    assert kinds == ["article", "editorial", "editorial"]
    assert read_address("gazette.example/capitol-hill/story-1", gazette).politics


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("editorials = ['(']", "editorials: .*regular expression"),
        ("story_ids = 'id-[0-9]+'", "story_ids: put brackets"),
        ("dated = ['gazette.example/{yyyy}/{day}/']", "give the year and month once each"),
        ("eras = [{ pattern = 'a', first = 2012-01-01, last = 2011-01-01 }]", "first is after last"),
    ],
)
def test_a_wrong_rule_is_named(tmp_path, rules, cause):
    with pytest.raises(TriptychError, match=cause):
        with_gazette_rules(tmp_path, rules)


def test_rules_survive_being_written_out():
    for outlet in OUTLETS:
        assert AddressRules.model_validate_json(outlet.addresses.model_dump_json()) == outlet.addresses


PIECES = st.sampled_from(["http://", "foxnews.com", "/", "?", "&", "page=", "[", "@", ":", "/2016/02/30", ".amp", "²"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES | st.text(max_size=4)).map("".join))
def test_any_text_is_read_and_normalised_alike_by_every_outlet(url):
    assert outlet_of(url, OUTLETS) in (*OUTLETS, None)
    assert len({read_address(url, outlet).normalised for outlet in OUTLETS}) == 1


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["id", "p", "n", "ref", "ncid", "storyId"]), st.sets(st.integers(0), min_size=2))
def test_articles_named_by_a_parameter_stay_apart(name, numbers):
    addresses = [read(f"gazette.example/story.php?{name}={number}") for number in numbers]
    assert len({a.normalised for a in addresses}) == len({a.story_key for a in addresses}) == len(numbers)
