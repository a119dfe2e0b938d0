"""Chooses the articles that are compared, and stores what comparing them finds."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.config.scope import Scope
from triptych.warehouse.curation.decisions import without_rivals
from triptych.warehouse.curation.search import search_parameters
from triptych.warehouse.session import Session, sql_files
from triptych.warehouse.store import Store

MOST_CHARACTERS = 60_000
"""So much of an article is compared, which is about 10,000 words."""
BLOCK_ARTICLES = 300
"""Boilerplate is learnt from so many of an outlet's articles at a time, or up to four times as many."""
OPENING_CHARACTERS = 600
"""A topic's words are sought in so much of a text, about 100 words. Further down, most are mentions in passing."""
CONFIDENT = 0.6
"""Within whole events, an undecided candidate counts as a triplet from this confidence up."""
_INPUTS = ("scoped_articles", "scoped_triplets", "work_done", "outlets", "comparison_settings")


class CachedStep(NamedTuple):
    """Work whose results are stored under a hash of its input, and are kept for as long as its method is the same."""

    name: str
    method: str
    key: str
    """The column that has that hash: block_id, reading_id or matching_id."""
    tables: Sequence[str]
    is_slow: bool = False
    is_study_wide: bool = False


class ComparisonPlan:
    """The comparison of one scope, worked out in temporary tables of a snapshot.

    A temporary table hides the stored table of its name, so after `narrow` the session's views show this scope, and
    nobody else's do until `save`.
    """

    def __init__(
        self, session: Session, scope: Scope, search: CachedStep, cleaning: str, steps: Sequence[CachedStep]
    ) -> None:
        """`search` finds boilerplate, `cleaning` is the revision of the code that cuts it out, and `steps` follow."""
        _refuse_unknown(session, scope)
        self.session, self.scope, self.all_steps = session, scope, [search, *steps]
        self._replaced = ["scoped_articles", "scoped_triplets", "stored_scope"]
        listed = [step._asdict() | {"step": step.name} for step in steps]
        session.register(steps=pa.Table.from_pylist(listed), chosen_triplets=_chosen_triplets(session))
        session.execute("comparison/list_articles")
        session.register(blocks=_blocks(session.table("comparison/outlet_weeks"), search.method))
        session.execute("comparison/identify_work", cleaning=cleaning)

    def unsearched(self) -> pa.Table:
        """Return the articles of the blocks that have not been searched for boilerplate, block by block."""
        return self.session.table("comparison/unsearched", step=self.all_steps[0].name)

    def missing(self, is_crawl: bool = False) -> pa.Table:
        """Return the articles that the scope needs read or matched, with those of one `unit` together."""
        self.session.register(in_scope=self._in_scope)
        return self.session.table("comparison/missing", is_crawl=is_crawl)

    def with_texts(self, batches: Sequence[pa.Table]) -> list[pa.Table]:
        """Add the text to each row of some batches, in one pass over the stored texts."""
        if not batches:
            return []
        wanted = pa.concat_tables(batches)
        self.session.register(wanted=wanted.append_column("place", pa.array(range(len(wanted)))))
        days = self.session.rows("comparison/stored_days")[0]
        found = self.session.table("comparison/texts", most_characters=MOST_CHARACTERS, **days)
        # Taking rows copies them. A mere slice would be sent to its worker with the whole table.
        return [found.take(list(range(*ends))) for ends in pairwise(accumulate(map(len, batches), initial=0))]

    def narrow(self, revisions: Sequence[str], other_tables: Sequence[str]) -> bool:
        """Make the views hold the scope's articles. Returns whether the statistics have to be computed anew.

        They also depend on the `revisions` of their code, and on some `other_tables`.
        """
        session, scope, stored = self.session, self.scope, self.session.rows("comparison/stored_scope")[0]
        is_complete = not self.missing() and not self.unsearched()
        session.execute("comparison/narrow")
        contents = [
            session.execute_template("publishing/table_content", table=table, is_read="true")
            for table in (*_INPUTS, *other_tables)
        ]
        statements = [text for folder in ("comparison", "statistics", "views") for text in sql_files(folder).values()]
        state = fingerprint(repr(scope), is_complete, *contents, *revisions, *statements)
        session.execute(
            "comparison/describe_scope",
            scope=str(scope),
            about=scope.about,
            first_day=scope.first_day,
            last_day=scope.last_day,
            story=scope.story,
            columns=[f"{column}={value}" for column, value in scope.columns],
            is_complete=is_complete,
            state=state,
        )
        return bool(state != stored["state"])

    def add(self, tables: Mapping[str, pa.Table]) -> None:
        """Put a statistic's rows in the place of the stored ones, or beside those of an earlier statistic."""
        for name, rows in tables.items():
            if name not in self._replaced:
                self.session.execute_template("comparison/hide_table", table=name)
                self._replaced.append(name)
            self.session.register(found=rows)
            self.session.execute_template("comparison/add_rows", table=name)

    def save(self, store: Store) -> None:
        """Make everyone's views hold the scope, all at once, and drop what was found of texts that are gone."""
        tables = {name: self.session.connection.table(name).to_arrow_table() for name in self._replaced}
        in_use = self.session.table("comparison/work_in_use")
        with store.writing_batch() as session:
            for name, rows in tables.items():
                session.register(found=rows)
                session.execute_template("comparison/replace_rows", table=name)
            session.register(in_use=in_use)
            keys = {table: step.key for step in self.all_steps for table in step.tables} | {"finished_work": "work_id"}
            for table, key in keys.items():
                session.execute_template("comparison/drop_unused", table=table, key=key)

    @cached_property
    def _in_scope(self) -> pa.Table:
        """The ids of the articles in the scope."""
        session, scope = self.session, self.scope
        columns = [{"name": name, "value": value} for name, value in scope.columns]
        found = session.table(
            "comparison/articles_where", first_day=scope.first_day, last_day=scope.last_day, columns=columns
        )
        if scope.story:
            session.register(narrowed=found)
            found = session.table("comparison/articles_of_story", story=scope.story)
        if scope.about:
            session.register(narrowed=found)
            topics = list(map(search_parameters, scope.alternatives))
            found = session.table("comparison/articles_about", topics=topics, opening=OPENING_CHARACTERS)
        return found


