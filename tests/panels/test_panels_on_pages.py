import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, client
from support.curation import approve_stories, copy_of, members_for
from support.news import story
from support.panels import NAMES, PANELS, reports, store_of
from support.product import rows
from support.releases import split, zipped
from support.studies import study_on
from support.warehouse import align, land
from triptych import TriptychError
from triptych.tasks.annotation.adjudication import Adjudication, Suggestion
from triptych.tasks.annotation.editing import SheetEditor
from triptych.tasks.detection.gold import load_gold
from triptych.warehouse.annotation.assignments import take_triplet
from triptych.warehouse.annotation.sheets import Sheet, sheet_for
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe


@pytest.fixture
def ada(store):
    with Pages(store) as pages, client(pages.address, "Ada") as signed_in:
        yield signed_in


def texts(answer, selector):
    return [" ".join(each.text(separator=" ").split()) for each in LexborHTMLParser(answer.text).css(selector)]


def path_of(members):
    return f"/triplet/{'+'.join(members)}"


def test_a_curator_sees_each_articles_outlet_and_swaps_within_its_panel(store, ada):
    land(store, [other := story("anvil", 1)])
    members = members_for(store, reports(1))
    card = ada.get(path_of(members))
    assert texts(card, ".byline strong") == ["Harbor Beacon", "Valley Crier", "Northern Flare"]
    assert texts(card, ".panel-name") == ["Right", "Centre", "Left"]
    assert texts(card, ".entity:first-child .tick") == ["beacon", "crier", "flare"]
    assert "Evening Dial" in texts(ada.get("/candidates"), "td strong")

    def offered(address, **query):
        return set(texts(ada.get(address, params=query), "tbody td:nth-child(2)"))

    assert offered("/pick", chosen=members) == offered("/articles", outlet="right") == {NAMES["anvil"], NAMES["beacon"]}
    assert offered("/pick", chosen=members, outlet="anvil") == {NAMES["anvil"]}
    ada.post(f"{path_of(members_for(store, [other, *reports(1)[1:]]))}/approve", data={"later": "true"})
    assert rows(store, "select outlet from triplet_articles order by position") == [("anvil",), ("crier",), ("flare",)]
    for send, action in ((ada.get, ""), (ada.post, "/approve"), (ada.post, "/reject")):
        refused = send(
            path_of(members_for(store, reports(2))[::-1]) + action, **({"data": {"later": "1"}} if action else {})
        )
        assert (refused.status_code, "these are of echo, dial, beacon" in refused.text) == (400, True)


def test_a_running_server_follows_a_change_of_panels(store, ada):
    assert len(texts(ada.get("/ahead"), ".card")) == 3
    dropped = members_for(store, reports(1))
    store_of(store.data_dir.parent, "blue=echo,mid=crier,red=anvil")
    align(store)
    for path in ("/", "/ahead"):
        assert set(texts(ada.get(path), ".place-1 .byline :is(strong, .panel-name)")) == {NAMES["echo"], "Blue"}
    assert texts(ada.get("/candidates"), "th")[2:] == ["Blue", "Mid", "Red"]
    assert texts(ada.get("/overview"), "caption") == [NAMES["echo"], NAMES["crier"], NAMES["anvil"]]
    gone = ada.get(f"/articles/{dropped.first_id}")
    assert (texts(gone, ".byline strong"), "Start a triplet" in gone.text) == (["beacon"], False)


def test_an_article_that_an_import_gives_to_another_outlet_leaves_its_candidates(store, ada):
    approve_stories(store, reports(0))
    land(store, [reports(event)[0].but(outlet="flare") for event in (0, 1)], revision="2")
    assert rows(store, "select right_outlet, status from candidates where is_paper_pick order by all") == [
        ("anvil", "approved"),
        ("beacon", "pending"),
    ]
    assert len(texts(ada.get("/candidates"), "tbody tr")) == len(texts(ada.get("/ahead"), ".card")) == 1


def test_every_outlet_of_the_study_is_masked_even_one_added_since(store):
    said = "She told the Evening Dial, Harbor Beacon and Fox News."
    land(store, stories := [each.but(text=f"{said}\n{each.text}") for each in reports(0)], revision="2")
    members = approve_stories(store, stories)
    with store.writing() as session:
        describe(session, members.candidate_id, Description("A vote", [MainEntity("Voss", members)]), "Ada")
        sheet_id = take_triplet(session, "Ben")
    store_of(store.data_dir.parent, PANELS.replace("anvil", "anvil+fox"))
    with store.reading() as session:
        articles = SheetEditor(session, sheet_for(session, sheet_id, "Ben"), "Ben").triplet.shown_articles()
    assert {"".join(lines[1]["words"]) for lines in articles} == {"She told [outlet], [outlet] and [outlet]."}


def test_the_order_of_a_models_suggestions_does_not_tell_the_panels(annotated):
    with annotated.reading() as session:
        row = next(row for row in session.rows("annotation/work") if row["kind"] == "adjudicated")
        shuffled = {"reading_order": [3, 1, 2], "mentions": [{"position": 1, "entity": "Voss"}]}
        editor = SheetEditor(session, Sheet.of(row | shuffled), "Di")
        shown = Adjudication(editor).shown(Suggestion(position, 0, 0, 4, "", "") for position in (1, 2, 3))
    assert [each["article"] for each in shown["suggestions"]] == [0, 1, 2]


def test_a_study_of_two_panels_says_everywhere_that_it_has_no_triplets(three_events, tmp_path):
    store = copy_of(three_events, tmp_path / "data")
    members = members_for(store, reports(0))
    store_of(tmp_path, "right=anvil+beacon,crier")
    align(store)
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        menu = [each.attributes["href"] for each in LexborHTMLParser(ada.get("/").text).css("nav a")]
        for path in (*menu, path_of(members), "/candidates/1", "/report/download"):
            answer = ada.get(path)
            needs_triplets = not path.startswith(("/articles", "/events", "/report"))
            assert (answer.status_code, "has no triplets" in answer.text) == (200, needs_triplets), path
        assert "Start a triplet" not in ada.get(f"/articles/{members.first_id}").raise_for_status().text
    study, release = study_on(store.data_dir), zipped(tmp_path / "basil.zip", split())
    (shared := tmp_path / "shared.csv").write_text("candidate_id,url,date,text_sha256\n1,,,\n")
    for refused in (
        lambda: study.export(tmp_path / "corpus.csv", "candidates"),
        lambda: study.decide(members.candidate_id, "approve", by="Ada"),
        lambda: study.import_articles(release),
        lambda: study.rebuild(shared),
        lambda: study.run("2019-03-20", "2019-03-27", triplets=1),
        lambda: load_gold(store),
    ):
        with pytest.raises(TriptychError, match=r"has no triplets.*--panels right=anvil.beacon,crier,OUTLET"):
            refused()
    assert study.export(tmp_path / "copy.duckdb", "database") > 0
