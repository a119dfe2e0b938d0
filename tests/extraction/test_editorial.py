import pytest

from support.invented_pages import OUTLETS, extracted, page_in
from triptych.tasks.addresses.address import read_address
from triptych.tasks.filtering.editorial import editorial_evidence


def evidence(key, url, section=None, markup=None, title=""):
    return editorial_evidence(read_address(url, OUTLETS[key]), section, title, markup)


@pytest.mark.parametrize(
    ("key", "url", "section", "expected"),
    [
        ("fox", "https://www.foxnews.com/opinion/harbor-bill", None, "address has /opinion/"),
        ("fox", "http://www.foxnews.com/story/0,2933,1,00.html", "Opinion", "section is Opinion"),
        ("nyt", "https://www.nytimes.com/2016/03/01/a/bill.html", "opinion/sunday", "section is opinion/sunday"),
        ("hpo", "http://www.huffingtonpost.com/pat-doe/bill_b_1.html", "Politics", "address has _b_1.html"),
        ("nyt", "http://thecaucus.blogs.nytimes.com/2016/03/01/harbor-bill/", "us/politics", None),
        ("fox", "https://www.foxnews.com/politics/court-opinion-on-harbors", "Public Opinion", None),
    ],
)
def test_address_and_section(key, url, section, expected):
    assert evidence(key, url, section) == expected


@pytest.mark.parametrize(
    ("layout", "markup", "expected"),
    [
        ("nyt_2014", '<meta name="PST" content="Op-Ed">', "PST says Op-Ed"),
        ("nyt_2007", '<meta name="tom" content="Letter">', "tom says Letter"),
        ("nyt_2014", '<meta name="PST" content="News Analysis">', None),
        ("fox_2017", '<meta property="article:opinion" content="true">', "article:opinion says true"),
        ("fox_2017", '<meta property="article:opinion" content="false">', None),
        ("hpo_2010", '<h1 class="title-blog">A Post</h1>', "page has h1.title-blog"),
        ("hpo_2020", '<p class="contributor-disclaimer"></p>', "page has .contributor-disclaimer"),
    ],
)
def test_markup(layout, markup, expected):
    article = extracted(page_in(layout, body=markup), layout[:3])
    assert evidence(layout[:3], "https://example.com/harbor-bill", markup=article.editorial_markup) == expected


@pytest.mark.parametrize(
    ("title", "section", "is_editorial"),
    [
        ("OPINION: The bill is a mistake", None, True),
        ("Opinion | The bill is a mistake", None, True),
        ("Op-Ed — The bill is a mistake", None, True),
        ("The bill is a mistake (Editorial)", None, True),
        ("The bill is a mistake | Opinion", None, True),
        ("Letters to the Editor: The bill", None, True),
        ("The bill", "Section A; Column 0; Editorial Desk; Pg. 22", True),
        ("The bill", "EDITORIAL COPY; Pg. A20", True),
        ("The bill", "News > The Opinion Pages", True),
        ("Opinion polls favour the bill", None, False),
        ("Editorial-page editor resigns", None, False),
        ("Court issues its opinion", None, False),
        ("The bill", "Section A; Column 0; National Desk; Pg. 12", False),
    ],
)
def test_headlines_and_libraries_sections(title, section, is_editorial):
    assert bool(evidence("nyt", "https://www.nytimes.com/story/harbor-bill", section, title=title)) == is_editorial
