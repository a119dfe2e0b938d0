"""Reads an article as the Fundus crawler saves it, with its body in sections."""

from typing import Any, TypeGuard


def is_from_fundus(item: object) -> TypeGuard[dict[str, Any]]:
    """Tell whether a JSON value is an article of Fundus."""
    return isinstance(item, dict) and isinstance(item.get("body"), dict) and "sections" in item["body"]


def flattened(article: dict[str, Any]) -> dict[str, Any]:
    """Return the article as a plain row. Its summary is not part of the text, and its page is not kept."""
    body, page = article["body"], article.get("html")
    sections = body["sections"] if isinstance(body["sections"], list) else []
    parts = (
        section.get(part) for section in sections if isinstance(section, dict) for part in ("headline", "paragraphs")
    )
    row = {name: value for name, value in article.items() if name not in ("html", "plaintext")}
    row |= {"body": [line for part in parts for line in _lines(part)], "summary": " ".join(_lines(body.get("summary")))}
    if isinstance(page, dict):
        row.setdefault("url", page.get("responded_url") or page.get("requested_url"))
    return row


def _lines(part: object) -> list[str]:
    return [each for each in (part if isinstance(part, list) else [part]) if isinstance(each, str)]
