import pytest

from support.product import rows
from triptych.config.errors import TriptychError
from triptych.tasks.curation.leaning_files import holds_leanings, import_leanings
from triptych.warehouse.curation.entities import add_entities, set_leanings


@pytest.fixture
def table(store, tmp_path):
    with store.writing() as session:
        add_entities(session, ["Maren Voss", "José Okafor", "Levee Board"], "Ada")
        set_leanings(session, {"Levee Board": "neutral"}, "Ada")

    def write(text):
        (path := tmp_path / "leanings.csv").write_text(text)
        return path

    return write


def test_leanings_are_set_and_unusable_rows_named(store, table):
    path = table(
        "Ours\nLeaning;Entity\n Liberal ;maren voss\nconservative;Jose Okafor\n;Levee Board\nleft;X\nliberal;Y"
    )
    assert holds_leanings(path)
    assert [warning.split(", ", 1)[1] for warning in import_leanings(path, store).warnings] == [
        "line 6 is left out: “left” is none of liberal, conservative, neutral.",
        "line 7 is left out: no triplet has the entity “Y”.",
    ]
    import_leanings(path, store)
    assert rows(store, "select entity, leaning from stored_leanings order by all") == [
        ("José Okafor", "conservative"),
        ("Levee Board", "neutral"),
        ("Maren Voss", "liberal"),
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("entity,leaning\nMaren Voss,liberal\nMAREN VOSS,neutral", "lines 2 and 3 give Maren Voss two leanings"),
        ("name,leaning\nMaren Voss,liberal", "no column named entity"),
        ("entity,leaning\nMaren Voss,", "all are blank"),
    ],
)
def test_a_table_that_cannot_be_used_sets_nothing(store, table, text, told):
    path = table(text)
    assert holds_leanings(path)
    with pytest.raises(TriptychError, match=told):
        import_leanings(path, store)
    assert rows(store, "select count(*) from stored_leanings") == [(1,)]


def test_articles_may_have_a_leaning_column(table):
    assert not holds_leanings(table("url,title,date,text,leaning\nnytimes.com/a,A,2019-03-20,Words,liberal"))
