"""Approves again the triplets of a shared file whose three texts have come back right."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from triptych.config.panels import Panel
from triptych.tasks.curation.deciding import LONGEST_NAME
from triptych.tasks.export.findings import FoundText
from triptych.tasks.export.shared_corpus import SharedArticle
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.curation.decision_log import approve
from triptych.warehouse.curation.decisions import FrozenArticle, Members, history, rival_triplets
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe
from triptych.warehouse.curation.entities import entity_named
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

Texts = Mapping[tuple[str, str], FoundText]
"""By article id and hash."""


def restore_triplets(store: Store, articles: Sequence[SharedArticle], texts: Texts) -> Counter[str]:
    """Approves the file's whole triplets, and counts them by outcome. A decision made in this warehouse stands."""
    with store.reading() as session:
        panels = triplet_panels(session).panels
    panel_of = {outlet: panel for panel in panels for outlet in panel.outlets}
    by_candidate: defaultdict[str, dict[Panel, SharedArticle]] = defaultdict(dict)
    for article in articles:
        if article.approved_by:
            by_candidate[article.candidate_id][panel_of[article.outlet]] = article
    whole = [
        [of_panel[panel] for panel in panels]
        for of_panel in by_candidate.values()
        if all(panel in of_panel and of_panel[panel].key in texts for panel in panels)
    ]
    shared_ids = {_members(triplet).candidate_id for triplet in whole}
    outcomes = Counter(triplets_incomplete=len(by_candidate) - len(whole))
    for triplet in whole:
        frozen = [_frozen(article, texts[article.key]) for article in triplet]
        with store.writing() as session:
            outcomes[_restore(session, triplet, frozen, shared_ids)] += 1
    return outcomes


def _restore(
    session: Session, triplet: Sequence[SharedArticle], frozen: Sequence[FrozenArticle], shared_ids: set[str]
) -> str:
    members, first = _members(triplet), triplet[0]
    if decisions := history(session, members.candidate_id):
        return "triplets_already_approved" if decisions[0]["action"] == "approve" else "triplets_decided_otherwise"
    if {rival["candidate_id"] for rival in rival_triplets(session, members)} - shared_ids:
        return "triplets_decided_otherwise"
    by = " ".join(first.approved_by.split())[:LONGEST_NAME]
    approve(session, frozen, by, origin=first.origin or None, reason="rebuilt from an export", may_share_articles=True)
    entities = [
        _unless_leaning_is_set(session, MainEntity(entity.name, [article.article_id], entity.leaning))
        for article in triplet
        for entity in article.entities
    ]
    if first.main_event or entities:
        describe(session, members.candidate_id, Description(first.main_event, entities), by)
    return "triplets_restored"


def _unless_leaning_is_set(session: Session, entity: MainEntity) -> MainEntity:
    """A leaning holds for the whole corpus, so the sender's does not replace one given here."""
    known = entity_named(session, entity.name)
    return replace(entity, leaning=None) if known and known["leaning"] else entity


def _members(triplet: Sequence[SharedArticle]) -> Members:
    return Members(*(article.article_id for article in triplet))


def _frozen(article: SharedArticle, reading: FoundText) -> FrozenArticle:
    text = reading.text
    return FrozenArticle(
        article.article_id, article.outlet, article.url, reading.title, article.published_on, text, sentence_spans(text)
    )
