"""One run's requests for an outlet's pages, and the file that keeps them."""

import random
from datetime import datetime

import pytest
from warcio import ArchiveIterator

from support.news_sites import redirect
from triptych.config.outlets import load_outlet
from triptych.tasks.sources.live.archive import PageArchive, live_files
from triptych.tasks.sources.live.pages import MOST_ATTEMPTS, PageFetching, link_key
from triptych.warehouse.live import Link

URLS = [f"http://argus.example/politics/the-senate-votes-{number}" for number in range(6)]
FORBIDDEN = (403, {}, "")
CHALLENGE = "<html><head><title>Just a moment...</title></head></html>"


@pytest.fixture
def fetch(sites, new_site_client):
    def fetch(*replies, attempts=0):
        """Returns the run, and the outcome of each link that it tried."""
        sites.pages |= dict(zip(URLS, replies, strict=False))
        site_client, outcomes = new_site_client(), {}
        outlet = site_client.outlet
        links = [Link(link_key(url, outlet), "argus", url, datetime.now(), attempts=attempts) for url in URLS]
        pages = PageFetching(
            site_client, (outlet,), False, set(), lambda link, _: outcomes.update({link.url: "fetched"})
        )
        pages.fetch(links[: len(replies)], lambda: None)
        outcomes |= {link.url: link.outcome for link in pages.missed}
        return pages, [outcomes[url] for url in sorted(outcomes)]

    return fetch


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (FORBIDDEN, "status 403"),
        ((402, {}, ""), "status 402"),
        ((500, {}, ""), "status 500"),
        (CHALLENGE, "challenge"),
        ('<div id="px-captcha"></div>', "challenge"),
        (redirect("http://login.elsewhere.example/"), "login.elsewhere.example, which is not among"),
    ],
)
def test_a_site_that_refuses_three_pages_in_a_row_is_left_for_a_later_run(sites, fetch, reply, cause):
    pages, outcomes = fetch("page", *[reply] * 5)
    assert outcomes == ["fetched", "to_fetch", "to_fetch", "to_fetch"]
    assert cause in pages.stopped_by
    assert sites.asked()[1:] == URLS[:4]


def test_a_refused_page_is_given_up_only_if_the_site_gives_others_or_it_was_tried_often(fetch):
    assert fetch(FORBIDDEN, "page", CHALLENGE)[1] == ["refused", "fetched", "refused"]
    assert fetch(FORBIDDEN, FORBIDDEN)[1] == ["to_fetch", "to_fetch"]
    assert fetch(FORBIDDEN, (500, {}, ""), attempts=MOST_ATTEMPTS - 1)[1] == ["refused", "failed"]


def test_an_article_that_speaks_of_challenges_is_none(fetch):
    titled = "<title>Just a moment of silence in the Senate</title>"
    assert fetch(titled, "_cf_chl_opt" + "<p>Words.</p>" * 6000)[1] == ["fetched", "fetched"]


def test_redirects_pass_the_address_rules_and_bring_no_article_twice(sites, fetch):
    outcomes = fetch("page", redirect(URLS[0]), redirect("/video/the-senate-votes"), redirect(URLS[4]), "page")[1]
    assert outcomes == ["fetched", "same_article", "not_article", "fetched", "same_article"]
    assert sites.asked()[1:] == URLS[:5]


def test_another_site_cannot_take_the_key_of_an_article():
    nbc, path = load_outlet("nbc"), "/politics/the-senate-votes-rcna123456"
    assert link_key(f"https://www.nbcnews.com{path}", nbc) == link_key(f"http://nbcnews.com{path}?cid=rss", nbc)
    assert link_key(f"https://www.nbcnews.com{path}", nbc) != link_key(f"http://elsewhere.example{path}", nbc)


def test_wherever_a_kill_cuts_the_file_its_whole_pages_are_kept(sites, new_site_client, tmp_path):
    chance, site_client, ends = random.Random(1), new_site_client(), []
    sites.pages |= {url: chance.randbytes(chance.randrange(40_000)) for url in URLS}
    killed = PageArchive(tmp_path, None)
    for url in URLS:
        killed.add(url, site_client.get(url))
        ends.append((tmp_path / "live/unfinished.open").stat().st_size)
    written = (tmp_path / "live/unfinished.open").read_bytes()
    for cut in {0, *ends, *(end - 1 for end in ends), *chance.sample(range(ends[-1]), 10)}:
        (folder := tmp_path / str(cut) / "live").mkdir(parents=True)
        (folder / "unfinished.open").write_bytes(written[:cut] + bytes(chance.choice([0, 64]) * (cut in ends)))
        marked, saved = [], []
        PageArchive(folder.parent, marked.extend)
        for file in live_files(folder.parent):
            with (folder.parent / file.location).open("rb") as stream:
                saved += [record.raw_stream.read() for record in ArchiveIterator(stream)]
        whole = URLS[: sum(end <= cut for end in ends)]
        assert (marked, saved) == ([(url, url) for url in whole], [sites.pages[url] for url in whole])
