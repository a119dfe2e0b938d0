import re
from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, client
from support.curation import add_runners_up, approve_stories, fill_with_a_document, members_for
from support.news import FIRST_DAY, story, triplet
from support.product import rows
from support.sheets import write_sheet
from support.warehouse import land, new_store
from triptych.warehouse.curation.entities import add_entities, set_leanings

PAGES = ("/", "/candidates", "/pick", "/articles", "/entities", "/overview")
VOSS = {"entity": "Voss", "main_in": "0:1", "leaning": "liberal", "shown_entity": "", "shown_leaning": ""}


@pytest.fixture
def ada(address):
    with client(address, "Ada") as signed_in:
        yield signed_in


def found(answer, selector):
    return LexborHTMLParser(answer.text).css(selector)


def text_of(answer, selector):
    return [" ".join(each.text(separator=" ").split()) for each in found(answer, selector)]


def address_of(answer):
    return next((card.attributes["data-back"] for card in found(answer, ".card")), None)


def undo_form(answer):
    return {"action_id": found(answer, "[name=action_id]")[0].attributes["value"]}


def path_of(store, event):
    return "/triplet/" + "+".join(members_for(store, triplet(event)))


def refusal(answer, status=409):
    assert answer.status_code == status
    return answer.text


def script_post(person, path, **form):
    return person.post(path, data=form, headers={"accept": "application/json"})


def test_an_empty_warehouse_says_what_to_do(tmp_path):
    with Pages(new_store(tmp_path / "empty")) as pages, client(pages.address, "Ada") as ada:
        assert "triptych run" in ada.get("/").text
        assert all('class="empty"' in ada.get(path).text for path in PAGES)


def test_an_article_without_an_address_is_shown_and_approved(tmp_path):
    members = fill_with_a_document(store := new_store(tmp_path / "library"))
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        assert text_of(ada.get("/"), "a[target=_blank]") == ["Source ↗"] * 2
        assert ada.get(f"/articles/{members[1]}").status_code == 200
        ada.post(f"/triplet/{'+'.join(members)}/approve", data=VOSS).raise_for_status()
    assert rows(store, "select count(*), count(url) from triplet_articles") == [(3, 2)]
    assert rows(store, "select nyt_url from candidates where status = 'approved'") == [(None,)]


def test_a_rejection_sets_aside_only_weaker_candidates_of_its_first_article(store, ada):
    add_runners_up(store)
    one_day = {"last_day": FIRST_DAY}
    best = ada.get("/", params=one_day)
    (runner_up,) = [each.attributes["href"].partition("?")[0] for each in found(best, ".runner-up")]
    assert address_of(ada.post(f"{runner_up}/reject", params=one_day)) == address_of(best)
    answer = ada.post(f"{path_of(store, 0)}/reject", params=one_day)
    assert "Nothing fits" in answer.text
    assert len(found(ada.get("/candidates?status=set_aside"), "[data-row]")) == 6
    ada.post("/undo/queue", data=undo_form(answer))
    assert address_of(ada.get("/", params=one_day)) == address_of(best)


def test_a_repeated_request_is_confirmed_and_a_stale_one_refused(store, ada):
    first, second = path_of(store, 0), path_of(store, 1)
    tables = "select (select count(*) from decisions), (select count(*) from stored_descriptions)"

    def twice(path, **form):
        answers = [script_post(ada, path, **form).raise_for_status().json() for _ in range(2)]
        assert answers[0] == answers[1]
        return answers[0]

    approval = twice(f"{first}/approve", **VOSS)["undo"]
    twice(f"{second}/reject")
    assert rows(store, tables) == [(2, 1)]
    # As from a tab whose last action was the approval.
    twice("/undo/queue", action_id=approval["action_id"])
    assert rows(store, "select action from decisions where is_in_force") == [("reject",)]
    assert "which this page did not show" in refusal(script_post(ada, f"{first}/approve", **VOSS))
    twice(f"{second}/withdraw", seen_decision=2)
    assert rows(store, tables) == [(4, 1)]
    assert "no longer be undone" in refusal(script_post(ada, "/undo/queue", action_id="from-before-a-restart"))

    twice("/entities/rename", entity="Voss", other_name="Maren Voss")
    twice("/entities/part", entity="Maren Voss", other_name="Voss")
    assert rows(store, "from entities") == [("Voss", None, ["Voss"])]


