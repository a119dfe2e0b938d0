"""The rules for approving, rejecting, undoing and judging blind. Every decision is stored through `DecisionLog`."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from triptych.warehouse.curation.articles import headlines
from triptych.warehouse.curation.decisions import DONE, Conflict, FrozenArticle, Members, frozen_articles
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session
from triptych.warehouse.user_names import is_same_person

OWN_ORIGINS = (None, "aligned", "mended", "by_hand")
"""Any other origin is an import, which brings its own texts. None is filled in when the decision is saved."""

_ID, _TEXT, _OFFSETS = pa.int64(), pa.string(), pa.list_(pa.int32())
_NEW_ROWS = {
    "new_decisions": {"decision_id": _ID}
    | dict.fromkeys(("candidate_id", *Members._fields, "action", "reason", "origin", "decided_by"), _TEXT),
    "new_articles": {"decision_id": _ID, "position": _ID, "published_on": pa.date32()}
    | dict.fromkeys(("article_id", "outlet", "url", "title", "text"), _TEXT)
    | dict.fromkeys(("sentence_starts", "sentence_ends"), _OFFSETS),
    "new_judgements": {"judgement_id": _ID, "is_same_event": pa.bool_()}
    | dict.fromkeys(("candidate_id", "reason", "judged_by"), _TEXT),
}


@dataclass(frozen=True)
class JudgingState:
    """How far two curators have come with a candidate. It has no judgements unless a sample gives it to two."""

    is_open: bool
    """It waits for one judgement or for both, so no page may show an answer."""
    is_disputed: bool
    judgements: list[Row]

    def answer_of(self, person: str) -> bool | None:
        """Returns whether a person found it to be one event, or None if they have not judged it."""
        return next((row["is_same_event"] for row in self.judgements if is_same_person(row["judged_by"], person)), None)


class DecisionLog:
    """The decisions and judgements on some candidates.

    They are read at once, added to in memory and written at once by `save`, so that ten thousand decisions take the
    same few statements as one. Use it within one transaction.
    """

    def __init__(self, session: Session, candidates: Collection[Members]) -> None:
        self.session, self.panels = session, stored_panels(session)
        self._article_ids = list({article_id for members in candidates for article_id in members})
        self._new: dict[str, list[Row]] = {table: [] for table in _NEW_ROWS}

        self._judgements: dict[Members, list[Row]] = {}
        self._doubles: defaultdict[object, set[Members]] = defaultdict(set)
        first_ids, second_ids = [each.first_id for each in candidates], [each.second_id for each in candidates]
        for row in session.rows("curation/judging", first_ids=first_ids, second_ids=second_ids):
            self._judgements.setdefault(double := Members.of(row), []).extend([row] if row["judged_by"] else [])
            self._doubles[double.first_id].add(double)
            self._doubles[double[1:]].add(double)

        self._history: defaultdict[Members, list[Row]] = defaultdict(list)
        candidate_ids = [each.candidate_id for each in {*candidates, *self._judgements}]
        for row in session.rows("curation/history", candidate_ids=candidate_ids):
            self._history[Members.of(row)].append(row)

        self._taken: defaultdict[str, dict[str, Row]] = defaultdict(dict)
        for row in session.rows("curation/taken_articles", article_ids=self._article_ids):
            self._taken[row["article_id"]][row["candidate_id"]] = row

    @cached_property
    def headlines(self) -> dict[str, Row]:
        """The outlet, title and day of each of the candidates' articles, by its id."""
        return headlines(self.session, self._article_ids)

    def history(self, members: Members) -> list[Row]:
        """Returns every decision on a candidate, the latest first."""
        return self._history[members]

    def in_force(self, members: Members) -> Row | None:
        """Returns a candidate's approval or rejection, unless it is undone."""
        return next((row for row in self._history[members][:1] if row["action"] != "undo"), None)

    def rivals(self, members: Members) -> list[Row]:
        """Returns each article_id that another approved triplet has, with its candidate_id and decided_by."""
        return [row for each in members for key, row in self._taken[each].items() if key != members.candidate_id]

    def judging(self, members: Members) -> JudgingState:
        """Returns how far two curators have come with a candidate."""
        judgements = self._judgements.get(members, [])
        is_undecided = members in self._judgements and not self.in_force(members)
        answers = {row["is_same_event"] for row in judgements}
        return JudgingState(is_undecided and len(judgements) < 2, is_undecided and len(answers) == 2, list(judgements))

    def replaces_blind_candidate(self, members: Members) -> bool:
        """Tells whether a sample would count these articles for a candidate that two curators have yet to judge."""
        return any(self.judging(each).is_open for each in self._doubles[members.first_id] | self._doubles[members[1:]])

    def imported_articles(self, members: Members) -> list[Row]:
        """Returns the texts that a triplet came with, if it was imported. They stay its own after an undo."""
        for decision in self._history[members]:
            if decision["action"] == "approve" and decision["origin"] not in OWN_ORIGINS:
                return frozen_articles(self.session, decision["decision_id"])
        return []

    def is_repeated(self, members: Members, action: str, by: str) -> bool:
        """Tells whether this very decision is in force, as when a form is sent twice. Refuses if another one is."""
        decision = self.in_force(members)
        if decision and not (decision["action"] == action and is_same_person(decision["decided_by"], by)):
            raise Conflict(f"{_in_words(decision)}. Undo that first to decide it afresh.")
        return bool(decision)

    def check_seen(self, members: Members, decision_id: int) -> None:
        """Refuses a form from before the candidate's latest decision or undoing. It gives the id that it saw, or 0."""
        for latest in self._history[members][:1]:
            if latest["decision_id"] != decision_id:
                raise Conflict(f"{_in_words(latest)}, which this page did not show. Look at it again.")

    def approve(
        self,
        articles: Sequence[FrozenArticle],
        by: str,
        reason: str | None = None,
        origin: str | None = None,
        may_share_articles: bool = False,
    ) -> None:
        """Keeps three articles, in the order of the panels, as a triplet. They need not be stored articles.

        `origin` defaults to aligned for a proposal, and otherwise to by_hand.
        """
        members = Members(*(article.article_id for article in articles))
        if self.is_repeated(members, "approve", by):
            return
        self.panels.check_fit([article.outlet for article in articles])
        if not may_share_articles and (rivals := self.rivals(members)):
            taken = articles[members.index(rivals[0]["article_id"])]
            raise Conflict(
                f"{rivals[0]['decided_by']} has approved another triplet with {self.panels.name_of(taken.outlet)}’s "
                f"“{taken.title}”. Swap that article, or undo that approval first."
            )
        decision = self._append(members, "approve", by, reason, origin)
        for position, article in enumerate(articles, 1):
            self._taken[article.article_id][members.candidate_id] = decision | {"article_id": article.article_id}
            self._new["new_articles"].append(
                {
                    **vars(article),
                    "decision_id": decision["decision_id"],
                    "position": position,
                    "sentence_starts": [start for start, _ in article.sentences],
                    "sentence_ends": [end for _, end in article.sentences],
                }
            )

    def reject(self, members: Members, by: str, reason: str | None = None, origin: str | None = None) -> None:
        """Rejects a candidate. `origin` is as in `approve`."""
        if not self.is_repeated(members, "reject", by):
            self.panels.check_fit([self.headlines.get(each, {}).get("outlet", "no stored article") for each in members])
            self._append(members, "reject", by, reason, origin)

    def undo(self, members: Members, by: str, reason: str | None = None) -> None:
        """Withdraws the decision in force."""
        if not self.in_force(members):
            raise Conflict("No decision on this candidate is in force, so there is nothing to undo.")
        self._append(members, "undo", by, reason, None)
        for article_id in members:
            self._taken[article_id].pop(members.candidate_id, None)

    def judge(self, members: Members, is_same_event: bool, by: str, reason: str | None) -> None:
        """Adds one of two curators' answers."""
        judging = self.judging(members)
        if not judging.is_open:
            raise Conflict("This candidate no longer waits for a judgement. Look at it again.")
        if judging.answer_of(by) is not None:
            raise Conflict(f"{by} has judged this candidate otherwise. Undo that first to judge it afresh.")
        self._judgements[members].append(self._append_judgement(members, is_same_event, by, reason))

    def undo_judgement(self, members: Members, by: str) -> None:
        """Takes back the first answer. Once the second is in, both are on show, and neither could be blind again."""
        judging = self.judging(members)
        if judging.answer_of(by) is None:
            raise Conflict(f"{by} has no judgement of this candidate, so there is nothing to undo.")
        if not judging.is_open:
            raise Conflict("Two curators have judged it, so both judgements stand. You can still change its decision.")
        self._append_judgement(members, None, by, None)
        self._judgements[members].clear()

    def save(self) -> None:
        """Writes what was added. The log is of no use afterwards."""
        if any(self._new.values()):
            tables = {name: pa.Table.from_pylist(rows, pa.schema(_NEW_ROWS[name])) for name, rows in self._new.items()}
            self.session.register(**tables)
            self.session.execute("curation/add_decisions", now=utc_now())

    def _append(self, members: Members, action: str, by: str, reason: str | None, origin: str | None) -> Row:
        rows = self._new["new_decisions"]
        decision = {"decision_id": len(rows) + 1, "candidate_id": members.candidate_id, **members._asdict()}
        decision |= {"action": action, "reason": reason or None, "origin": origin}
        rows.append(decision | {"decided_by": by, "decided_at": utc_now()})
        self._history[members].insert(0, rows[-1])
        return rows[-1]

    def _append_judgement(self, members: Members, is_same_event: bool | None, by: str, reason: str | None) -> Row:
        rows = self._new["new_judgements"]
        answer = {"is_same_event": is_same_event, "reason": reason or None, "judged_by": by}
        rows.append({"judgement_id": len(rows) + 1, "candidate_id": members.candidate_id, **answer})
        return rows[-1]


