"""Decides candidates. The web pages, `Study.decide` and files of decisions all go through `store_decisions`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from triptych.config.errors import TriptychError, UsageError
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.curation.articles import articles_by_id, has_words, headlines
from triptych.warehouse.curation.decision_log import DecisionLog
from triptych.warehouse.curation.decisions import (
    DONE,
    Conflict,
    FrozenArticle,
    Members,
    UnknownCandidate,
    members_by_id,
)
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe, description_of
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.publishing import publish_or_warn
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store
from triptych.warehouse.user_names import is_same_person, known_name

LONGEST_NAME = 60

Entities = str | Sequence[str] | Mapping[str, str | None]
"""Each written as NAME[=LEANING][@OUTLET,...], or leanings by name."""


@dataclass(frozen=True)
class ShownCandidate:
    """What a web page showed of a candidate. A decision is refused if the store holds something else by then."""

    decision_id: int = 0
    text_hashes: Sequence[str] = ()
    is_blind: bool = False


@dataclass(frozen=True)
class DecisionRequest:
    """A decision that a person asks to store. Where two curators judge the candidate, it is one's judgement."""

    candidate: str | Members
    """A known candidate's id, or any three articles."""
    action: str
    by: str
    reason: str | None = None
    event: str | None = None
    entities: Entities = ()
    origin: str | None = None
    shown: ShownCandidate | None = None


@dataclass(frozen=True)
class DecisionResult:
    """What the store holds after a decision."""

    candidate_id: str
    action: str
    by: str
    """In the capitals that this person's work is stored under."""
    description: Description | None = None
    """The triplet's main event and entities, if any were given."""
    is_judgement: bool = False
    """The candidate goes to two curators, and this is the answer of one."""
    is_repeated: bool = False
    """It was stored already."""

    @property
    def outcome(self) -> str:
        """Returns approved, rejected, undone, judged, or already stored."""
        is_answer = self.is_judgement and self.action != "undo"
        return "already stored" if self.is_repeated else "judged" if is_answer else DONE[self.action]

    def __str__(self) -> str:
        role = ", as one of its two curators" if self.is_judgement else ""
        return f"{self.candidate_id} {DONE[self.action]} by {self.by}{role}. {self.description or ''}".strip()


