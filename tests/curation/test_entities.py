import random

import pytest

from support.product import rows
from support.warehouse import OUTLETS
from triptych.warehouse.connection import connect
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe
from triptych.warehouse.curation.entities import (
    LEANINGS,
    add_entities,
    detach_spelling,
    known_entities,
    merge_entity,
    rename_entity,
    set_leanings,
)
from triptych.warehouse.session import sql_files
from triptych.warehouse.store import Store


@pytest.fixture
def session(store):
    with store.writing() as writing:
        yield writing


def give(session, **leanings):
    add_entities(session, list(leanings), "Ada")
    set_leanings(session, leanings, "Ada")


def leanings(session):
    return {row["entity"]: row["leaning"] for row in known_entities(session)}


def test_parting_gives_each_entity_its_own_leaning_back(session):
    give(session, A="liberal", B=None, C="conservative")
    merge_entity(session, "A", "B", "Ada")
    with pytest.raises(Conflict, match="say which holds"):
        merge_entity(session, "C", "B", "Ada")
    merge_entity(session, "C", "B", "Ada", "conservative")
    assert leanings(session) == {"B": "conservative"}
    detach_spelling(session, "C", "Ada")
    assert leanings(session) == {"B": "liberal", "C": "conservative"}
    detach_spelling(session, "A", "Ada")
    assert leanings(session) == {"A": "liberal", "B": None, "C": "conservative"}


def test_any_merges_parted_in_any_order_leave_no_trace(session):
    for seed in range(4):
        chance = random.Random(seed)
        names = [f"{letter}{seed}" for letter in "ABCD"]
        give(session, **{name: chance.choice([None, None, *LEANINGS]) for name in names})
        before = leanings(session)
        for at, name in enumerate(names[:-1], 1):
            merge_entity(session, name, chance.choice(names[at:]), "Ada", leanings(session)[name])
        for name in chance.sample(names[:-1], 3):
            detach_spelling(session, name, "Ada")
        assert leanings(session) == before


def test_parting_a_former_name_undoes_the_renaming_unless_the_new_one_is_used(session):
    give(session, Voss=None)
    rename_entity(session, "Voss", "Maren Vos", "Ada")
    set_leanings(session, {"Maren Vos": "liberal"}, "Ada")
    detach_spelling(session, "Voss", "Ada")
    assert [(row["leaning"], row["spellings"]) for row in known_entities(session)] == [("liberal", ["Voss"])]

    rename_entity(session, "Voss", "Maren Voss", "Ada")
    describe(session, "any", Description("A vote", [MainEntity("Maren Voss", ["article"])]), "Ada")
    detach_spelling(session, "Voss", "Ada")
    assert leanings(session) == {"Maren Voss": "liberal", "Voss": "liberal"}


def test_entities_and_sheets_of_the_first_release_open_unchanged(tmp_path):
    store = Store(tmp_path / "old")
    store.folder.mkdir(parents=True)
    with connect(store.path) as old:
        old.execute("store/create_schema_versions")
        for name, text in list(sql_files("migrations").items())[:4]:
            old.connection.execute(text)
            old.execute("store/record_schema_version", name=name, fingerprint="")
        old.execute("store/record_schema_version", name="views", fingerprint="")
        for position, outlet in enumerate(OUTLETS[:3], 1):
            old.connection.execute("insert into stored_outlets values (?, ?, ?)", [position, outlet.key, outlet.name])
        old.connection.execute(
            "insert into stored_spellings values (1, 'A', 'A', 'Ada', now()), (1, 'B', 'B', 'Ada', now()), "
            "(2, 'A', 'B', 'Ada', now());"
            "insert into stored_leanings values (1, 'A', 'liberal', 'Ada', now()), (2, 'B', 'neutral', 'Ada', now());"
            "insert into stored_sheets values (1, 's', 'annotated', 'c', 'e', 1, [2, 3, 1], [], 'Ada', now())"
        )
    assert rows(Store.open(store.data_dir), "from entities") == [("B", "neutral", ["A", "B"])]
    assert rows(store, "select lettering from sheets") == [([2, 3, 1],)]
    with store.writing() as session:
        detach_spelling(session, "A", "Ada")
        assert leanings(session) == {"A": "liberal", "B": "neutral"}
