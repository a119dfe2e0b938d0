from pathlib import Path

import pytest

from support.analysts import published
from support.product import rows
from triptych.warehouse.session import sql_files

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = sql_files("examples")


@pytest.fixture
def example(study):
    def run(number):
        (query,) = (text for name, text in EXAMPLES.items() if name.startswith(f"{number:02}_"))
        return published(study.store, query)

    return run


def titles(stories):
    return tuple(each.title for each in stories)


def test_examples_about_candidates_and_curators(study, example):
    assert [row[2:] for row in example(1)] == [titles(study.pending)]
    assert example(2) == [(2019, 2, 8)]
    assert example(3) == [
        ("The budget passes", *titles(study.first), ["fox", "nyt", "hpo"]),
        (study.second[1].title, *titles(study.second), ["fox", "nyt", "hpo"]),
    ]
    ((lowest,),) = rows(study.store, "select min(confidence) from candidates where status <> 'pending'")
    bands = example(10)
    assert bands[-1][0] <= lowest <= bands[-1][0] + 0.1
    assert [sum(band[column] for band in bands) for column in (1, 2)] == [3, 2]
    assert example(11) == [("Ada", 2, 0), ("Ben", 0, 1)]


def test_examples_about_articles(example):
    assert example(4) == [
        ("fox", "kept", 4, 80),
        ("fox", "too_short", 1, 20),
        ("hpo", "kept", 4, 100),
        ("nyt", "kept", 5, 100),
    ]
    assert [(f"{month}", outlet) for month, outlet, _ in example(5)] == [("2019-05-01", "fox"), ("2019-05-01", "hpo")]
    assert example(8) == [("fox", 1, 1), ("hpo", 0, 0), ("nyt", 1, 0)]


def test_examples_about_triplets(study, example):
    assert example(6) == [("fox", 2, 0, 2), ("nyt", 2, 0, 2), ("hpo", 1, 1, 2)]
    assert example(7) == [("fox", 24.5, 242), ("hpo", 24, 240), ("nyt", 24.5, 241.5)]
    assert example(9) == [
        ("fox", "conservative", 1),
        ("fox", "liberal", 1),
        ("hpo", "liberal", 1),
        ("nyt", "liberal", 1),
    ]
    assert [row[2] for row in example(12)] == [f"{each.text.split('.')[0]}." for each in study.first + study.second]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_in_the_docs(name):
    page = (DOCS / "guide" / "querying.md").read_text(encoding="utf-8")
    assert EXAMPLES[name] in page or f"(../../sql/examples/{name}.sql)" in page


def test_every_table_view_and_column_has_a_comment(study):
    uncommented = """
        select table_name, column_name from duckdb_columns() where not internal and comment is null
        union all select table_name, null from duckdb_tables() where comment is null
        union all select view_name, null from duckdb_views() where not internal and comment is null"""
    assert published(study.store, uncommented) == []


def test_the_schema_page_is_current(triptych):
    page = (DOCS / "schema.md").read_text(encoding="utf-8")
    assert page == triptych("schema").stdout, "Run: triptych schema > docs/schema.md"
