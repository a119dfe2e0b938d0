"""Reads the XML of ProQuest's TDM Studio, which has one document a file."""

from triptych.tasks.sources.article_files.cleaning import plain_paragraphs
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.library_exports.documents import document

_PATHS = {
    "document_id": "GOID",
    "title": "Obj/TitleAtt/Title",
    "date": "Obj/NumericDate",
    "document_type": "Obj/ObjectTypes/mstar",
    "outlet": "DFS/PubFrosting/Title",
    "text": "TextInfo/Text",
}


def record(content: bytes) -> Record:
    """Return the document of a file whose root is RECORD."""
    from lxml import etree

    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    fields = {name: root.findtext(f".//{path}") or "" for name, path in _PATHS.items()}
    return document(1, fields, plain_paragraphs(fields.pop("text")).splitlines())
