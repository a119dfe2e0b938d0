"""Stores a release: its articles, then in one transaction its triplets. It overwrites no curator's work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from triptych.config.fingerprint import fingerprint, text_sha256
from triptych.tasks.basil.body import Body
from triptych.tasks.basil.reading import ReleaseTriplet
from triptych.tasks.ingestion.incoming import Origin, ReadyArticle
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.warehouse.annotation.gold_import import store_gold
from triptych.warehouse.annotation.texts import frozen_texts
from triptych.warehouse.basil import decided_candidates, stored_from_elsewhere
from triptych.warehouse.batches import BatchMark, save_batch
from triptych.warehouse.curation.decision_log import approve
from triptych.warehouse.curation.decisions import DONE, rival_triplets
from triptych.warehouse.curation.descriptions import describe
from triptych.warehouse.curation.entities import entity_named, set_leanings
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

ORIGIN = "basil"
IMPORTED = " (imported)"
"""Ends the name to which an import credits its work, and so tells that work from a curator's."""


@dataclass
class ReleaseReport:
    file: Path
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        """Says in one line what was imported."""
        triplets = ", ".join(
            f"{count:,} {outcome.replace('_', ' ')}"
            for outcome in ("imported", "updated", "unchanged", "left_out", "never_approved")
            if (count := self.counts[f"triplets_{outcome}"])
        )
        mended = f", {count:,} with mended offsets" if (count := self.counts["spans_mended"]) else ""
        return f"{self.file}: triplets: {triplets}; gold spans: {self.counts['gold_spans']:,}{mended}."

    def leave_out(self, triplet: ReleaseTriplet, why: str) -> None:
        """Counts a triplet as left out, with a warning that says why."""
        self.counts["triplets_left_out"] += 1
        self.warnings.append(f"{self.file}: the triplet of {triplet.name} is left out: {why}.")


def import_release(
    path: Path, triplets: Sequence[ReleaseTriplet], processor: ArticleProcessor, store: Store
) -> ReleaseReport:
    """Stores a release's articles, approvals, descriptions and gold standards, and reports what became of them."""
    report = ReleaseReport(path)
    _store_articles(path, triplets, processor, store)
    with store.writing() as session:
        decided = decided_candidates(session)
        approved = _approve_new(session, [triplet for triplet in triplets if triplet.is_approved], decided, report)
        updated = {key for key, triplet in approved.items() if _describe(session, triplet, decided.get(key))}
        updated |= _store_gold(session, approved, report)
    report.counts["triplets_never_approved"] = sum(not triplet.is_approved for triplet in triplets)
    for key in approved:
        outcome = "imported" if key not in decided else "updated" if key in updated else "unchanged"
        report.counts[f"triplets_{outcome}"] += 1
    return report


def _store_articles(path: Path, triplets: Sequence[ReleaseTriplet], processor: ArticleProcessor, store: Store) -> None:
    """Stores the articles. One without a day or a body cannot be aligned, so only its triplet keeps it."""
    file = str(path.resolve())
    with store.reading() as session:
        stored = stored_from_elsewhere(session, [each for triplet in triplets for each in triplet.members], file)
    articles = [
        ReadyArticle(
            number, each.article_id, each.outlet, each.url, each.title, each.published_on, each.text, is_exact=True
        )
        for number, triplet in enumerate(triplets, 1)
        for each in triplet.articles
        if each.published_on and each.text.strip()
        # The same text from a crawl knows its section and capture, which a release does not.
        if stored.get(each.article_id) != text_sha256(each.text)
    ]
    if articles:
        mark = BatchMark(f"import:{file}", fingerprint(processor.revisions, *articles))
        origin = Origin("import", None, file, mark.revision)
        rows = processor.rows((article, origin) for article in articles)
        save_batch(store, rows, [mark], Counter((article.outlet, "imported") for article in articles))


def _approve_new(
    session: Session, triplets: Sequence[ReleaseTriplet], decided: dict[str, Row], report: ReleaseReport
) -> dict[str, ReleaseTriplet]:
    """Approves those that are new. Returns, by candidate id, all that are approved with the release's sentences."""
    of_release, approved = {triplet.members.candidate_id: triplet for triplet in triplets}, {}
    for key, triplet in of_release.items():
        if key in decided:
            reason = _reason_to_leave_out(session, triplet, decided[key])
        else:
            rivals = [row for row in rival_triplets(session, triplet.members) if row["candidate_id"] not in of_release]
            reason = _shared_article_reason(rivals[0]) if rivals else None
        if reason:
            report.leave_out(triplet, reason)
            continue
        approved[key] = triplet
        if key not in decided:
            approve(session, triplet.articles, _credited_name(triplet), origin=ORIGIN, may_share_articles=True)
    return approved


def _shared_article_reason(rival: Row) -> str:
    return f"{rival['decided_by']} has approved {rival['candidate_id']}, which has one of its articles"


def _reason_to_leave_out(session: Session, triplet: ReleaseTriplet, decision: Row) -> str | None:
    who, key = decision["decided_by"], decision["candidate_id"]
    if decision["action"] != "approve":
        return f"{who} has {DONE[decision['action']]} {key}"
    (frozen,) = frozen_texts(session, [decision["decision_id"]]).values()
    stored = [(each.title, Body(each.text, each.sentences).sentences) for each in frozen]
    if stored != [(each.title, Body(each.text, each.sentences).sentences) for each in triplet.articles]:
        return f"{who} has approved {key} with other sentences"
    return None


def _describe(session: Session, triplet: ReleaseTriplet, decision: Row | None) -> bool:
    """Stores a description, and returns whether it did. It replaces no curator's description and no leaning."""
    given = triplet.description
    if not (given.main_event or given.entities):
        return False
    if decision and decision["described_by"]:
        mentions = {(each, entity.name) for entity in given.entities for each in entity.article_ids}
        stored = {(mention["article_id"], mention["spelling"]) for mention in decision["mentions"]}
        is_same = (decision["main_event"], stored) == (given.main_event, mentions)
        if is_same or not decision["described_by"].endswith(IMPORTED):
            return False
    describe(session, triplet.members.candidate_id, given, _credited_name(triplet))
    unset = [name for name in triplet.leanings if (entity := entity_named(session, name)) and not entity["leaning"]]
    set_leanings(session, {name: triplet.leanings[name] for name in unset}, _credited_name(triplet))
    return True


def _store_gold(session: Session, approved: dict[str, ReleaseTriplet], report: ReleaseReport) -> set[str]:
    """Stores the gold standards, and returns the candidate ids of those that were new or changed."""
    annotated, written = {key: triplet for key, triplet in approved.items() if triplet.gold}, set()
    for by in sorted(set(map(_credited_name, annotated.values()))):
        outcome = store_gold(
            session, {key: each.gold for key, each in annotated.items() if _credited_name(each) == by}, by
        )
        written.update(outcome.stored)
        for key in [*outcome.stored, *outcome.unchanged]:
            report.counts["gold_spans"] += sum(len(article.spans) for article in annotated[key].gold)
            report.counts["spans_mended"] += annotated[key].corrected_spans
        for key in outcome.adjudicated_here:
            report.leave_out(approved.pop(key), f"the gold standard of {key} was adjudicated here")
    return written


def _credited_name(triplet: ReleaseTriplet) -> str:
    return triplet.credit.removesuffix(IMPORTED) + IMPORTED
