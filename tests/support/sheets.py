"""Writes finished annotations and gold standards in this process."""

from triptych.warehouse.annotation.entries import NewSheet, add_answers, add_spans, open_sheets, record_step
from triptych.warehouse.annotation.labels import Span
from triptych.warehouse.annotation.texts import frozen_texts
from triptych.warehouse.curation.decisions import decision_in_force


def mark(position, sentence, start, end, bias_type="lexical", target="Voss", polarity="negative", **labels):
    place = {"sentence_index": sentence, "start_offset": start, "end_offset": end}
    return position, Span(**place, bias_type=bias_type, target=target, polarity=polarity, **labels)


def write_sheet(store, members, by, marks, answers=None, kind="annotated", finish=True):
    sheet = NewSheet(kind, members.candidate_id)
    with store.writing() as session:
        (texts,) = frozen_texts(session, [decision_in_force(session, members.candidate_id)["decision_id"]]).values()
        open_sheets(session, [sheet], by)
        add_spans(session, [(sheet.sheet_id, str(n), texts[at - 1], span) for n, (at, span) in enumerate(marks)], by)
        add_answers(session, [(sheet.sheet_id, *each) for each in (answers or {}).items()], by)
        if finish:
            record_step(session, [sheet.sheet_id], "finish", by)