def stored_scope(session: Session) -> str:
    """Return the scope that the views hold, in plain words."""
    return str(session.rows("comparison/stored_scope")[0]["scope"])


def set_basis(store: Store, basis: str, min_confidence: float | None, scope: Scope) -> None:
    """Remember whether "events" or "triplets" are compared, and which undecided candidates count as triplets.

    Nothing changes if the scope that comes with the choice is refused.
    """
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise TriptychError(f"A confidence lies between 0 and 1, unlike {min_confidence:g}. Give one such as 0.8.")
    with store.writing() as session:
        _refuse_unknown(session, scope)
        least = CONFIDENT if basis == "events" else min_confidence
        session.execute("comparison/save_settings", basis=basis, min_confidence=least)


def save_results(
    store: Store, steps: Sequence[CachedStep], articles: pa.Table, found: Sequence[Mapping[str, pa.Table]]
) -> None:
    """Store what was found of some articles, with the marks that their `steps` are done."""
    with store.writing_batch() as session:
        session.register(finished=articles.drop_columns("text"))
        for step in steps:
            if step.key not in articles.column_names:
                continue
            fields = {"step": step.name, "key": step.key}
            (is_redone,) = session.execute_template("comparison/mark_work", method=step.method, **fields)
            for table in step.tables:
                if is_redone:
                    session.execute_template("comparison/drop_redone", table=table, **fields)
                if parts := [each[table] for each in found if table in each]:
                    session.register(found=pa.concat_tables(parts))
                    session.execute_template("comparison/add_rows", table=table)


def _chosen_triplets(session: Session) -> pa.Table:
    """Choose approved triplets and then confident candidates, so that no article counts twice."""
    eligible = session.table("comparison/eligible_triplets")
    article_ids = eligible["article_ids"].to_pylist()
    return eligible.take(pa.array(without_rivals(range(len(eligible)), lambda row: article_ids[row]), pa.int64()))


def _blocks(weeks: pa.Table, method: str) -> pa.Table:
    """Gather each outlet's articles into blocks of whole weeks, so that a new day changes only its own block."""
    rows = []
    for _, own in groupby(weeks.to_pylist(), lambda week: week["outlet"]):
        for block in _in_blocks([week["articles"] for week in own]):
            block_id = fingerprint(method, *(each["content"] for each in block))
            rows += [{"article_id": each["article_id"], "block_id": block_id} for each in block]
    return pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(("article_id", "block_id"), pa.string())))


def _in_blocks(weeks: Sequence[list[dict[str, str]]]) -> Iterator[list[dict[str, str]]]:
    block: list[dict[str, str]] = []
    left = sum(map(len, weeks))
    for week in weeks:
        block, left = block + week, left - len(week)
        if not left or min(len(block), left) >= BLOCK_ARTICLES:
            parts = -(-len(block) // (4 * BLOCK_ARTICLES))
            yield from (block[part::parts] for part in range(parts))
            block = []


def _refuse_unknown(session: Session, scope: Scope) -> None:
    """Refuse a story, an imported column or a value that the study does not have."""
    if scope.story and not session.rows("comparison/story", story=scope.story):
        raise TriptychError(f'There is no story {scope.story}. `triptych sql "from stories"` lists their ids.')
    if scope.columns:
        known = [row["name"] for row in session.rows("comparison/imported_columns")]
        for column, value in scope.columns:
            if column.lower() not in map(str.lower, known):
                hint = f"Name one of {', '.join(known)}." if known else "No import has brought other columns."
                raise TriptychError(f"No article has an imported column {column!r}. {hint}")
            values = session.table("comparison/imported_values", column=column, value=value)["known"].to_pylist()
            if value.lower() not in map(str.lower, values):
                usual = ", ".join(repr(each[:40]) for each in values)
                raise TriptychError(f"No article's {column} is {value!r}. Give a value such as {usual}.")
