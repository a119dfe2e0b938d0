"""The comparison's steps on people: reading whom each article names and cites, and then working out who is who."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.comparison.attribution import attributions
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.mentions import Mention, mentions
from triptych.tasks.text.people import NamedPerson, Naming, PeopleIndex
from triptych.warehouse.session import Session

_TEXT, _NUMBER, _FLAG, _TEXTS = pa.string(), pa.int32(), pa.bool_(), pa.list_(pa.string())
_PLACE = {"article": _NUMBER, "sentence_index": _NUMBER}
_MENTION = _PLACE | {"name": _TEXT, "form": _TEXT, "is_quoted": _FLAG, "title": _TEXT, "is_sure": _FLAG}
_MENTION |= {"mentions": _NUMBER, "parties": _TEXTS}
_ATTRIBUTION = _PLACE | {"start_offset": _NUMBER, "end_offset": _NUMBER, "text": _TEXT}
_ATTRIBUTION |= {"source": _TEXT, "source_kind": _TEXT, "is_quoted": _FLAG}
_MEANING = dict.fromkeys(("name", "event_id", "title", "person"), _TEXT)
_PERSON = dict(zip(NamedPerson._fields, (_TEXT, _TEXT, _TEXT, _NUMBER, _NUMBER, _TEXTS), strict=True))

mentions_once = lru_cache(1024)(mentions)
"""Each reader of a batch asks for the same articles' mentions."""


def mention_table(readings: Sequence[Reading], outlets: Outlets) -> pa.Table:
    """Return a row for each way in which an article names someone."""
    return _table([(at, *row) for at, reading in enumerate(readings) for row in _mention_rows(reading)], _MENTION)


def attribution_table(readings: Sequence[Reading], outlets: Outlets) -> pa.Table:
    """Return a row for each passage that an article gives to a source."""
    rows = []
    for article, reading in enumerate(readings):
        for start, end, source in attributions(reading, mentions_once(reading.text)):
            is_quoted = not reading.own_voice[start:end].strip("\0 .,")
            rows.append((article, reading.sentence_at(start), start, end, reading.text[start:end], *source, is_quoted))
    return _table(rows, _ATTRIBUTION)


def resolve_people(session: Session) -> dict[str, pa.Table]:
    """Return the study's people, and whom each name in the scope means."""
    session.execute("comparison/names_in_articles")
    columns = session.table("comparison/namings_by_event").to_pydict()
    directory = PeopleIndex(map(Naming, *(columns[name] for name in Naming._fields)))
    session.register(
        meanings=_table([(*key, person) for key, person in directory.meanings.items()], _MEANING),
        found_people=_table(list(directory.people()), _PERSON),
    )
    return {
        "resolved_names": session.table("comparison/resolved_names"),
        "stored_people": session.table("comparison/people"),
    }


def find_speakers(session: Session) -> dict[str, pa.Table]:
    """Return who says each quotation of a matched event, and so who is quoted in each sentence."""
    spoken = session.table("comparison/quotation_speakers")
    session.register(spoken=spoken)
    return {"quotation_speakers": spoken, "sentence_speakers": session.table("comparison/sentence_speakers")}


def _mention_rows(reading: Reading) -> Iterator[tuple[object, ...]]:
    alike: defaultdict[tuple[str, str, bool], list[Mention]] = defaultdict(list)
    for each in mentions_once(reading.text):
        alike[each.person, each.form, reading.own_voice[each.start] == "\0"].append(each)
    for key, found in alike.items():
        first, parties = found[0], sorted({each.party for each in found if each.party})
        yield reading.sentence_at(first.start), *key, first.title, first.is_sure, len(found), parties


def _table(rows: Sequence[Sequence[object]], columns: dict[str, pa.DataType]) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(columns), schema=pa.schema(columns))
