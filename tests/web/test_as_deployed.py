"""The pages in another browser, behind a proxy, and beside a run."""

from playwright.sync_api import expect

from support.browser import Pages, click_through, follow, notice, visiting
from support.common_crawl import CommonCrawl
from support.firefox import firefox
from support.news import stories
from support.prefect_server import eventually
from support.product import rows
from support.proxy import https_proxy
from triptych.app.web.accounts import Accounts

PASSWORD = "an invented password"


def test_a_triplet_is_curated_and_annotated_in_firefox(store, address, tmp_path):
    with firefox(tmp_path / "profile") as page:
        page.goto(address)
        page.wait_for("input:focus")
        page.press("Cy", "Enter")
        page.wait_for("#candidate[data-fetched]")
        page.press("e", "The Senate votes", "Escape", "n", "Maren Voss", "Escape")
        page.goto(address)
        page.wait_for("[name=entity]", "Maren Voss", "value")
        page.wait_for("#candidate[data-fetched]")
        page.command("ExecuteScript", script="document.getAnimations().forEach(each => each.finish())", args=[])
        page.double_click(".card footer .primary")
        page.wait_for("#notice", "“The Senate votes”, with Maren Voss")
        page.press("r")
        page.wait_for("#notice", "Rejected")
        page.press("u")
        page.wait_for("#notice", "Undone: the rejection")

        page.goto(f"{address}sign-in?then=/annotate")
        page.wait_for("input:focus")
        page.press("Ada", "Enter")
        page.wait_for("[data-key=g]")
        page.press("g")
        page.wait_for(".question", "Maren Voss")
        page.press("3", "Enter")
        page.wait_for("#article", "Senate votes on")
        page.drag_across("#article .word")
        page.press("l", "o", "Loaded", "Enter", "Enter", "ggg", "221", "222", "22", "Enter")
        page.wait_for("dialog[open]")
        page.press("y")
        page.wait_for("#notice", "Your annotation is finished, with 1 span.")
        page.evaluate("document.querySelector('[action=\"/sign-out\"] button').click()")
        page.wait_for("h1", "Who is working?")
        page.command("Back")
        page.wait_for("h1", "Who is working?")
    assert rows(store, "select action from decisions order by decision_id") == [("approve",), ("reject",), ("undo",)]
    spans = rows(store, "select annotator, text, bias_type, notes from annotator_spans")
    assert spans == [("Ada", "Senate", "lexical", "Loaded")]


def sign_in(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    follow(page, "Enter")


def test_people_take_turns_behind_an_https_proxy(browser, store, tmp_path):
    accounts = Accounts(store)
    accounts.set_password("Ada", PASSWORD, "curator")
    accounts.set_password("Ben", PASSWORD, "annotator")
    with (
        Pages(store, accounts) as pages,
        https_proxy(tmp_path / "proxy", pages.address) as address,
        visiting(browser, address, None, ignore_https_errors=True) as page,
    ):
        sign_in(page, "Ben")
        assert page.url == f"{address}annotate"
        click_through(page, page.get_by_role("button", name="Sign out"))
        sign_in(page, "Ada")
        page.keyboard.press("a")
        notice(page).to_contain_text("Approved")
        (cookie,) = page.context.cookies()
        assert (page.url, cookie["secure"], cookie["httpOnly"]) == (address, True, True)
        click_through(page, page.get_by_role("button", name="Sign out"))
        page.go_back()
        expect(page.get_by_label("Password")).to_be_visible()
        assert "Fox News" not in page.content()
        page.context.add_cookies([cookie])
        page.goto("/overview")
        assert page.url.startswith(f"{address}sign-in")
    assert rows(store, "select approved_by from triplets") == [("Ada",)]


def test_curating_goes_on_during_a_run(browser, store, address, served):
    served.set(data_dir=store.data_dir)
    with (
        CommonCrawl({"CC-MAIN-2019-13": [each.page() for each in stories(10)[24:]]}) as server,
        visiting(browser, address, "Ada") as page,
    ):
        served.use(server)
        # The run cannot land its articles, and so cannot end, until the curator has decided some.
        with store.lock("landing"):
            run = served.start("run", "--from", "2019-03-20", "--to", "2019-03-31", "--workers", 1)
            eventually(lambda: rows(store, "from runs")[0])
            page.keyboard.press("a")
            notice(page).to_contain_text("Approved")
        for key, verb in (("r", "Rejected"), ("a", "Approved")):
            page.locator(".card").wait_for()
            page.keyboard.press(key)
            notice(page).to_contain_text(verb)
        errors = run.communicate(timeout=240)[1]
        assert run.returncode == 0, errors
        page.goto("/candidates")
        expect(page.locator("[data-row]")).to_have_count(7)
    statuses = "select status, count(*) from candidates where is_paper_pick group by all order by all"
    assert rows(store, statuses) == [("approved", 2), ("pending", 7), ("rejected", 1)]
