"""Writes the layout of BASIL's second release: articles/ and annotations/, a folder a year."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from triptych.tasks.basil import labels
from triptych.tasks.basil.body import Body
from triptych.tasks.basil.labels import AIMS, BIAS_TYPES, FEELINGS, POLARITIES, SENTIMENTS, STANCES, underscored
from triptych.tasks.text.sentences import sentence_spans
from triptych.tasks.text.words import count_words
from triptych.warehouse.session import Row


def write_basil(
    rows: Iterable[Row], gold: Mapping[tuple[str, str], Row], imported_columns: Sequence[str], folder: Path
) -> None:
    """Writes an export's rows and gold standards into a folder, each triplet under its first dated article's year."""
    (folder / "articles").mkdir(parents=True)
    for candidate_id, of_triplet in groupby(rows, itemgetter("candidate_id")):
        articles = list(of_triplet)
        year = next((str(article["date"].year) for article in articles if article["date"]), "undated")
        for article in articles:
            ids = {"uuid": _uuid(candidate_id, article["article_id"]), "triplet-uuid": _uuid(candidate_id)}
            stem = f"{ids['triplet-uuid']}_{article['position']}"
            _write(folder / "articles" / year / f"{stem}.json", ids | _article(article, imported_columns))
            if said := gold.get((candidate_id, article["article_id"])):
                _write(folder / "annotations" / year / f"{stem}_ann.json", ids | _annotations(said))


def _article(row: Row, imported_columns: Sequence[str]) -> dict[str, object]:
    # An approved article keeps its sentences, because annotations address them by number.
    text, starts = row["text"], row["sentence_starts"]
    body = Body(text, sentence_spans(text) if starts is None else list(zip(starts, row["sentence_ends"], strict=True)))
    extras = {
        "approved-by": row["approved_by"],
        "article-id": None if row["url"] else row["article_id"],
        "leanings": {entity["name"]: entity["leaning"] for entity in row["entities"] if entity["leaning"]},
        "gaps": body.unusual_gaps,
        "imported-columns": {name: row[name] for name in imported_columns if row[name] is not None},
    }
    return {
        "source": row["outlet"],
        "title": row["title"],
        "url": row["url"] or "",
        "date": row["date"].isoformat() if row["date"] else "",
        "main-event": row["main_event"] or "",
        "main-entities": [entity["name"] for entity in row["entities"]],
        "body-paragraphs": body.paragraphs,
        "word-count": count_words(text),
        "triptych": {"is-approved": starts is not None} | {key: value for key, value in extras.items() if value},
    }


def _annotations(gold: Row) -> dict[str, object]:
    answers = {
        **{
            labels.AUTHOR_FEELING + underscored(entity or labels.MAIN_EVENT): SENTIMENTS.write(polarity)
            for entity, polarity in gold["polarities"]
        },
        **{
            labels.PRIOR_FEELING + underscored(entity): FEELINGS.write(feeling)
            for entity, feeling in gold["prior_feelings"]
        },
        "relative_stance": STANCES.write(gold["stance"]),
        "notes": gold["notes"] or "",
    }
    return {"article-level-annotations": answers, "phrase-level-annotations": list(map(_span, gold["spans"]))}


def _span(span: Row) -> dict[str, object]:
    return {
        "id": "title" if span["sentence_index"] is None else f"p{span['sentence_index']}",
        "start": span["start_offset"],
        "end": span["end_offset"],
        "txt": span["text"],
        "bias": BIAS_TYPES.write(span["bias_type"]),
        "target": underscored(span["target"]),
        "polarity": POLARITIES.write(span["polarity"]),
        "aim": AIMS.write(span["aim"]),
        "indirect-target-name": span["intermediary"] or "",
        "indirect-ally-opponent-sentiment": SENTIMENTS.write(span["intermediary_sentiment"]),
        "quote": "yes" if span["is_quote"] else "no",
        "speaker": underscored(span["speaker"] or ""),
        "notes": span["notes"] or "",
    }


def _uuid(*ids: str) -> str:
    return str(uuid5(NAMESPACE_URL, ":".join(["triptych", *ids])))


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # ASCII, as readers of the release open its files in their system's encoding.
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="ascii")
