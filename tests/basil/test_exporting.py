import json

from support.curation import approve_stories, fill, fill_with_a_document
from support.news import triplet
from support.product import rows
from support.releases import bring_in, combined, split, zipped
from support.sheets import mark, write_sheet
from support.warehouse import land, new_store
from triptych import Study
from triptych.warehouse.annotation.labels import Question
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe

KEPT = (
    "select candidate_id, published_on, main_event, replace(approved_by, ' (imported)', '') from triplets",
    "from triplet_articles",
    "from triplet_entities",
    "select candidate_id from gold_triplets",
    "select * exclude (span_id, span_number) from gold_spans",
    "from gold_polarities",
    "from gold_prior_feelings",
    "from gold_stances",
    "from gold_article_notes",
)


def corpus(store):
    return [rows(store, f"{query} order by all") for query in KEPT]


def exported(triptych, *what):
    triptych("export", *what, "--format", "basil", "--output", folder := triptych.folder / "export")
    return folder


def test_an_imported_release_survives_export_and_import(store, triptych, tmp_path):
    one_of_each = {name: file for name, file in combined().items() if "/0_" in name}
    one_of_each |= {name: file for name, file in split().items() if "/2011/" in name}
    bring_in(store, zipped(tmp_path / "basil.zip", one_of_each))
    bring_in(again := new_store(tmp_path / "again"), folder := exported(triptych))
    assert all(corpus(store))
    assert corpus(again) == corpus(store)

    (file,) = folder.glob("annotations/2011/*_3_ann.json")
    written, released = json.loads(file.read_text()), one_of_each["release/annotations/2011/aa-1_1_ann.json"]
    assert written["article-level-annotations"] == released["article-level-annotations"] | {"relative_stance": "left"}
    assert written["phrase-level-annotations"] == [
        released["phrase-level-annotations"][0] | {"indirect-target-name": ""}
    ]


def test_an_article_without_an_address_survives_export_and_import(store, triptych, tmp_path):
    Study(store.data_dir).decide(fill_with_a_document(store).candidate_id, "approve", by="Ada")
    bring_in(again := new_store(tmp_path / "again"), exported(triptych))
    assert len(corpus(store)[1]) == 3
    assert corpus(again) == corpus(store)


def test_home_made_triplets_survive_export_and_import(store, triptych, tmp_path):
    fox, nyt, hpo = triplet(0)
    stories = [fox.but(text=f"It is 🙂 over.  “Two spaces,” she said.\xa0So there.\n{fox.text}"), nyt, hpo]
    land(store, stories + triplet(1), source="archive")
    members = approve_stories(store, stories)
    approve_stories(store, triplet(1), by="Ben")
    entities = [MainEntity("Maren Voss", members, "liberal"), MainEntity("@levee_board staff", members[:1])]
    with store.writing() as session:
        describe(session, members.candidate_id, Description("The levee bill fails", entities), "Ada")
    labels = {"aim": "indirect_opponent", "intermediary": "Dale Okafor", "intermediary_sentiment": "positive"}
    marks = [
        mark(1, 0, 6, 12, target="@levee_board staff", notes="two\nlines", **labels),
        mark(1, 1, 0, 13, "informational", "Maren Voss", "positive", is_quote=True, speaker="Maren Voss"),
        mark(3, None, 0, 6, target="Maren Voss"),
    ]
    answers = {Question("stance", 1): "right", Question("polarity", 2, "Maren Voss"): "negative"}
    write_sheet(store, members, "Cy", marks, answers, kind="adjudicated")

    bring_in(again := new_store(tmp_path / "again"), folder := exported(triptych))
    assert corpus(again) == corpus(store)
    assert rows(again, "select count(*) from gold_spans") == [(3,)]
    assert bring_in(store, folder).counts["triplets_unchanged"] == 2
    assert rows(store, "select distinct source from articles") == [("archive",)]


def test_importing_exported_candidates_approves_none(store, triptych, tmp_path):
    fill(store, triplet(0))
    report = bring_in(again := new_store(tmp_path / "again"), exported(triptych, "candidates"))
    assert "triplets: 1 never approved" in report.summary
    assert rows(again, "select (select count(*) from articles), count(*) from triplets") == [(3, 0)]
