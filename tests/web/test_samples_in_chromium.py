import re

from playwright.sync_api import expect

from support.browser import alerts, click_through, client, follow, visiting
from support.product import rows
from support.samples import draw

OUTCOMES = "select outcome from sample_candidates order by place"


def showing(page, members):
    expect(page.locator(".card")).to_have_attribute("data-articles", "+".join(members))


def test_two_curators_judge_a_sample_blind_and_settle_what_they_dispute(store, address, browser):
    agreed, disputed = draw(store, size=2, double_share=1)
    with visiting(browser, address, "Ada") as ada, visiting(browser, address, "Ben", "/overview") as ben:
        ada.get_by_label("Sample").select_option("main")
        click_through(ada, ada.get_by_role("button", name="Filter"))
        showing(ada, agreed)
        unjudged = ada.locator(".card").inner_html()
        assert "confident" not in unjudged
        assert "Find another" not in unjudged
        ada.keyboard.press("r")
        follow(ada, "u")
        showing(ada, agreed)
        ada.keyboard.press("a")
        showing(ada, disputed)
        ada.keyboard.press("w")
        ada.keyboard.type("a preview")
        follow(ada, "Enter")
        expect(ada.locator("h1")).to_have_text("You are through the sample")

        ben.goto("/?sample=main")
        assert ben.locator(".card").inner_html() == unjudged
        ben.keyboard.press("a")
        showing(ben, disputed)
        ben.keyboard.press("a")
        expect(ben.get_by_role("link", name="1 disputed")).to_be_visible()
        assert rows(store, OUTCOMES) == [("approved",), ("disputed",)]
        expect(ben.locator(".sample")).to_contain_text("2 drawn · 1 approved · 1 disputed")
        expect(ben.locator(".sample")).to_contain_text("agreed on 50%")
        ben.keyboard.press("u")
        alerts(ben).to_contain_text("both judgements stand")

        click_through(ben, ben.get_by_role("link", name="1 disputed"))
        expect(ben.locator(".card > header .badge")).to_have_text(["Ada: a preview", "Ben: one event"])
        ben.keyboard.press("r")
        expect(ben.locator(".empty")).to_be_visible()
    assert rows(store, OUTCOMES) == [("approved",), ("rejected",)]
    assert rows(store, "select pairs, agreement from sample_agreement") == [(2, 0.5)]


def test_no_other_page_decides_a_blind_candidate_or_gives_its_confidence_away(store, address):
    (members,) = draw(store, size=1, double_share=1)
    with store.writing() as session:
        session.connection.execute("update proposals set confidence = 0.6")
    with client(address, "Ada") as ada:
        assert "to two curators" in ada.post(f"/triplet/{'+'.join(members)}/reject").text
        for least in (0, 99):
            listed = ada.get("/candidates", params={"sample": "Main", "confidence": least}).text
            assert (listed.count("data-row"), re.findall(r"\d%<", listed)) == (1, [])
        assert "1 pending" in ada.get("/overview").text
        assert "There is no sample other" in ada.get("/?sample=other").text
    assert rows(store, "from decisions") == []
