import csv
import json
import re

import duckdb
from playwright.sync_api import expect

from support.browser import alerts, click_through, follow, notice, press, serving, visiting
from support.curation import add_runners_up, approve_stories, members_for
from support.news import story, triplet
from support.product import rows
from support.samples import queue
from support.warehouse import land
from triptych import Study
from triptych.config.fingerprint import fingerprint
from triptych.warehouse.curation.articles import Correction, correct
from triptych.warehouse.curation.entities import add_entities, set_leanings

IN_FORCE = "select action from decisions where is_in_force order by decision_id"
ENTITIES = "select entity, leaning from entities order by entity"


def shown(page):
    return page.locator(".card").get_attribute("data-articles").split("+")


def headline(page):
    return f"“{page.locator('.card h2').first.inner_text()}”"


def decide(page, key, verb):
    """Waits until the page says that it is saved, and returns the headline that it named."""
    before = headline(page)
    page.keyboard.press(key)
    notice(page).to_contain_text(f"{verb} {before}")
    return before


def type_into(page, key, text):
    page.keyboard.press(key)
    page.keyboard.type(text)


def type_description(page):
    type_into(page, "e", "The Senate votes")
    page.keyboard.press("Escape")
    type_into(page, "n", "Maren Voss")
    type_into(page, "Tab", "l")
    page.keyboard.press("Escape")


def expect_description(page):
    expect(page.locator("[name=main_event]")).to_have_value("The Senate votes")
    expect(page.locator("[name=entity]").first).to_have_value("Maren Voss")
    expect(page.locator("[name=leaning]").first).to_have_value("liberal")


def wait_for_cards_ahead(page, least):
    expect(page.locator("#candidate")).to_have_attribute("data-fetched", re.compile(f"[{least}-9]"))


def give_leanings(store, leanings):
    with store.writing() as session:
        add_entities(session, list(leanings), "Ben")
        set_leanings(session, leanings, "Ben")


def test_a_curator_goes_from_queue_to_export_by_keyboard(browser, store, triptych, tmp_path):
    land(store, [story("hpo", 30, day=story("fox", 3).day).but(title="The missing piece")], file="more.jsonl")
    with serving(triptych) as address, visiting(browser, address, None) as page:
        page.get_by_label("Name").fill("Ada")
        follow(page, "Enter")
        approved = shown(page)
        assert rows(store, "select candidate_id from candidates where rank = 1") == [(fingerprint(*approved),)]
        last_paragraph = page.locator(".text p").last
        expect(last_paragraph).to_be_hidden()
        expect(page.locator(".more").last).to_contain_text("more paragraph")
        page.keyboard.press("f")
        expect(last_paragraph).to_be_visible()
        type_description(page)
        decide(page, "a", "Approved")
        notice(page).to_contain_text("The main event is “The Senate votes”, with Maren Voss (liberal).")
        assert rows(store, "select main_event, approved_by from triplets") == [("The Senate votes", "Ada")]
        assert rows(store, "select distinct entity, leaning from triplet_entities") == [("Maren Voss", "liberal")]
        expect(page.locator("[data-year]")).to_contain_text("1 of 10")

        rejected = shown(page)
        type_into(page, "w", "wire copy")
        decide(page, "Enter", "Rejected")
        follow(page, "u")
        assert shown(page) == rejected

        follow(page, "3")
        page.get_by_label("from").fill("")
        page.get_by_label("to", exact=True).fill("")
        page.get_by_label("Words").fill("missing piece")
        follow(page, "Enter")
        expect(page.locator("[data-row]")).to_be_focused()
        follow(page, "Enter")
        expect(page.locator(".card h2").last).to_have_text("The missing piece")
        type_into(page, "e", "Another vote")
        page.keyboard.press("Escape")
        decide(page, "l", "Approved")

        page.goto("/?status=undescribed")
        assert shown(page)[:2] == rejected[:2]
        follow(page, "a")
        expect(page.get_by_role("heading", level=1)).to_have_text("You have seen them all")
        notice(page).to_contain_text("Another vote")

    with duckdb.connect(store.data_dir / "triptych.duckdb", read_only=True) as published:
        assert published.sql("select action, reason from decisions order by decision_id").fetchall() == [
            ("approve", None),
            ("reject", "wire copy"),
            ("undo", None),
            ("approve", None),
        ]
    assert rows(store, "select origin from triplets order by decision_id") == [("aligned",), ("mended",)]
    triptych("export", "triplets", "--format", "csv", "--output", tmp_path / "triplets.csv")
    with (tmp_path / "triplets.csv").open(encoding="utf-8-sig", newline="") as exported:
        assert {row["main_event"] for row in csv.DictReader(exported)} == {"The Senate votes", "Another vote"}


