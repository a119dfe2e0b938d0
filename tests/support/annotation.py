"""Approves the demo's invented border-bill triplet, with a sentence added that tries offsets and masks."""

from triptych.app.demo.sample import sample_pages
from triptych.config.fingerprint import fingerprint
from triptych.tasks.annotation.editing import SheetEditor
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.annotation.assignments import take_triplet
from triptych.warehouse.annotation.sheets import sheet_for
from triptych.warehouse.curation.decision_log import approve
from triptych.warehouse.curation.decisions import FrozenArticle, Members
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe

ENTITIES = ("Judith Pellingham", "Warren Ostrevan")
TRYING = "Fans posted 🎉👩‍👩‍👧 and “cheers” after Ostrevan told {} of his reckless, doomed crusade."
OWN_NAMES = ("Fox News", "The New York Times", "HuffPost")


def approve_sample(store, ending="", entities=ENTITIES):
    pages = [page for page in sample_pages() if page.event == "border bill" and page.verdict == "kept"][:3]
    articles = []
    for page, outlet, name in zip(pages, ("fox", "nyt", "hpo"), OWN_NAMES, strict=True):
        text = f"{TRYING.format(name)}\n{page.text}{ending}"
        articles.append(
            FrozenArticle(
                fingerprint(page.url),
                outlet,
                page.url,
                page.title,
                page.published.date(),
                text,
                sentence_spans(text),
            )
        )
    members = Members(*(article.article_id for article in articles))
    description = Description("The Senate blocks a border bill", [MainEntity(name, members) for name in entities])
    with store.writing() as session:
        approve(session, articles, "Cy")
        describe(session, members.candidate_id, description, "Cy")
    return members


def begin_reading(store, person):
    """Takes a triplet and answers the questions that come before its articles."""
    with store.writing() as session:
        sheet = sheet_for(session, take_triplet(session, person), person)
        editor = SheetEditor(session, sheet, person)
        editor.save_answers(dict.fromkeys(range(len(editor.triplet.entities)), "neutral"))
    return sheet
