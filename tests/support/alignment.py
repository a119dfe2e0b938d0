"""Invented articles in the table that the aligner takes."""

import random
from datetime import date, timedelta

import pyarrow as pa

from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.method import margin_days
from triptych.tasks.alignment.month import align_month

MARCH = date(2019, 3, 1)
ARTICLES = pa.schema(
    {
        "article_id": pa.string(),
        "outlet": pa.string(),
        "position": pa.int8(),
        "published_on": pa.date32(),
        "title": pa.string(),
        "text": pa.string(),
        "word_count": pa.int32(),
        "is_wire": pa.bool_(),
        "is_alignable": pa.bool_(),
    }
)


def filler(seed, words=300):
    """Made-up words that repeat no phrase of another seed's."""
    draw = random.Random(seed)
    return " ".join(f"w{draw.randrange(5000)}" for _ in range(words)) + "."


def article(article_id, text, day=10, title="", is_wire=False):
    """The id's first letter gives the outlet (f, n or h); `day` counts from 1 March, and may leave the month."""
    return {
        "article_id": article_id,
        "outlet": article_id[0],
        "position": "fnh".index(article_id[0]) + 1,
        "published_on": MARCH + timedelta(day - 1),
        "title": title,
        "text": text,
        "word_count": len(text.split()),
        "is_wire": is_wire,
        "is_alignable": True,
    }


def align(rows, month=MARCH, rules=None):
    """Align the rows that the flow would hand over for that month."""
    rules = rules or AlignmentRules()
    end, margin = (month + timedelta(31)).replace(day=1), timedelta(margin_days(rules))
    rows = [row for row in rows if month - margin <= row["published_on"] < end + margin]
    return align_month(pa.Table.from_pylist(rows, ARTICLES), month, rules)


def by_members(alignment):
    return {(row["first_id"], row["second_id"], row["third_id"]): row for row in alignment.candidates.to_pylist()}