def test_a_double_click_decides_one_candidate_and_saved_waits_for_the_store(browser, store, address):
    with visiting(browser, address, "Ada") as page:
        wait_for_cards_ahead(page, 3)
        first = shown(page)
        with store.lock("store"):
            page.get_by_role("button", name="A Approve", exact=True).dblclick()
            second = shown(page)
            reject = page.get_by_role("button", name="Reject")
            reject.click()
            third = shown(page)
            # The second click of a slow double click, when the next card's buttons take clicks already.
            reject.hover()
            page.mouse.down(click_count=2)
            page.mouse.up(click_count=2)
            assert shown(page) == third
            notice(page).to_have_text("Saving…")
        notice(page).to_contain_text("Rejected")
    assert rows(store, "select candidate_id, action from decisions order by decision_id") == [
        (fingerprint(*first), "approve"),
        (fingerprint(*second), "reject"),
    ]


def test_undo_takes_back_each_last_action_and_names_it(browser, store, address):
    with visiting(browser, address, "Ada") as page:
        first = shown(page)
        approved = decide(page, "a", "Approved")
        skipped, later = decide(page, "s", "Skipped"), decide(page, "a", "Approved")
        for undone in (f"the approval of {later}", f"the skip of {skipped}"):
            expect(page.locator("#undo")).to_contain_text(undone)
            follow(page, "u")
            notice(page).to_have_text(f"Undone: {undone}.")
        decide(page, "s", "Skipped")
        assert headline(page) == later

        page.goto("/?status=approved")
        before = rows(store, "select candidate_id, main_event, approved_by from triplets")
        type_description(page)
        follow(page, "a")
        follow(page, "u")
        notice(page).to_have_text(f"Undone: the description of {approved}.")
        assert rows(store, ENTITIES) == []
        follow(page, "x")
        notice(page).to_have_text(f"Withdrew Ada’s approval of {approved}.")
        follow(page, "u")
        assert shown(page) == first
    assert rows(store, "select candidate_id, main_event, approved_by from triplets") == before


def test_a_refused_save_stays_on_every_page_and_loses_nothing(browser, store, address):
    with visiting(browser, address, "Ada") as ada, visiting(browser, address, "Ben") as ben:
        contested = shown(ada)
        assert not set(contested) & set(shown(ben))
        decide(ben, "r", "Rejected")
        ben.goto(f"/candidates/{fingerprint(*contested)}")
        wait_for_cards_ahead(ben, 1)
        decide(ada, "r", "Rejected")
        type_description(ben)
        with ben.expect_navigation(url="**/pick?*"), store.lock("store"):
            ben.keyboard.press("a")
            ben.keyboard.press("2")
        alerts(ben).to_contain_text(re.compile("Not saved: .* Ada rejected .* “The Senate votes”, “Maren Voss”"))

        ben.goto("/")
        follow(ben, "u")
        notice(ben).to_contain_text("Nothing was undone, because that was not saved")
        assert rows(store, IN_FORCE) == [("reject",), ("reject",)]
        expect(ben.locator(".history")).to_contain_text("Rejected by Ada")
        follow(ben, "x")
        expect_description(ben)
        ben.keyboard.press("-")
        alerts(ben).to_be_empty()


