import re

from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, chromium, click_through, client, follow, notice, visiting
from support.curation import members_for
from support.events import BY_ALL, LONG_REPORT, NEXT_DAY, NOT_BY_FOX, ON_A_QUIET_DAY
from support.product import rows
from support.samples import draw


def test_a_curator_finds_a_gap_and_makes_a_triplet_from_an_event(store):
    with Pages(store) as pages, chromium() as browser, visiting(browser, pages.address, "Ada", "/events") as page:
        events = page.locator(".happening")
        expect(events).to_contain_text(["too little data", "1 more", "not found"])
        expect(events.first).to_contain_text(ON_A_QUIET_DAY[0].title)
        titles = rows(store, "select title from events where outlets > 1 order by first_day desc, outlets desc")
        expect(events.locator("h2")).to_have_text([title for (title,) in titles])
        page.get_by_label("No report from").select_option("fox")
        click_through(page, page.get_by_role("button", name="Filter"))
        expect(events).to_contain_text([NOT_BY_FOX[0].title])
        expect(events).to_have_count(1)
        click_through(page, page.get_by_role("link", name="Complete by hand"))
        expect(page.locator(".slot h2")).to_have_text(["Not picked yet", *(each.title for each in NOT_BY_FOX)])

        page.goto("/events?search=senate")
        click_through(page, page.get_by_role("link", name="Make a triplet"))
        assert page.locator(".card").get_attribute("data-articles") == "+".join(members_for(store, BY_ALL))
        ((long_id,),) = rows(store, f"select article_id from articles where url = '{LONG_REPORT.url}'")
        assert long_id in page.locator(".place-2 .runner-up").get_attribute("href")
        follow(page, "2")
        expect(page.locator("tbody tr").first).to_contain_text("same event")
        follow(page, "Escape")
        follow(page, "l")
        notice(page).to_contain_text("Approved")
        assert page.url.endswith("/events?search=senate")
        expect(events.nth(1)).to_contain_text("in a triplet")
        expect(page.get_by_role("link", name="Make a triplet")).to_have_count(0)
        expect(events.nth(1).locator("[data-row]")).to_have_count(0)


def actions(http):
    """The labels and addresses of the links beside the event that all three outlets report."""
    page = LexborHTMLParser(http.get("/events", params={"least_outlets": 3}).raise_for_status().text)
    return {link.text(): link.attributes["href"] for link in page.css(".happening .bar a:not(.story)")}


def test_rejected_articles_are_not_offered_again(store):
    offered = []
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        for _ in range(2):  # The Times has two reports.
            offered.append(actions(ada)["Make a triplet"].partition("?")[0])
            ada.post(f"{offered[-1]}/reject").raise_for_status()
        assert list(actions(ada)) == ["rejected"]
    assert len(set(offered)) == 2


def test_a_blind_candidate_is_opened_without_its_confidence(store):
    draw(store, size=1, double_share=1, min_confidence=0.6)
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        assert not re.search(r"\d%|confiden", LexborHTMLParser(ada.get("/events").text).body.text())
        card = LexborHTMLParser(ada.get(actions(ada)["Make a triplet"]).text).css_first(".card header").text()
    assert "two curators" in card
    assert "confident" not in card


def test_filters(one_week):
    def count(**query):
        return len(LexborHTMLParser(ada.get("/events", params=query).raise_for_status().text).css(".happening"))

    with Pages(one_week) as pages, client(pages.address, "Ada") as ada:
        assert (count(lacking="hpo"), count(lacking="hpo", only_not_found="on")) == (1, 0)
        assert (count(least_outlets=""), count(least_outlets=1), count(least_outlets=3)) == (3, 21, 1)
        assert (count(since="2019-03-22"), count(until="2019-03-22"), count(page=2)) == (1, 2, 3)
        assert count(since=NEXT_DAY, until=NEXT_DAY) == 2  # Both began the day before.
        assert count(search=f"{NOT_BY_FOX[0].title} {NOT_BY_FOX[1].title.upper()}") == 1
        assert (count(search="senate"), count(search="senate unheard")) == (3, 0)
        assert "no outlet or panel “cnn”" in ada.get("/events?lacking=cnn").text
