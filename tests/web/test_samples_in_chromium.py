from playwright.sync_api import expect

from support.browser import click_through, client, follow, notice, visiting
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
        ada.keyboard.press("a")
        showing(ada, disputed)
        ada.keyboard.press("w")
        ada.keyboard.type("a preview")
        follow(ada, "Enter")
        expect(ada.locator("h1")).to_have_text("You are through the sample")

        ben.goto("/?sample=main")
        assert ben.locator(".card").inner_html() == unjudged
        ben.keyboard.press("r")
        notice(ben).to_contain_text("not one event")
        follow(ben, "u")
        showing(ben, agreed)
        assert ben.locator(".card").inner_html() == unjudged
        ben.keyboard.press("a")
        showing(ben, disputed)
        ben.keyboard.press("a")
        expect(ben.get_by_role("link", name="1 disputed")).to_be_visible()
        assert rows(store, OUTCOMES) == [("approved",), ("disputed",)]

        click_through(ben, ben.get_by_role("link", name="1 disputed"))
        expect(ben.locator(".card > header .badge")).to_have_text(["Ada: a preview", "Ben: one event"])
        ben.keyboard.press("r")
        expect(ben.locator(".empty")).to_be_visible()
    assert rows(store, OUTCOMES) == [("approved",), ("rejected",)]
    assert rows(store, "select pairs, agreement from sample_agreement") == [(2, 0.5)]


def test_a_page_from_before_the_sample_cannot_decide_alone(store, address):
    (members,) = draw(store, size=1, double_share=1)
    with client(address, "Ada") as ada:
        assert "to two curators" in ada.post(f"/triplet/{'+'.join(members)}/reject").text
        assert "There is no sample other" in ada.get("/?sample=other").text
    assert rows(store, "from decisions") == []