def person_name(typed: str) -> str:
    """Tidies a person's name, and refuses one that cannot be stored."""
    name = " ".join(typed.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise TriptychError(f"Give a name of 1 to {LONGEST_NAME} printable characters. It is kept with each decision.")
    return name


def decide(
    store: Store, candidate_id: str, action: str, by: str, reason: str | None, event: str | None, entities: Entities
) -> DecisionResult:
    """Stores a decision and its description in one transaction, and publishes them."""
    request = DecisionRequest(
        candidate_id.strip().lower(), action.strip().lower(), person_name(by), reason, event, entities
    )
    if request.action not in DONE:
        raise UsageError(f"The action is approve, reject or undo, not {request.action!r}")
    if (event or entities) and request.action != "approve":
        raise UsageError("An event and entities go only with approve")
    with store.writing() as session:
        triplet_panels(session)
        decided = store_decision(session, request)
    publish_or_warn(store)
    return decided


def store_decision(session: Session, request: DecisionRequest) -> DecisionResult:
    """Stores one decision, or raises why it cannot be stored."""
    (result,) = store_decisions(session, [request])
    if isinstance(result, TriptychError):
        raise result
    return result


def store_decisions(
    session: Session, requests: Sequence[DecisionRequest], on_stored: Callable[[], object] = lambda: None
) -> list[DecisionResult | TriptychError]:
    """Stores decisions in order, and returns what became of each. If any is refused, the caller must not commit."""
    batch = _DecisionBatch(session, requests)
    results: list[DecisionResult | TriptychError] = []
    for request in requests:
        try:
            results.append(batch.add(request))
        except TriptychError as error:
            results.append(error)
        if not (request.event or request.entities):
            on_stored()
    if any(isinstance(result, TriptychError) for result in results):
        return results
    batch.log.save()
    for at, (request, result) in enumerate(zip(requests, results, strict=True)):
        if isinstance(result, DecisionResult) and (request.event or request.entities):
            try:
                description = _describe(session, batch.members(request), request, result.by)
                results[at] = replace(result, description=description)
            except TriptychError as error:
                results[at] = error
            on_stored()
    return results


class _DecisionBatch:
    """Turns requests into entries of one log."""

    def __init__(self, session: Session, requests: Sequence[DecisionRequest]) -> None:
        self._session = session
        self._known = members_by_id(session, [each.candidate for each in requests if isinstance(each.candidate, str)])
        self._names: dict[str, str] = {}
        self._requests = [
            each for each in requests if isinstance(each.candidate, Members) or each.candidate in self._known
        ]
        self.log = DecisionLog(session, set(map(self.members, self._requests)))

    def members(self, request: DecisionRequest) -> Members:
        if isinstance(request.candidate, Members):
            return request.candidate
        if request.candidate not in self._known:
            raise UnknownCandidate(request.candidate)
        return self._known[request.candidate]

    def add(self, request: DecisionRequest) -> DecisionResult:
        if request.by.lower() not in self._names:
            self._names[request.by.lower()] = known_name(self._session, request.by)
        members, request = self.members(request), replace(request, by=self._names[request.by.lower()])
        is_judgement = request.shown.is_blind if request.shown else self._is_judgement(members, request)
        is_new = self._judge(members, request) if is_judgement else self._decide(members, request)
        return DecisionResult(members.candidate_id, request.action, request.by, None, is_judgement, not is_new)

    def _is_judgement(self, members: Members, request: DecisionRequest) -> bool:
        judging = self.log.judging(members)
        if request.action == "undo":
            return judging.is_open or judging.is_disputed
        return judging.is_open or self._repeats_judgement(members, request)

    def _repeats_judgement(self, members: Members, request: DecisionRequest) -> bool:
        """After the decision that two judgements made is withdrawn, the same answer again is a new decision."""
        judging = self.log.judging(members)
        has_effect = judging.is_open or judging.is_disputed or bool(self.log.in_force(members))
        return has_effect and judging.answer_of(request.by) == (request.action == "approve")

    def _decide(self, members: Members, request: DecisionRequest) -> bool:
        """Returns False if the decision was stored already."""
        log, by, shown = self.log, request.by, request.shown
        if self._repeats_undo(members, request) or (
            request.action != "undo" and log.is_repeated(members, request.action, by)
        ):
            return False
        if log.judging(members).is_open:
            raise Conflict("A sample has given this candidate to two curators since you saw it. Look at it again.")
        if shown:
            log.check_seen(members, shown.decision_id)
        if request.action == "undo":
            log.undo(members, by, request.reason)
        elif request.action == "reject":
            log.reject(members, by, request.reason, request.origin)
        elif log.replaces_blind_candidate(members):
            raise Conflict(
                "Two curators have yet to judge a sampled candidate with the same first article, or the same other "
                "two. Approve this one once they have."
            )
        else:
            log.approve(list(map(_frozen, self._articles(members, shown))), by, request.reason, request.origin)
        return True

    def _repeats_undo(self, members: Members, request: DecisionRequest) -> bool:
        history = self.log.history(members)
        if not (request.action == "undo" and request.shown and len(history) > 1):
            return False
        is_theirs = history[0]["action"] == "undo" and is_same_person(history[0]["decided_by"], request.by)
        return is_theirs and history[1]["decision_id"] == request.shown.decision_id

    def _judge(self, members: Members, request: DecisionRequest) -> bool:
        """Two answers that agree make a decision. Returns False if the answer was stored already."""
        log, by, is_yes = self.log, request.by, request.action == "approve"
        if request.action == "undo":
            log.undo_judgement(members, by)
            return True
        if self._repeats_judgement(members, request):
            return False
        articles = self._articles(members, request.shown) if is_yes else []
        agreeing = [row for row in log.judging(members).judgements if row["is_same_event"] == is_yes]
        log.judge(members, is_yes, by, request.reason)
        for first in agreeing:
            reasons = dict.fromkeys([first["reason"], request.reason, f"agreed with {first['judged_by']}"])
            why = "; ".join(filter(None, reasons))
            if not is_yes:
                log.reject(members, by, why)
            elif not log.rivals(members) and all(map(has_words, articles)):
                log.approve(list(map(_frozen, articles)), by, why)
        return True

    def _articles(self, members: Members, shown: ShownCandidate | None) -> list[Row]:
        """Returns the texts to approve, and refuses if they are not those that the curator read."""
        rows = self.log.imported_articles(members) or [self._stored.get(each, {}) for each in members]
        if not all(rows):
            raise TriptychError("One of these articles is not stored. Pick the articles again.")
        for row, seen in zip(rows, shown.text_hashes if shown else (), strict=False):
            if row["text_sha256"] != seen:
                raise Conflict(f"A run has stored another text of “{row['title']}” since you saw it. Read it again.")
        return rows

    @cached_property
    def _stored(self) -> dict[str, Row]:
        approved = [self.members(each) for each in self._requests if each.action == "approve"]
        return articles_by_id(self._session, {article_id for members in approved for article_id in members})


def _frozen(row: Row) -> FrozenArticle:
    if not has_words(row):
        raise TriptychError(f"The article “{row['title'] or row['url']}” has no words to annotate. Pick another.")
    return FrozenArticle.of(row if "sentences" in row else row | {"sentences": sentence_spans(row["text"])})


def _describe(session: Session, members: Members, request: DecisionRequest, by: str) -> Description:
    """Stores a request's main event and entities. What it does not give stays as it was."""
    articles, panels = headlines(session, members, as_approved=True), triplet_panels(session).panels
    article_ids = {articles[each]["outlet"]: each for each in members}
    article_ids |= {panel.key: each for panel, each in zip(panels, members, strict=True)}
    entities = [request.entities] if request.entities and isinstance(request.entities, str) else request.entities
    leanings = entities if isinstance(entities, Mapping) else dict.fromkeys(entities)
    named = [_entity(typed, leaning, members, article_ids) for typed, leaning in leanings.items()]
    old = description_of(session, members.candidate_id)
    new = replace(old, main_event=request.event or old.main_event, entities=named or old.entities)
    if new != old:
        describe(session, members.candidate_id, new, by)
    return description_of(session, members.candidate_id)


def _entity(typed: str, leaning: str | None, members: Members, article_ids: Mapping[str, str]) -> MainEntity:
    entity, _, named = typed.partition("@")
    name, _, typed_leaning = map(str.strip, entity.partition("="))
    keys = named.lower().replace(",", " ").split()
    if not name or set(keys) - set(article_ids):
        raise UsageError(f"The entity {typed!r} needs a name, and after any @ some of {', '.join(article_ids)}")
    wanted = {article_ids[key] for key in keys} or set(members)
    return MainEntity(name, [each for each in members if each in wanted], (leaning or typed_leaning).lower() or None)
