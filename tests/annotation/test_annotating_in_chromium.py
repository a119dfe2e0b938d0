import re

import pytest
from playwright.sync_api import expect

from support.annotation import OWN_NAMES, TRYING, approve_sample, begin_reading
from support.browser import Pages, alerts, chromium, click_through, follow, notice, press, visiting
from support.product import rows
from support.sheets import mark, write_sheet
from support.warehouse import new_store
from triptych.warehouse.annotation.labels import Question

NARROW = {"width": 640, "height": 700}
SPANS = "select text, polarity, notes from annotator_spans order by span_number"
GOLD = "select text, polarity, notes from sheet_spans where kind = 'adjudicated' order by start_offset"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def word(page, text):
    return page.locator("#article .own .word").get_by_text(text, exact=True).first


def drag(page, first, last):
    word(page, first).hover()
    page.mouse.down()
    word(page, last).hover()
    page.mouse.up()


def drag_beside(page, start, end):
    """Each end is a word, and how far the pointer is to the right of it (or left) and below it."""
    for at, (text, right, down) in enumerate((start, end)):
        box = word(page, text).bounding_box()
        x = box["x"] + (box["width"] + right if right > 0 else right or box["width"] / 2)
        page.mouse.move(x, box["y"] + (box["height"] + down if down else box["height"] / 2), steps=2)
        (page.mouse.up if at else page.mouse.down)()


def wait_until_saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def annotate(page, polarity):
    """Marks the same words in each article, since each annotator has them in another order."""
    follow(page, "g")
    expect(page.locator(".question")).to_have_count(2)
    assert "Fans posted" not in page.content()
    press(page, "1 4")
    follow(page, "Enter")
    expect(page.locator("#article")).to_contain_text("told [outlet] of his")
    for _ in "ABC":
        drag(page, "reckless", "crusade")
        press(page, "l Enter")
        drag(page, "cheers", "[outlet]")
        press(page, f"i {polarity} a t")
        page.keyboard.type("Fans")
        press(page, "Enter Enter g")


