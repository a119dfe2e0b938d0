import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, chromium, visiting
from support.releases import bring_in, split, zipped
from support.sheets import mark, write_sheet
from triptych.app.web.analysis.report import report_document
from triptych.warehouse.curation.entities import set_leanings

MARKUP = "<img src=x>"


def words(store):
    return " ".join(LexborHTMLParser(report_document(store)).css_first("main").text().split())


@pytest.fixture
def release(store, tmp_path):
    bring_in(store, zipped(tmp_path / "basil.zip", split()))


def test_the_report_says_what_is_missing(store, approved):
    assert "No triplet has a gold standard yet" in words(store)
    write_sheet(store, approved(0), "Ada", [], kind="adjudicated")
    approved(1)
    said = words(store)
    for missing in ("want of one: 1 approved triplet.", "no span of bias", "no orderings", "nothing to compare"):
        assert missing in said


def test_figure_3_waits_for_leanings(store, release):
    said = words(store)
    assert "no target has a leaning" in said
    assert "Most wanted, by spans: Maren Voss (10)." in said


def test_the_file_needs_nothing_else_and_says_what_the_page_says(store, release, approved, triptych, tmp_path):
    members = approved(0)
    for name, kind in (("Ada", "annotated"), (MARKUP, "annotated"), ("Cy", "adjudicated")):
        write_sheet(store, members, name, [mark(1, 0, 0, 9, target=MARKUP)], kind=kind)
    with store.writing() as session:
        set_leanings(session, {"Maren Voss": "liberal"}, "Ada")
    triptych("report", "--output", file := tmp_path / "report.html")

    with chromium() as browser, Pages(store) as pages, visiting(browser, pages.address, "Dee", "/agreement") as page:
        row = page.locator("#label-agreement").get_by_role("row", name=f"{MARKUP} + Ada")
        assert row.get_by_role("cell").all_inner_texts() == ["1", "1", *["undefined", "100.0%"] * 3]
        page.goto("/report")
        served = page.locator("section").all_inner_texts()
        with page.expect_download() as download:
            page.get_by_role("link", name="Save as one file").click()
        assert download.value.path().read_bytes() == file.read_bytes()

        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        assert requests == [file.as_uri()]
        assert page.locator("section").all_inner_texts() == served
        assert page.locator("script, img, link").count() == 0
        assert page.locator(".plot .interval").count() == 2
        assert page.locator(".bubbles circle").count() == 4
        assert "Left out: 1 of 11 spans" in page.locator("#leanings").inner_text()

        # A4 paper between margins of 2 cm is 642 pixels wide.
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 640, "height": 900})
        assert page.locator(".wide").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
