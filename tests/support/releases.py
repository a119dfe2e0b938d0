"""An invented release of two triplets in each of BASIL's layouts, with the real ones' quirks."""

import json
import zipfile

from triptych.config.study import StudySettings
from triptych.tasks.basil.importing import import_release
from triptych.tasks.basil.reading import read_release
from triptych.tasks.ingestion.processor import ArticleProcessor

HOSTS = {"fox": "www.foxnews.com/politics", "nyt": "www.nytimes.com", "hpo": "www.huffpost.com/entry"}
TITLE = "Voss caves on the levee bill"
PARAGRAPHS = [
    ["Maren Voss 🙂 stormed out of the vote. ", "“She has no plan,” said Dale Okafor."],
    ["", " Her brother was fined last year."],
]
SENTENCES = [sentence for paragraph in PARAGRAPHS for sentence in paragraph]
_SPELLED_OUT = {
    "lex": "Lexical",
    "inf": "Informational",
    "neg": "Negative",
    "pos": "Positive",
    "dir": "Direct",
    "ind_pro": "Indirect (Ally)",
    "yes": "Yes",
    "no": "No",
    "other_anti": "Other (Anti-target)",
    "Maren_Voss": "Maren Voss",
    "Dale_Okafor": "Dale Okafor",
}


def span(index, text, **fields):
    start = (TITLE if index is None else SENTENCES[index]).index(text)
    address = {"id": "title" if index is None else f"p{index}", "start": start, "end": start + len(text), "txt": text}
    usual = {"bias": "lex", "target": "Maren_Voss", "polarity": "neg", "aim": "dir", "quote": "no", "speaker": ""}
    return address | usual | {"indirect-ally-opponent-sentiment": ""} | fields


def spans_of(outlet):
    through_brother = {"aim": "ind_pro", "indirect-target-name": "Ivo Voss", "indirect-ally-opponent-sentiment": "neg"}
    return {
        "fox": [
            span(0, "stormed out"),
            span(1, "“She has no plan,”", bias="inf", quote="yes", speaker="Dale_Okafor"),
            span(1, "no plan", id="p1_1", quote="yes", speaker="other_anti"),
        ],
        "nyt": [span(3, "Her brother was fined", bias="inf", **through_brother)],
        "hpo": [],
    }[outlet]


def _article(event, outlet):
    return {
        "source": outlet.upper() if event else outlet,
        "url": f"https://{HOSTS[outlet]}/levee-bill-{event}",
        "title": TITLE,
        "date": f"201{event}-03-20",
        "main-event": "Voss leaves" if outlet == "fox" else "The levee bill fails",
        "main-entities": ["Maren Voss", "Levee Board"] if outlet == "nyt" else ["Maren Voss"],
    }


def combined():
    """Release 1's zip, by file name. Each Fox article has a span with a stray space, and each NYT one is misplaced."""
    files = {"__MACOSX/release/data/._0_fox.json": "\0\5"}
    for event in range(2):
        for outlet, stance in zip(HOSTS, ("Right", "Center", "Left"), strict=True):
            body = [{"sentence": each, "sentence-index": n, "annotations": []} for n, each in enumerate(SENTENCES)]
            for each in spans_of(outlet):
                written = {key: _SPELLED_OUT.get(value, value) for key, value in each.items()}
                written["text"] = written.pop("txt").replace("stormed out", "stormed out ")
                written |= {"start": 0, "end": 7} if outlet == "nyt" else {}
                body[int(written.pop("id")[1])]["annotations"].append(written)
            answers = {"stance": stance, "author-sentiment": {"main-event": "Neutral", "Maren Voss": "Negative"}}
            annotated = {"annotators": ["A", "C"], "article-level-annotations": answers, "body": body}
            files[f"release/data/{event}_{outlet}.json"] = _article(event, outlet) | annotated
    return files


def split(annotations="annotations"):
    """Release 2, by file name. Each HuffPost article has gained a span in its title."""
    files = {}
    for event in range(2):
        for number, (outlet, stance) in enumerate({"hpo": "liberal", "fox": "right", "nyt": "center"}.items(), 1):
            stem = f"201{event}/aa-{event}_{number}"
            body = {"uuid": "empty", "body-paragraphs": PARAGRAPHS}
            files[f"release/articles/{stem}.json"] = _article(event, outlet) | body
            files[f"release/{annotations}/{stem}_ann.json"] = {
                "pair-uuid": f"aa-{event}",
                "article-level-annotations": {
                    "author_feeling_main_event": "neu",
                    "author_feeling_Maren_Voss": "neg",
                    "you_feeling_Maren_Voss": "sli-pos",
                    "relative_stance": stance,
                    "notes": "short" if outlet == "hpo" else "",
                },
                "phrase-level-annotations": spans_of(outlet) or [span(None, "caves", notes="loaded")],
            }
    return files


def _text(content):
    return content if isinstance(content, str) else json.dumps(content)


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, _text(content))
    return path


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(_text(content))
    return folder


def bring_in(store, path):
    return import_release(path, read_release(path, StudySettings()), ArticleProcessor(StudySettings()), store)
