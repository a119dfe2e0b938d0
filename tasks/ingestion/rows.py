"""The columns in which workers return articles. They are those of the store's table `stored_articles`."""

import pyarrow as pa

ARTICLE_SCHEMA = pa.schema(
    {
        "article_id": pa.string(),
        "outlet": pa.string(),
        "url": pa.string(),
        "title": pa.string(),
        "published_on": pa.date32(),
        "section": pa.string(),
        "text": pa.string(),
        "text_sha256": pa.string(),
        "word_count": pa.int32(),
        "layout": pa.string(),
        "defect": pa.string(),
        "defect_evidence": pa.string(),
        "wire_agency": pa.string(),
        "editorial_evidence": pa.string(),
        "is_political": pa.bool_(),
        "political_evidence": pa.string(),
        "political_score": pa.float64(),
        "source": pa.string(),
        "crawl": pa.string(),
        "source_file": pa.string(),
        "source_offset": pa.int64(),
        "captured_at": pa.timestamp("us"),
        "revision": pa.string(),
        "byline": pa.string(),
        "extra": pa.map_(pa.string(), pa.string()),
        "is_pinned": pa.bool_(),
    }
)