def approve(
    session: Session,
    articles: Sequence[FrozenArticle],
    by: str,
    *,
    origin: str | None = None,
    reason: str | None = None,
    may_share_articles: bool = False,
) -> None:
    """Stores a triplet that brings its own texts, as from a published corpus."""
    log = DecisionLog(session, [Members(*(article.article_id for article in articles))])
    log.approve(articles, by, reason, origin, may_share_articles)
    log.save()


def restore(session: Session, withdrawn: Row, by: str) -> None:
    """Puts a withdrawn decision back in force, in its curator's name and with the very texts that were approved."""
    members, curator, origin = Members.of(withdrawn), withdrawn["decided_by"], withdrawn["origin"]
    reason, log = withdrawn["reason"], DecisionLog(session, [members])
    if not is_same_person(curator, by):
        reason = "; ".join(filter(None, [reason, f"restored by {by}"]))
    if withdrawn["action"] == "reject":
        log.reject(members, curator, reason, origin)
    else:
        articles = list(map(FrozenArticle.of, frozen_articles(session, withdrawn["decision_id"])))
        log.approve(articles, curator, reason, origin, may_share_articles=origin not in OWN_ORIGINS)
    log.save()


def _in_words(decision: Row) -> str:
    did = "withdrew the decision on" if decision["action"] == "undo" else DONE[decision["action"]]
    return f"{decision['decided_by']} {did} this candidate at {decision['decided_at']:%Y-%m-%d %H:%M} UTC"
