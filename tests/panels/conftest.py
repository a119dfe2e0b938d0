import pytest

from support.curation import approve_stories, copy_of, fill
from support.panels import reports, store_of
from support.sheets import mark, write_sheet
from triptych.warehouse.annotation.labels import Question
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe


@pytest.fixture(scope="session")
def three_events(tmp_path_factory):
    store = store_of(tmp_path_factory.mktemp("six-outlets"))
    fill(store, [each for event in range(3) for each in reports(event)])
    return store


@pytest.fixture
def store(three_events, tmp_path):
    """Of six outlets, with three events in its queue."""
    return copy_of(three_events, tmp_path / "data")


@pytest.fixture(scope="session")
def annotated(three_events, tmp_path_factory):
    """The first two events have two annotations and a gold standard. No test changes it."""
    store = copy_of(three_events, tmp_path_factory.mktemp("annotated") / "data")
    spans = [
        [mark(1, 0, 0, 5), mark(1, 23, 0, 5, is_quote=True), mark(2, 0, 0, 5)],
        [mark(1, 0, 0, 5, polarity="positive")],
    ]
    for event, stances in enumerate(["right center left", "center right left"]):
        members = approve_stories(store, reports(event))
        with store.writing() as session:
            entities = [MainEntity("Voss", members, "liberal")]
            describe(session, members.candidate_id, Description(f"Vote {event}", entities), "Ada")
        answers = {Question("stance", position): stance for position, stance in enumerate(stances.split(), 1)}
        write_sheet(store, members, "Ben", spans[event])
        write_sheet(store, members, "Cy", [mark(1, 0, 0, 5 + event)])
        write_sheet(store, members, "Di", spans[event], answers, kind="adjudicated")
    return store
