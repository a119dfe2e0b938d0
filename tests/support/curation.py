"""Decides candidates in this process."""

import shutil

from support.exports import WRITERS, Document
from support.news import triplet
from support.product import rows
from support.warehouse import align, land
from triptych import Study
from triptych.tasks.curation.deciding import DecisionRequest, ShownCandidate, store_decision
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.store import Store


def fill(store, stories):
    land(store, stories)
    align(store)


def members_for(store, stories):
    """Of three stored stories, in the order of the outlets."""
    ids = dict(rows(store, "select url, article_id from articles"))
    return Members(*(ids[each.url] for each in stories))


def approve_stored(session, members, by, **details):
    store_decision(session, DecisionRequest(members, "approve", by, **details))


def reject(session, members, by, reason=None, **details):
    store_decision(session, DecisionRequest(members, "reject", by, reason, **details))


def undo(session, members, by, **details):
    store_decision(session, DecisionRequest(members, "undo", by, **details))


def judge(session, members, is_same_event, by, reason=None):
    """Answers on a blind card. Returns False if that answer was stored already."""
    request = DecisionRequest(
        members, "approve" if is_same_event else "reject", by, reason, shown=ShownCandidate(is_blind=True)
    )
    return not store_decision(session, request).is_repeated


def approve_stories(store, stories, by="Ada"):
    members = members_for(store, stories)
    with store.writing() as session:
        approve_stored(session, members, by)
    return members


def fill_with_a_document(store):
    """One event, whose Times article comes from a library database and has no address. Returns its candidate."""
    fox, nyt, hpo = triplet(0)
    path = store.data_dir.parent / "nexis.DOCX"
    path.write_bytes(WRITERS[path.name]([Document(nyt.title, nyt.day, nyt.text, is_print=False)]))
    Study(store.data_dir).import_articles(path)
    fill(store, [fox, hpo])
    return Members(*rows(store, "select list(article_id order by position) from candidate_articles")[0][0])


def copy_of(template, data_dir):
    """A store of its own for one test. Copying one is far quicker than filling it."""
    shutil.copytree(template.data_dir, data_dir)
    return Store(data_dir)


def add_runners_up(store):
    """Pairs each event's first and third articles with every other event's second, at a low confidence."""
    with store.writing() as session:
        crossed = session.connection.sql(
            "select a.* replace (b.second_id as second_id, 0.06::double as confidence) from proposals a, proposals b "
            "where a.is_paper_pick and b.is_paper_pick"
        ).to_arrow_table()
        ids = [Members.of(row).candidate_id for row in crossed.to_pylist()]
        session.register(crossed=crossed.drop_columns("candidate_id").append_column("candidate_id", [ids]))
        session.connection.execute(
            "insert into proposals by name from crossed anti join proposals using (candidate_id)"
        )
