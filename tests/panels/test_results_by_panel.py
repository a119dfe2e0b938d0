"""Each expected value is worked out by hand from the fixture `annotated`."""

import pytest
from pytest import approx
from selectolax.lexbor import LexborHTMLParser

from support.panels import NAMES, reports, store_of
from support.product import rows
from support.studies import study_on
from support.warehouse import new_store
from triptych import TriptychError
from triptych.tasks.detection.gold import load_gold
from triptych.tasks.export.reading import read_exported_articles
from triptych.tasks.export.rebuilding import FoundText, restore_triplets
from triptych.warehouse.session import sql_files
from triptych.warehouse.study import intended_study

STORIES = {each.url: each for event in range(2) for each in reports(event)}
PLACES = "select candidate_id, position, panel, outlet, url from triplet_articles order by all"


def test_the_figures_of_outlets_add_up_to_those_of_panels(annotated):
    assert rows(annotated, "select outlet, articles, spans from corpus_statistics order by all") == [
        *[("anvil", 1, 2), ("beacon", 1, 1), ("crier", 2, 1), ("echo", 1, 0), ("flare", 1, 0), (None, 6, 4)]
    ]
    assert rows(annotated, "select panel, articles, spans, spans_per_article_sd from panel_statistics order by all")[
        :3
    ] == [*[("centre", 2, 1, 0.5), ("left", 2, 0, 0), ("right", 2, 3, 0.5)]]
    of_right = "where panel = 'right' order by all"
    assert rows(annotated, f"select quartile, spans from panel_bias_by_quartile {of_right}") == [
        *[(1, 2), (2, 0), (3, 0), (4, 1)]
    ]
    assert rows(annotated, f"select spans, in_quotes from panel_bias_in_quotes {of_right}") == [(3, 1)]
    assert rows(annotated, f"select leaning, spans, negative from panel_bias_by_leaning {of_right}") == [
        ("liberal", 3, 2)
    ]
    assert rows(annotated, f"from panel_orderings {of_right}") == [
        ("right", "centre", 2, 1, 0, 1),
        ("right", "left", 2, 0, 0, 2),
    ]


def test_agreement_by_outlet_and_panel(annotated):
    # Ben has 2 spans in anvil, 1 in beacon and 1 in crier. Cy has the same first span in anvil, and a longer in beacon.
    query = """
        select outlet, spans, reference_spans, f1 from outlet_agreement where panel = 'right' order by matching, outlet
    """
    assert rows(annotated, query) == [
        *[("anvil", 2, 1, approx(2 / 3)), ("beacon", 1, 1, 0), (None, 3, 2, approx(0.4))],
        *[("anvil", 2, 1, approx(2 / 3)), ("beacon", 1, 1, 1), (None, 3, 2, approx(0.8))],
    ]
    pair = (
        "select spans, matched from span_agreement where reference = 'Cy' and bias_type = 'lexical' order by matching"
    )
    assert rows(annotated, pair) == [(4, 1), (4, 2)]


def test_the_report_has_panels_and_then_outlets(annotated):
    report = LexborHTMLParser(study_on(annotated.data_dir).report())
    assert [each.text() for each in report.css("#statistics thead th")] == ["Right", "Centre", "Left", "All"]
    cells = [[cell.text() for cell in row.css("th, td")] for row in report.css("#outlets tbody tr")]
    assert [row[0] for row in cells[:5]] == ["Right", NAMES["anvil"], NAMES["beacon"], "Centre", NAMES["crier"]]
    assert cells[1][1:4] == ["1", "240", "2"]
    assert "No gold standard has an article of Evening Dial." in report.css_first("#outlets").text()


def test_the_examples_need_no_particular_outlet(annotated):
    found = {name[:2]: rows(annotated, query) for name, query in sql_files("examples").items()}
    assert found["01"][0][2:] == tuple(each.title for each in reports(2))
    assert [row[-1] for row in found["03"]] == [["anvil", "crier", "echo"], ["beacon", "crier", "flare"]]
    assert found["13"][:3] == [("right", "anvil", 1, 50), ("right", "beacon", 1, 50), ("centre", "crier", 2, 100)]


def test_detectors_read_each_article_once_under_its_outlet(annotated):
    read = [[article.outlet for article in group.articles] for group in load_gold(annotated).groups]
    assert sorted(read) == [["anvil", "crier", "echo"], ["beacon", "crier", "flare"]]


def test_basils_layout_comes_back_the_same(annotated, tmp_path):
    study_on(annotated.data_dir).export(tmp_path / "corpus", format="basil")
    study_on((other := store_of(tmp_path)).data_dir).import_articles(tmp_path / "corpus")
    for query in (PLACES, "from corpus_statistics order by all"):
        assert rows(other, query) == rows(annotated, query)


def test_a_rebuild_names_the_senders_panels_and_restores_by_panel(annotated, tmp_path):
    study_on(annotated.data_dir).export(file := tmp_path / "share.csv", text=False)
    offered = "right=anvil+beacon,centre=crier,left=echo+flare"
    for store in (new_store(tmp_path / "default"), store_of(tmp_path, "one=anvil+crier,beacon,left=echo+flare")):
        with pytest.raises(TriptychError) as refused:
            read_exported_articles(file, intended_study(study_on(store.data_dir).settings))
        assert f"--panels {offered}," in str(refused.value)
    store = store_of(tmp_path, offered)
    articles = read_exported_articles(file, intended_study(study_on(store.data_dir).settings))
    texts = {each.key: FoundText("", STORIES[each.url].text, each.text_sha256) for each in articles}
    assert +restore_triplets(store, articles, texts) == {"triplets_restored": 2}
    assert rows(store, PLACES) == rows(annotated, PLACES)