def test_undo_restores_another_curators_approval_and_overrules_no_later_work(store, ada, address):
    approve_stories(store, triplet(0), by="Ben")
    before = rows(store, "from triplet_articles order by all")
    land(store, [story("fox", 0).but(text="Rewritten since. " * 200)], file="later.jsonl")
    ada.post("/undo/queue", data=undo_form(ada.post(f"{path_of(store, 0)}/withdraw", data={"seen_decision": 1})))
    assert rows(store, "from triplet_articles order by all") == before
    assert rows(store, "select decided_by, reason from decisions where is_in_force") == [("Ben", "restored by Ada")]

    described = script_post(ada, f"{path_of(store, 0)}/describe", main_event="Ada’s").json()
    with client(address, "Ben") as ben:
        script_post(ben, f"{path_of(store, 0)}/describe", main_event="Ben’s", version=1).raise_for_status()
    assert "Ben has described it again" in refusal(script_post(ada, "/undo/queue", **described["undo"]))
    assert rows(store, "select main_event from triplets") == [("Ben’s",)]


def test_a_description_is_stored_as_the_form_showed_it_or_refused(store, ada):
    approve_stories(store, triplet(0))
    describe, approve = f"{path_of(store, 0)}/describe", f"{path_of(store, 1)}/approve"
    script_post(ada, describe, **VOSS).raise_for_status()
    assert "Ada has described" in refusal(script_post(ada, describe, **VOSS | {"main_in": "0:2"}))
    for unseen in ({"leaning": "neutral"}, {"leaning": "neutral", "shown_leaning": "neutral"}):
        assert "Ada has made Voss liberal" in refusal(script_post(ada, approve, **VOSS | unseen))
    two_rows = {name: [value] * 2 for name, value in VOSS.items()} | {"main_in": ["0:1", "1:1"], "entity": ["X", "x"]}
    assert "two leanings" in refusal(script_post(ada, approve, **two_rows | {"leaning": ["liberal", "neutral"]}), 400)
    assert len(rows(store, "from triplets")) == 1

    # Without scripts, a name is typed over a suggestion whose leaning stays in the row.
    guess = {"shown_entity": "Democrats", "default_leaning": "liberal", "entity": "Paul Ryan"}
    typed_over = script_post(ada, f"{path_of(store, 2)}/approve", **VOSS | guess).json()
    assert "with Paul Ryan (no leaning)" in typed_over["message"]

    careless = script_post(ada, approve, **VOSS | {"entity": "voss", "leaning": ""})
    assert "with Voss (liberal)" in careless.json()["message"]
    edit = {"entity": "VOSS", "shown_entity": "Voss", "leaning": "", "shown_leaning": "liberal", "version": 1}
    edited = script_post(ada, describe, **VOSS | edit).json()
    assert rows(store, "from entities where entity ilike 'v%'") == [("VOSS", None, ["VOSS"])]
    script_post(ada, "/undo/queue", **edited["undo"]).raise_for_status()
    assert rows(store, "from entities where entity ilike 'v%'") == [("Voss", "liberal", ["Voss"])]


def test_corrections_and_merges_are_not_overwritten_unseen(store, ada):
    path = f"/articles/{members_for(store, triplet(0)).first_id}"
    assert "cannot have been published" in refusal(ada.post(path, data={"published_on": "2110-03-20"}), 400)
    for _ in range(2):
        script_post(ada, path, published_on="2019-01-01").raise_for_status()
    assert "Ada has corrected" in refusal(ada.post(path, data={"is_political": "no"}))
    assert len(rows(store, "from corrections")) == 1
    with store.writing() as session:
        add_entities(session, ["Voss", "Maren Voss", "Okafor"], "Ben")
    script_post(ada, "/entities/merge", entity="Voss", other_name="Maren Voss").raise_for_status()
    assert "Ada has put Voss under" in refusal(script_post(ada, "/entities/merge", entity="Voss", other_name="Okafor"))
    assert "Merge the two" in refusal(script_post(ada, "/entities/rename", entity="Okafor", other_name="voss"), 400)


def test_an_article_without_words_is_not_approved(store, ada):
    with store.writing() as session:
        session.connection.execute("update stored_articles set text = ' … ' where outlet = 'nyt'")
    assert not found(ada.get("/"), "#description")
    assert "no words" in refusal(ada.post(f"{path_of(store, 0)}/approve"), 400)


