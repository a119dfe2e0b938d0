"""Stores a release: its articles, then in one transaction its triplets. What people have done here stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from triptych.config.fingerprint import fingerprint, text_sha256
from triptych.tasks.basil.body import Body
from triptych.tasks.basil.release import Triplet
from triptych.tasks.ingestion.classifier import Classifier
from triptych.tasks.ingestion.incoming import Origin, ReadyArticle
from triptych.warehouse.annotation.gold_import import store_gold
from triptych.warehouse.annotation.texts import frozen_texts
from triptych.warehouse.basil import decided_candidates, stored_from_elsewhere
from triptych.warehouse.curation.decision_log import approve
from triptych.warehouse.curation.decisions import DONE, rival_triplets
from triptych.warehouse.curation.descriptions import describe
from triptych.warehouse.curation.entities import entity_named, set_leanings
from triptych.warehouse.landing import BatchMark, land_batch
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

    def leave_out(self, triplet: Triplet, why: str) -> None:
        """Counts a triplet as left out, with a warning that says why."""
        self.counts["triplets_left_out"] += 1
        self.warnings.append(f"{self.file}: the triplet of {triplet.name} is left out: {why}.")


def import_release(path: Path, triplets: Sequence[Triplet], classifier: Classifier, store: Store) -> ReleaseReport:
    """Stores a release's articles, approvals, descriptions and gold standards, and reports what became of them."""
    report = ReleaseReport(path)
    _land_articles(path, triplets, classifier, store)
    with store.writing() as session:
        decided = decided_candidates(session)
        admitted = _admit(session, [triplet for triplet in triplets if triplet.is_approved], decided, report)
        updated = {key for key, triplet in admitted.items() if _describe(session, triplet, decided.get(key))}
        updated |= _store_gold(session, admitted, report)
    report.counts["triplets_never_approved"] = sum(not triplet.is_approved for triplet in triplets)
    for key in admitted:
        outcome = "imported" if key not in decided else "updated" if key in updated else "unchanged"
        report.counts[f"triplets_{outcome}"] += 1
    return report


def _land_articles(path: Path, triplets: Sequence[Triplet], classifier: Classifier, store: Store) -> None:
    """An article without a day or a body cannot be aligned, so only its triplet keeps it."""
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
        mark = BatchMark(f"import:{file}", fingerprint(classifier.revisions, *articles))
        origin = Origin("import", None, file, mark.revision)
        rows = classifier.rows((article, origin) for article in articles)
        land_batch(store, rows, [mark], Counter((article.outlet, "imported") for article in articles))


def _admit(
    session: Session, triplets: Sequence[Triplet], decided: dict[str, Row], report: ReleaseReport
) -> dict[str, Triplet]:
    """Approves those that are new. Returns, by candidate id, all that are approved with the release's sentences."""
    of_release, admitted = {triplet.members.candidate_id: triplet for triplet in triplets}, {}
    for key, triplet in of_release.items():
        if key in decided:
            objection = _objection(session, triplet, decided[key])
        else:
            rivals = [row for row in rival_triplets(session, triplet.members) if row["candidate_id"] not in of_release]
            objection = _rivalry(rivals[0]) if rivals else None
        if objection:
            report.leave_out(triplet, objection)
            continue
        admitted[key] = triplet
        if key not in decided:
            approve(session, triplet.articles, _by(triplet), origin=ORIGIN, may_share_articles=True)
    return admitted


def _rivalry(rival: Row) -> str:
    return f"{rival['decided_by']} has approved {rival['candidate_id']}, which has one of its articles"


def _objection(session: Session, triplet: Triplet, decision: Row) -> str | None:
    who, key = decision["decided_by"], decision["candidate_id"]
    if decision["action"] != "approve":
        return f"{who} has {DONE[decision['action']]} {key}"
    (frozen,) = frozen_texts(session, [decision["decision_id"]]).values()
    approved = [(each.title, Body(each.text, each.sentences).sentences) for each in frozen]
    if approved != [(each.title, Body(each.text, each.sentences).sentences) for each in triplet.articles]:
        return f"{who} has approved {key} with other sentences"
    return None


def _describe(session: Session, triplet: Triplet, standing: Row | None) -> bool:
    """Whether it wrote. A curator's description is never replaced, nor an entity's leaning."""
    given = triplet.description
    if not (given.main_event or given.entities):
        return False
    if standing and standing["described_by"]:
        mentions = {(each, entity.name) for entity in given.entities for each in entity.article_ids}
        stored = {(mention["article_id"], mention["spelling"]) for mention in standing["mentions"]}
        is_same = (standing["main_event"], stored) == (given.main_event, mentions)
        if is_same or not standing["described_by"].endswith(IMPORTED):
            return False
    describe(session, triplet.members.candidate_id, given, _by(triplet))
    unset = [name for name in triplet.leanings if (entity := entity_named(session, name)) and not entity["leaning"]]
    set_leanings(session, {name: triplet.leanings[name] for name in unset}, _by(triplet))
    return True


def _store_gold(session: Session, admitted: dict[str, Triplet], report: ReleaseReport) -> set[str]:
    """Returns the candidate ids of those that it wrote."""
    annotated, written = {key: triplet for key, triplet in admitted.items() if triplet.gold}, set()
    for by in sorted(set(map(_by, annotated.values()))):
        outcome = store_gold(session, {key: each.gold for key, each in annotated.items() if _by(each) == by}, by)
        written.update(outcome.stored)
        for key in [*outcome.stored, *outcome.unchanged]:
            report.counts["gold_spans"] += sum(len(article.spans) for article in annotated[key].gold)
            report.counts["spans_mended"] += annotated[key].mended
        for key in outcome.adjudicated_here:
            report.leave_out(admitted.pop(key), f"the gold standard of {key} was adjudicated here")
    return written


def _by(triplet: Triplet) -> str:
    return triplet.credit.removesuffix(IMPORTED) + IMPORTED