def test_typing_outlives_a_swap_a_correction_and_a_stopped_server(browser, store, pages):
    add_runners_up(store)
    with visiting(browser, pages.address, "Ada") as page:
        original = shown(page)
        type_description(page)
        follow(page, "5")
        swapped = shown(page)
        expect_description(page)
        follow(page, "7")
        page.get_by_label("Day of publication").fill("2019-03-01")
        follow(page, "Enter")
        notice(page).to_contain_text("Its day is 2019-03-01")
        follow(page, "Escape")
        assert shown(page) == swapped != original
        follow(page, "r")
        notice(page).to_contain_text("Only the swap is rejected")
        assert shown(page) == original == list(queue(store)[0])

        pages.stop()
        page.keyboard.press("a")
        alerts(page).to_contain_text("Check that triptych serve is running")
        pages.start()
        click_through(page, page.get_by_role("link", name="Look at it"))
        expect_description(page)
        decide(page, "a", "Approved")
        alerts(page).to_be_empty()
        assert not [key for key in page.evaluate("Object.keys(localStorage)") if "draft" in key]
    assert rows(store, "select candidate_id, main_event from triplets") == [
        (fingerprint(*original), "The Senate votes")
    ]


def test_a_candidate_that_is_being_left_takes_no_keys(browser, store, address):
    add_runners_up(store)
    with visiting(browser, address, "Ada") as page:
        wait_for_cards_ahead(page, 2)
        first = shown(page)
        with page.expect_navigation(url="**/triplet/**"), store.lock("store"):
            press(page, "a u r")
        notice(page).to_contain_text("Undone: the approval")
        assert shown(page) == first
        with page.expect_navigation(url="**swapped_from*"), store.lock("store"):
            press(page, "5 a")
        assert shown(page) != first
        alerts(page).to_be_empty()
    assert rows(store, "select action from decisions order by decision_id") == [("approve",), ("undo",)]


def test_after_a_conflict_only_what_was_changed_comes_back_beside_what_is_stored(browser, store, address):
    members, study = approve_stories(store, triplet(0)), Study(store.data_dir)
    give_leanings(store, {"Maren Voss": "neutral"})
    with visiting(browser, address, "Ada", "/?status=approved") as page:
        row = page.locator(".entity").first
        row.get_by_label("Name").fill("Maren Voss")
        row.get_by_label("Leaning").select_option("liberal")
        study.decide(members.candidate_id, "approve", by="Ada", event="The other tab’s", entities="Okafor@fox")
        give_leanings(store, {"Maren Voss": "conservative"})
        row.get_by_label("Name").press("Enter")
        alerts(page).to_contain_text("has described this triplet since")
        page.goto(f"/candidates/{members.candidate_id}")
        expect(page.locator(".restored-note")).to_contain_text("The main event is “The other tab’s”, with Okafor")
        expect(page.locator(".leaning-changes")).to_contain_text("Maren Voss from conservative to liberal")
        page.keyboard.press("a")
        notice(page).to_contain_text("“The other tab’s”, with Okafor (no leaning), Maren Voss (liberal).")
        alerts(page).to_be_empty()

        page.goto(f"/articles/{members.first_id}")
        page.get_by_label("Political").select_option("no")
        with store.writing() as session:
            correct(session, members.first_id, Correction(day := story("fox", 1).day), "Ben")
        page.get_by_role("button", name="Save").click()
        alerts(page).to_contain_text("Ben has corrected this article")
        page.reload()
        expect(page.locator(".restored-note")).to_contain_text(f"Stored by Ben: published on {day}")
        click_through(page, page.get_by_role("button", name="Save"))
    assert rows(store, "select published_on, is_political from corrections where is_in_force") == [(day, False)]


def test_a_description_and_the_way_back_outlive_undoing_and_swapping(browser, store, address):
    by_hand = members_for(store, [story("fox", 0), story("nyt", 1), story("hpo", 2)])
    with visiting(browser, address, "Ada", f"/triplet/{'+'.join(by_hand)}?back=/articles") as page:
        type_description(page)
        follow(page, "3")
        follow(page, "Enter")
        once = shown(page)
        expect_description(page)
        follow(page, "a")
        assert page.url.endswith("/articles")

        page.goto("/")
        follow(page, "u")
        assert rows(store, ENTITIES) == [("Maren Voss", None)]
        follow(page, "2")
        follow(page, "Enter")
        expect_description(page)
        for before in (once, list(by_hand)):
            follow(page, "u")
            assert shown(page) == before
        page.goto("/?status=withdrawn")
        assert shown(page) == once