def test_filters(store, ada):
    def listed(**filters):
        return text_of(ada.get("/candidates", params=filters).raise_for_status(), "tbody tr")

    approved = approve_stories(store, triplet(0))
    assert len(listed(first_day="", last_day="", confidence="", words="", below_quota="on")) == 7
    assert len(listed(status="approved")) == len(listed(status="undescribed")) == 1
    assert len(listed(last_day=story("fox", 2).day)) == 2
    assert listed(words="%") == []
    with store.writing() as session:
        session.connection.execute("update proposals set confidence = 0.896")
    assert ["90%" in row for row in listed(confidence=90)] == [True] * 7
    assert listed(confidence=91) == []
    for bad in ({"confidence": 0.8}, {"first_day": "soon"}, {"first_day": "2020-01-01", "last_day": FIRST_DAY}):
        answer = ada.get("/", params=bad | {"words": "typed"}, headers={"referer": f"{ada.base_url}candidates"})
        assert 'value="typed"' in refusal(answer, 400)
        assert found(answer, "a.primary")[0].attributes["href"] == "/candidates"
    assert [ada.get(path).status_code for path in ("/triplet/a+b+c", "/candidates/x", "/x")] == [400, 400, 404]
    assert ada.post("/triplet/a+b+c/reject").status_code == 400

    # A pending candidate follows a corrected day, and a triplet keeps the day that was approved.
    for members in (approved, members_for(store, triplet(1))):
        script_post(ada, f"/articles/{members.first_id}", published_on="2018-05-04").raise_for_status()
    assert [row[:14] for row in listed(last_day="2018-12-31")] == ["Fri 4 May 2018"]
    assert listed(status="approved", last_day="2018-12-31") == []
    assert [row[:15] for row in listed(status="approved", first_day=FIRST_DAY)] == ["Wed 20 Mar 2019"]


def test_words_are_sought_whole_whatever_their_accents_and_apostrophes(store, ada):
    titles = {1: "Police notice José", 2: "ICE’s chief won’t go", 3: "Don't fund ICE, they say"}
    with store.writing() as session:
        for event, title in titles.items():
            session.connection.execute(
                "update stored_articles set title = ? where url = ?", [title, story("nyt", event).url]
            )
        session.connection.execute("update proposals set shared_terms = ['ice']")
    for words, count in {"ICE": 2, "won't": 1, "don’t ice": 1, "pol": 0, "dont": 1, "jose": 1, "Pólice": 1}.items():
        for path in ("/candidates?words=", "/articles?search="):
            assert len(found(ada.get(path + words), "[data-row]")) == count, path + words
    place = story("nyt", 1).url.partition("://")[2]
    for scheme in ("http", "https"):
        assert text_of(ada.get("/articles", params={"search": f"{scheme}://{place}"}), "[data-row]") == [titles[1]]


def test_long_lists_are_counted_paged_and_searched(store, ada):
    land(store, [story("fox", event, words=10) for event in range(10, 40)], file="more.jsonl")
    with store.writing() as session:
        add_entities(session, [f"Person {number}" for number in range(30)] + ["José Okafor"], "Ben")
        set_leanings(session, {"Person 1": "liberal"}, "Ben")
    for path, cell, total in (("/articles", "[data-row]", 54), ("/entities", "tbody strong", 31)):
        first = ada.get(path)
        second = ada.get(path + found(first, "[rel=next]")[0].attributes["href"])
        assert len({each.html for page in (first, second) for each in found(page, cell)}) == total
        assert text_of(second, ".paging span")[0].endswith(f"to {total} of {total}")
        assert text_of(ada.get(path + "?page=9"), cell) == text_of(second, cell)
    assert text_of(ada.get("/entities?search=jose"), "tbody strong") == ["José Okafor"]
    assert len(found(ada.get("/entities?search=person+1&without_leaning=on"), "tbody tr")) == 10


def test_the_overview_adds_up_and_leaves_no_gap_unmarked(store, ada):
    land(store, [story("fox", 20, date(2017, 6, 1)), story("nyt", 21, date(2010, 1, 1))], file="more.jsonl")
    gold, halfway, _ = (approve_stories(store, triplet(event)) for event in range(3))
    write_sheet(store, gold, "Cy", [], kind="adjudicated")
    write_sheet(store, halfway, "Ben", [])
    with store.writing() as session:
        session.connection.execute(
            "insert into batch_counts values ('a', 'extracted', 30, 'fox'), ('a', 'other_site', 5, null)"
        )
    page = ada.get("/overview")
    assert text_of(page, "#stages .number") == ["1", "0", "0", "1", "0", "0", "1", "3"]
    assert text_of(page, "#people tbody tr") == ["Ada 3 0 0 0 0", "Ben 0 0 0 1 0", "Cy 0 0 0 0 1"]
    years = ["2010 0 0 0", "2011–2016 0 0 0", "2017 0 0 0", "2018 0 0 0", "2019 3 1 5"]
    assert text_of(page, "#years tbody tr") == years
    assert len(found(ada.get(found(page, "#years a")[0].attributes["href"]), "[data-row]")) == 3
    assert [each.attributes["title"][:9] for each in found(page, ".months")[-1].css(".gap")] == [
        "January 2",
        "June 2017",
    ]
    steps = [[int(each.text()) for each in step.css(".number")] for step in found(page, "#funnel tbody")]
    assert steps == [[35, 26, 5, 4], [26, 26], [26, 24, 2], [8, 3, 5]]
    assert all(re.fullmatch(r"[A-Z].+\.", meaning) for meaning in text_of(page, "#funnel tr:not(.total) .faint"))
