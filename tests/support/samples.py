"""Draws samples and reads queues in this process, without publishing."""

from triptych.config.sampling import SampleDesign
from triptych.tasks.sampling.drawing import store_sample
from triptych.warehouse.curation.queue import QueueFilters, queued_candidates


def draw(store, name="main", **design):
    """Returns the members that are pending, in the sample's order."""
    with store.writing() as session:
        store_sample(session, name, SampleDesign(**design))
    return queue(store, sample=name)


def queue(store, person="", **filters):
    with store.reading() as session:
        return queued_candidates(session, QueueFilters(**filters), 100, person)


def join_events(store, *groups):
    """Makes one event of each group of candidates."""
    with store.writing() as session:
        for group in groups:
            session.connection.execute(
                "update event_members set event_id = $1 where list_contains($2, article_id)",
                [group[0].candidate_id, [article_id for members in group for article_id in members]],
            )