def rate_and_finish(page):
    for stance in "123":  # The third is filled in before its digit is typed.
        press(page, f"2 1 3 {stance}")
    press(page, "1")
    expect(page.locator(".question [aria-pressed=true] kbd")).to_have_text(list("213121322133"))
    press(page, "Enter Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "Enter")
    # Within one frame, while the closed dialog's button still has the focus.
    assert page.evaluate("""() => {
        const dialog = document.querySelector("#confirm");
        dialog.close();
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        return dialog.open;
    }""")
    follow(page, "y")
    notice(page).to_contain_text("Your annotation is finished")


def headlines_by_letter(page):
    columns = page.locator("#ratings .column").all()
    return {column.get_attribute("aria-label"): column.locator("h2").text_content() for column in columns}


def test_two_annotators_reach_gold_agreement_and_the_report(browser, address, store, triplet):
    with visiting(browser, address, "Ada", "/annotate") as ada, visiting(browser, address, "Ben", "/annotate") as ben:
        annotate(ada, "n")
        press(ada, "h ArrowDown l Enter g")
        letters = headlines_by_letter(ada)
        rate_and_finish(ada)

        annotate(ben, "p")
        wait_until_saved(ben)
        ben.reload()
        expect(ben.locator("#ratings .word.lexical")).to_have_count(12)
        seen = ben.content() + ben.url
        assert not re.search(r"(?i)\b(fox|nyt|hpo|ada)\b|foxnews|nytimes|huffp|huffington|new york times", seen)
        assert not [each for each in (triplet.candidate_id, *triplet) if each in seen]
        assert headlines_by_letter(ben) == letters
        rate_and_finish(ben)
        originals = rows(store, "from annotator_spans order by all")

        ada.goto("/adjudicate")
        expect(ada.get_by_role("button", name="Begin")).not_to_be_focused()
        click_through(ada, ada.get_by_role("button", name="Begin"))
        assert headlines_by_letter(ada) == letters
        expect(ada.locator("#pair")).to_contain_text("7 left")
        press(ada, "y x z e p Enter z z")
        expect(ada.locator("#pair")).to_contain_text("4 left")
        for _ in range(4):
            press(ada, "x" if "Only one" in ada.locator("#pair").inner_text() else "2")
        for article, stance in zip("AB", ("Left", "Center"), strict=True):
            ada.get_by_role("region", name=f"Article {article}").get_by_role("button", name=stance).click()
        assert rows(store, "from gold_spans") == []
        follow(ada, "Enter")
        notice(ada).to_have_text("The gold standard is complete, with 6 spans.")

        ada.goto("/agreement")
        expect(ada.locator("main")).to_contain_text(re.compile("Ada.*Ben"))
        assert ada.goto("/report").ok
        expect(ada.locator("main")).to_contain_text(re.compile("lexical", re.IGNORECASE))

    expected = []
    for outlet, name in zip(("fox", "nyt", "hpo"), OWN_NAMES, strict=True):
        for text, labels in (
            (f"cheers” after Ostrevan told {name}", ("informational", "positive", "indirect_ally", "Fans")),
            ("reckless, doomed crusade", ("lexical", "negative", "direct", None)),
        ):
            start = TRYING.format(name).index(text)
            expected.append((outlet, 0, start, start + len(text), text, "Warren Ostrevan", *labels))
    columns = "outlet, sentence_index, start_offset, end_offset, text, target, bias_type, polarity, aim, intermediary"
    assert sorted(rows(store, f"select {columns} from gold_spans")) == sorted(expected)
    assert rows(store, "from annotator_spans order by all") == originals
    assert len(originals) == 13
    assert rows(store, "select settled_by from gold_triplets") == [("Ada",)]
    assert rows(store, "select count(*) from gold_polarities") == [(9,)]
    assert rows(store, "select stance from gold_stances order by all") == [("center",), ("left",), ("right",)]
    assert rows(store, "select entity, feeling from annotator_prior_feelings where annotator = 'Ben' order by all") == [
        ("Judith Pellingham", "strongly_negative"),
        ("Warren Ostrevan", "slightly_positive"),
    ]


def test_undo_stays_in_sight_and_words_are_not_marked_twice(browser, address, store):
    with visiting(browser, address, "Ada", f"/annotate/{begin_reading(store, 'Ada').sheet_id}") as page:
        word(page, "reckless").click()
        press(page, "l o H m Enter Enter l")
        notice(page).to_contain_text("marked already")
        expect(page.locator("#span-list button")).to_have_count(1)
        press(page, "c 2")
        expect(page.locator("#span-list")).to_contain_text("is marked twice")
        press(page, "z z g g g 1 z")
        notice(page).to_contain_text("Undone: the answer on “The main event”")

        for width in (640, 960, 1024):
            page.set_viewport_size({"width": width, "height": 768})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            is_whole = "each => each.clientWidth > 50 && each.scrollWidth <= each.clientWidth"
            assert page.locator(".question > span, .question button").evaluate_all(f"all => all.every({is_whole})")
        page.set_viewport_size(NARROW)
        for keys in ("h g", "j j j j j", "j j j j j j", "k k k k k k k k k k k"):
            press(page, keys)
            expect(page.locator(".question[aria-current]")).to_be_in_viewport(ratio=1)

        press(page, "z")
        expect(page.locator("#editor").get_by_label("Notes")).to_have_value("Hm")
        press(page, "z z")
        notice(page).to_contain_text("Undone: the marking of “reckless”")
        press(page, "Shift+Z Shift+Z")
        wait_until_saved(page)
    assert rows(store, SPANS) == [("reckless", "negative", "Hm")]
    assert rows(store, "from annotator_polarities") == []


def test_waiting_changes_outlive_a_reload_and_a_release(browser, pages, store):
    path = f"/annotate/{begin_reading(store, 'Ada').sheet_id}"
    with visiting(browser, pages.address, "ada", path) as ada:
        ada.on("dialog", lambda dialog: dialog.accept())
        pages.stop()
        word(ada, "reckless").click()
        press(ada, "l Shift+ArrowRight Shift+ArrowRight Delete z")
        alerts(ada).to_contain_text("Not saved yet")
        ada.goto("about:blank")
        pages.start()
        ada.goto("/annotate")
        click_through(ada, ada.locator("#alerts a"))
        expect(ada.locator("#span-list")).to_contain_text("reckless, doomed")
        alerts(ada).to_be_empty()
        assert rows(store, SPANS) == [("reckless, doomed", "negative", None)]

        with visiting(browser, pages.address, "Lee", "/annotate") as lee:
            click_through(lee, lee.get_by_role("link", name="Release"))
            expect(lee.locator("main")).to_contain_text("Ada may be at work on it now")
            click_through(lee, lee.get_by_role("button", name="Release it"))
        press(ada, "j p")
        alerts(ada).to_contain_text("Lee has released this annotation")
        click_through(ada, ada.locator("#alerts a"))
        click_through(ada, ada.get_by_role("button", name="Resume"))
        alerts(ada).to_be_empty()
    assert rows(store, SPANS) == [("reckless, doomed", "positive", None)]


def test_what_is_shown_selected_is_what_gets_marked(browser, address, store):
    with visiting(browser, address, "Ada", f"/annotate/{begin_reading(store, 'Ada').sheet_id}") as page:
        drags = [
            (("Fans", -15, 0), ("posted", 2, 0), "Fans posted"),  # From the margin to a space.
            (("after", 1, 0), ("told", 0, 0), "Ostrevan told"),  # From the space after another word.
            (("doomed", 0, 2), ("reckless", 0, 2), "reckless, doomed"),  # Backward, between the lines.
            (("doomed", -2, 0), ("doomed", 2, 0), "doomed"),  # One word of the open span.
        ]
        for start, end, words in drags:
            drag_beside(page, start, end)
            assert "".join(page.locator("#article .selected").all_text_contents()) == words
            assert page.evaluate("getSelection().toString()") == ""
            press(page, "l")
        wait_until_saved(page)
    assert [text for text, *_ in rows(store, SPANS)] == [words for *_, words in drags]


def test_guesses_and_tags_tell_namesakes_apart(browser, tmp_path):
    store = new_store(tmp_path / "namesakes")
    ending = "\nQuill rose. Tom Quill spoke after Ida Quill left. QUILL waved. Democrats met a Republican there."
    approve_sample(store, ending, ("Tom Quill", "Ida Quill", "Democratic Party", "Republican Party"))
    path = f"/annotate/{begin_reading(store, 'Ada').sheet_id}"
    with Pages(store) as pages, visiting(browser, pages.address, "Ada", path) as page:
        word(page, "waved").scroll_into_view_if_needed()
        last = page.locator("#article p:last-child .word").get_by_text
        for text in ("rose", "Tom", "Ida", "waved", "Democrats", "there"):
            last(text, exact=True).click()
            press(page, "Shift+ArrowRight l")
        names = ["Tom Quill", "Tom Quill", "Ida Quill", "Ida Quill", "Democratic Party", "Republican Party"]
        expect(page.locator("#span-list .faint")).to_have_text([f"−{name}" for name in names])


def test_an_outage_loses_no_tabs_changes_and_keeps_no_finish_waiting(browser, pages, store):
    path = f"/annotate/{begin_reading(store, 'Ada').sheet_id}"
    with visiting(browser, pages.address, "Ada", path) as first:
        second = first.context.new_page()
        second.goto(path)
        press(first, "g g g 2 2 2 1 2 2 2 2 2 2 2")
        wait_until_saved(first)
        pages.stop()
        word(second, "reckless").click()
        press(second, "l")
        alerts(second).to_contain_text("Not saved yet")
        second.close()
        press(first, "Enter y")
        notice(first).to_contain_text("Not finished")
        press(first, "h")
        word(first, "doomed").click()
        press(first, "l")
        pages.start()
        notice(first).to_contain_text("Saved from another tab: the marking of “reckless”")
        wait_until_saved(first)
        alerts(first).to_be_empty()
        assert [text for text, *_ in rows(store, SPANS)] == ["reckless", "doomed"]
    assert rows(store, "select finished_at from annotations") == [(None,)]


@pytest.mark.parametrize("area", ["annotate", "adjudicate"])
def test_changes_wait_while_somebody_else_is_signed_in(browser, address, store, triplet, area):
    if area == "annotate":
        begin_reading(store, "Ada")
    else:
        for name in ("Di", "Ed"):
            write_sheet(store, triplet, name, [])
        with store.writing() as session:
            session.connection.execute("update stored_sheets set mentions = [{position: 1, entity: 'Voss'}]")
    with visiting(browser, address, "Ada", f"/{area}") as page:
        click_through(page, page.locator("[data-row]"))
        page.request.post("/sign-in", form={"name": "Ben"}, max_redirects=0)
        word(page, "reckless").click()
        press(page, "l")
        alerts(page).to_contain_text("Ben has signed in since")
        click_through(page, page.get_by_role("link", name="Sign in"))
        page.get_by_label("Name").fill("Ada")
        follow(page, "Enter")
        alerts(page).to_be_empty()
    with store.reading() as session:
        assert session.connection.sql("select text, noted_by from stored_spans").fetchall() == [("reckless", "Ada")]


def test_adjudication_keeps_edits_and_notes_and_tells_of_another_ruling(browser, address, store, triplet):
    for name, polarity, note in (("Cy", "negative", "Loaded"), ("Di", "positive", "Unlike B")):
        marks = [mark(1, 0, 0, 4, polarity=polarity), mark(1, 0, 5, 11, polarity=polarity)]
        write_sheet(store, triplet, name, [*marks, mark(1, None, 0, 6, notes=note)], {Question("notes", 1): note})
    with store.writing() as session:
        session.connection.execute("update stored_sheets set mentions = [{position: 1, entity: 'Voss'}]")
        # As in the first release, which gave each annotator letters of their own.
        session.connection.execute("update stored_sheets set reading_order = [2, 3, 1] where opened_by = 'Di'")
    with (
        visiting(browser, address, "Ada", "/adjudicate") as ada,
        visiting(browser, address, "Ben", "/adjudicate") as ben,
    ):
        for page in (ada, ben):
            click_through(page, page.locator("[data-row]"))
            expect(page.locator("#pair")).to_contain_text("3 left")
        expect(ada.locator("#ratings")).to_contain_text("Di: Unlike B (Di’s B is article C here)")
        press(ada, "y e o H m Enter Enter")
        expect(ada.locator("#pair")).to_contain_text("Gold, as edited")
        press(ada, "e Delete")
        expect(ada.locator("#pair [aria-pressed=true]")).to_have_text("X Neither")
        press(ada, "z Enter")
        expect(ada.locator("#pair [aria-pressed=true]")).to_have_text("1 Cy’s")
        ada.set_viewport_size(NARROW)
        for each in (*ada.locator("#pair footer button").all(), ada.locator(".row.current")):
            expect(each).to_be_in_viewport(ratio=1)
        press(ada, "1")
        wait_until_saved(ada)
        with store.lock("store"):  # So that both rulings are made before either is answered.
            press(ben, "j x 2")
        alerts(ben).to_contain_text("Ada set the ruling on “Fans” to “keep Cy’s”")
        expect(ben.locator("#saved")).to_have_text("Not saved")
        click_through(ben, ben.get_by_role("link", name="Reload"))
        alerts(ben).to_contain_text("Ada set the ruling")
    assert sorted(rows(store, GOLD), key=str) == [
        ("Fans", "negative", "Hm"),
        ("Senate", "negative", "Loaded / Unlike B (Di’s B is article C here)"),
        ("posted", "positive", None),
    ]