def test_a_guessed_leaning_stays_with_its_name_and_never_overrules_a_curator(browser, store, address):
    with store.writing() as session:
        session.connection.execute("update stored_articles set text = repeat('Democrats object. ', 9) || text")
    with visiting(browser, address, "Ada") as page:
        row = page.locator(".entity").first
        for name, leaning in (("Paul Ryan", ""), ("Democrats", "liberal")):
            row.get_by_label("Name").fill(name)
            expect(row.get_by_label("Leaning")).to_have_value(leaning)
        page.keyboard.press("Escape")
        decide(page, "a", "Approved")
        follow(page, "u")
        assert ("Democrats", None) in rows(store, ENTITIES)
        decide(page, "a", "Approved")
        assert ("Democrats", "liberal") in rows(store, ENTITIES)

        row.get_by_label("Leaning").select_option("")
        for _ in range(2):
            page.keyboard.press("Escape")
            decide(page, "a", "Approved")
            notice(page).to_contain_text("Democrats (no leaning)")
            expect(row.get_by_label("Leaning")).to_have_value("")


def test_an_approval_names_the_article_that_a_run_replaced_or_a_colleague_took(browser, store, address, tmp_path):
    stories = triplet(0)
    path = f"/triplet/{'+'.join(members_for(store, stories))}"
    fox, rewritten = stories[0], f"Rewritten. {stories[0].text}"
    (file := tmp_path / "later.jsonl").write_text(
        json.dumps({"url": fox.url, "title": fox.title, "date": str(fox.day), "text": rewritten})
    )
    with visiting(browser, address, "Ada", path) as page:
        type_description(page)
        Study(store.data_dir).import_articles(file)
        page.keyboard.press("a")
        alerts(page).to_contain_text(f"A run has stored another text of “{fox.title}”")
        assert rows(store, "from decisions") == []
        click_through(page, page.get_by_role("link", name="Look at it"))
        expect(page.locator(".text").first).to_contain_text("Rewritten.")
        expect_description(page)
        decide(page, "a", "Approved")
        assert rows(store, "select text from triplet_articles where position = 1") == [(rewritten,)]

        page.goto(path := f"/triplet/{'+'.join(members_for(store, triplet(1)))}")
        approve_stories(store, [story("fox", 2), taken := story("nyt", 1), story("hpo", 3)], by="Ben")
        page.keyboard.press("a")
        alerts(page).to_contain_text(re.compile(f"Ben has approved another triplet with .* “{taken.title}”"))
        page.goto(path)
        expect(page.locator(".place-2 .badge.rejected")).to_have_text("taken by Ben’s triplet")


def test_the_form_shows_the_leaning_that_will_be_stored(browser, store, address):
    give_leanings(store, {"Maren Voss": "liberal"})
    with visiting(browser, address, "Ada") as page:
        row = page.locator(".entity").first
        row.get_by_label("Leaning").select_option("conservative")
        row.get_by_label("Name").fill("maren voss")
        expect(row.get_by_label("Leaning")).to_have_value("liberal")
        for tick in row.get_by_role("checkbox").all():
            tick.uncheck()
        page.keyboard.press("a")
        expect(row.get_by_label("Name")).to_be_focused()
        assert "Tick at least one" in row.get_by_label("Name").evaluate("field => field.validationMessage")
        row.get_by_role("checkbox").first.check()
        row.get_by_label("Leaning").select_option("")
        page.keyboard.press("Escape")
        decide(page, "a", "Approved")
        notice(page).to_contain_text("Maren Voss (no leaning)")
    assert rows(store, "select entity, leaning from triplet_entities") == [("Maren Voss", None)]


