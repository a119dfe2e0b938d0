import re

from support.annotation import begin_reading
from support.browser import Pages, client
from support.product import rows
from support.sheets import mark, write_sheet
from triptych.app.web.accounts import Accounts
from triptych.warehouse.annotation.assignments import take_triplet


def test_only_one_marked_link_leads_an_annotator_to_pages_that_name_outlets(address, store):
    with store.writing() as session:
        someone_elses = f"/annotate/{take_triplet(session, 'Ben')}"
    with client(address, "Ada") as ada:
        for answer in (ada.post("/annotate"), *map(ada.get, ("/annotate", "/adjudicate", "/agreement", someone_elses))):
            links = re.findall(r'<a [^>]*href="(?!/annotate|/adjudicate|/agreement)[^>]*>([^<]*)', answer.text)
            assert links == ["Curate (shows outlets)"]


def test_someone_at_work_sees_no_counts_of_their_partner_or_the_gold_standard(address, store, triplet):
    write_sheet(store, triplet, "Import", [mark(1, 0, 0, 4)], kind="imported")
    write_sheet(store, triplet, "Ben", [mark(1, 0, 0, 4)])
    with client(address, "Ada") as ada:
        assert "Ben" in ada.get("/agreement").text
        ada.post("/annotate", data={"for_practice": "true"})
        assert "Ben" not in ada.get("/agreement").text


def test_only_a_lead_releases_anothers_work_and_only_as_it_was_seen(store):
    release = f"/annotate/{begin_reading(store, 'Ben').sheet_id}/release"
    accounts, signing_in = Accounts(store), {"name": "Ada", "password": "an invented password", "then": "/annotate"}
    accounts.set_password("Ada", signing_in["password"], "annotator")
    with Pages(store, accounts) as pages, client(pages.address) as ada:
        assert release not in ada.post("/sign-in", data=signing_in).text
        assert ada.get(release).status_code == ada.post(release).status_code == 403
        accounts.set_role("Ada", "lead")
        assert "Ben has saved more" in ada.post(release, data={"seen": "2001-01-01 00:00:00"}).text
    assert rows(store, "select annotator from annotations") == [("Ben",)]
