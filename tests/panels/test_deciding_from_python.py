import pytest

from support.analysts import published
from support.curation import members_for
from support.panels import reports
from support.product import rows
from support.studies import study_on
from triptych import TriptychError

MENTIONS = """
    select entity, leaning, list(outlet order by position)
    from triplet_entities inner join triplet_articles using (candidate_id, article_id) group by all order by all"""


def test_decide(store):
    study, candidate_id = study_on(store.data_dir), members_for(store, reports(1)).candidate_id
    for action, arguments, cause in [
        ("accept", {}, "approve, reject or undo"),
        ("reject", {"event": "A vote"}, "only with approve"),
        ("approve", {"entities": ["Voss@anvil"]}, "some of beacon, crier, flare, right, centre, left"),
    ]:
        with pytest.raises(TriptychError, match=cause):
            study.decide(candidate_id, action, by="Ada", **arguments)
    assert rows(store, "from decisions") == []

    entities = ["Voss=liberal@beacon,right,left", "Okafor"]
    done = study.decide(candidate_id, "approve", by="Ada", event="A vote", entities=entities)
    assert str(done).startswith(f"{candidate_id} approved by Ada. The main event is “A vote”")
    assert published(store, MENTIONS) == [
        ("Okafor", None, ["beacon", "crier", "flare"]),
        ("Voss", "liberal", ["beacon", "flare"]),
    ]
    for entities in ({"Okafor": "Conservative"}, "Okafor"):
        again = study.decide(candidate_id, "approve", by="ADA", entities=entities)
        assert (again.by, again.description.main_event) == ("Ada", "A vote")
        assert rows(store, MENTIONS) == [("Okafor", "conservative", ["beacon", "crier", "flare"])]