def test_each_row_of_entities_is_saved_or_kept(browser, store, address):
    give_leanings(store, {"Okafor": None, "Voss": None, "Wren": None})
    with visiting(browser, address, "Ada", "/entities") as page:
        give_leanings(store, {"Voss": "neutral"})
        for name in ("Okafor", "Voss", "Wren"):
            page.get_by_label(f"Leaning of {name}").select_option("liberal")
        notice(page).to_have_text("Saved the leaning of Wren. Wren is liberal.")
        alerts(page).to_contain_text("Ben has made Voss neutral")
        page.keyboard.press("Escape")
        page.keyboard.press("-")

        page.get_by_label("Other name of Wren").fill("Vos")
        page.get_by_label("Other name of Okafor").fill("Dale Okafor")
        with page.expect_navigation():
            page.get_by_role("button", name="Rename").first.dblclick()
        notice(page).to_contain_text("Dale Okafor (also Okafor) is liberal.")
        alerts(page).to_be_empty()

        page.get_by_label("Other name of Wren").press("Enter")
        alerts(page).to_contain_text("There is no entity Vos. Did you mean Voss?")
        page.get_by_label("Other name of Wren").fill("Voss")
        follow(page, "Enter")
        renamed = [("Dale Okafor", "liberal"), ("Voss", "neutral"), ("Wren", "liberal")]
        assert rows(store, ENTITIES) == renamed
        click_through(page, page.get_by_role("button", name="Merge as liberal"))
        assert rows(store, ENTITIES) == [("Dale Okafor", "liberal"), ("Voss", "liberal")]
        follow(page, "u")
        notice(page).to_have_text("Undone: the merge of Wren into Voss.")
    assert rows(store, ENTITIES) == renamed


def test_without_scripts_a_triplet_is_made_by_hand_and_an_error_keeps_what_was_typed(browser, store, address):
    mixed = [story("fox", 0), story("nyt", 1), story("hpo", 2)]
    with visiting(browser, address, "Ada", "/pick", java_script_enabled=False) as page:
        for each in mixed:
            page.get_by_role("link", name=each.title).last.click()
        page.locator("[name=main_event]").fill("A vote")
        page.locator("[name=entity]").first.fill("Voss")
        for tick in page.locator(".entity").first.get_by_role("checkbox").all():
            tick.uncheck()
        page.get_by_role("button", name="A Approve", exact=True).click()
        expect(page.locator("main")).to_contain_text("Voss is ticked for no article")
        expect(page.get_by_role("link", name="Go back")).to_have_attribute("href", re.compile("^/triplet/"))
        page.get_by_label("Entity").fill("")
        page.get_by_role("button", name="Try again").click()
        notice(page).to_contain_text("The main event is “A vote”")
        corrected = shown(page)[0]
        page.get_by_role("link", name="Correct").first.click()
        page.get_by_label("Political").select_option("no")
        page.get_by_role("button", name="Save").click()
        notice(page).to_contain_text("its verdict is “not political”")
    made = members_for(store, mixed).candidate_id
    assert rows(store, "select candidate_id, origin from triplets") == [(made, "by_hand")]
    assert rows(store, "select article_id from articles where verdict = 'not_political'") == [(corrected,)]


def test_markup_stays_text_and_every_page_fits_from_640_pixels_up(browser, store, address):
    markup = "<b id=made>\"'&amp;</b>"
    approve_stories(store, triplet(7), by=markup)
    give_leanings(store, {markup: None})
    with store.writing() as session:
        session.connection.execute(
            "update stored_articles set url = 'javascript:void(0)', title = title || $markup, text = $markup || text",
            {"markup": markup},
        )
    with visiting(browser, address, markup) as page:
        article = f"/articles/{shown(page)[0]}"
        decide(page, "a", "Approved")
        for path in (None, "/candidates", "/articles", "/pick", article, "/entities", "/overview"):
            if path:
                page.goto(path)
            expect(page.locator("main")).to_contain_text(markup)
            assert page.locator("#made, [href^=javascript]").count() == 0
            for width in (640, 960, 1024):
                page.set_viewport_size({"width": width, "height": 768})
                assert page.evaluate("document.documentElement.scrollWidth") <= width, path
                assert page.locator("#notice").bounding_box()["width"] > width / 2
