"""How often extraction is wholly right, and its CPU time, beside trafilatura's.

usage: python benchmarks/extraction_quality.py DATA_FOLDER
"""

import gzip
import hashlib
import json
import re
import sys
import time
import unicodedata
from collections import Counter
from datetime import date, datetime
from pathlib import Path
from statistics import harmonic_mean, mean
from urllib.parse import urlsplit

import trafilatura
from warcio import ArchiveIterator

from triptych.config.outlets import Outlet, bundled_keys, load_outlet
from triptych.tasks.addresses.address import outlet_of, read_address
from triptych.tasks.extraction.extract import Extraction, extract
from triptych.tasks.filtering.editorial import editorial_evidence
from triptych.tasks.sources.page import Page

OUTLETS = tuple(map(load_outlet, bundled_keys()))
OUTLET_WITHOUT_RULES = Outlet(key="other", name="Other", domains=["other.example"])
ARTICLE_KINDS = {"news", "wire", "blog", "opinion"}
SPARE_WORDS = 5


def ours(page):
    return extract(page, outlet_of(page.url, OUTLETS))


def as_unknown_site(page):
    return extract(page, OUTLET_WITHOUT_RULES)


def without_layouts(page):
    outlet = outlet_of(page.url, OUTLETS)
    return extract(page, outlet.model_copy(update={"markup": outlet.markup.model_copy(update={"layouts": ()})}))


def without_rules(page):
    """As for an outlet that a user has described only by its name and domains."""
    outlet = outlet_of(page.url, OUTLETS)
    return extract(page, Outlet(key=outlet.key, name=outlet.name, domains=outlet.domains))


def theirs(page):
    found = trafilatura.bare_extraction(page.html, favor_precision=True, include_comments=False, with_metadata=True)
    if not found:
        return Extraction()
    return Extraction(found.title or "", date.fromisoformat(found.date) if found.date else None, text=found.text)


def labelled_pages(folder, name):
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        labels = {label["url"]: label for label in map(json.loads, lines)}
    with (folder / f"{name}.warc.gz").open("rb") as archive:
        pages = [as_page(record) for record in ArchiveIterator(archive) if record.rec_type == "response"]
    return pages, [labels[page.url] for page in pages]


def as_page(record):
    captured_at = datetime.fromisoformat(record.rec_headers["WARC-Date"])
    return Page(record.rec_headers["WARC-Target-URI"], record.content_stream().read(), captured_at=captured_at)


def timed(reader, pages, passes):
    """The results, and the mean of each page's quickest milliseconds of CPU."""
    results, seconds = [None] * len(pages), [float("inf")] * len(pages)
    for _ in range(passes):
        for index, page in enumerate(pages):
            start = time.process_time()
            results[index] = reader(page)
            seconds[index] = min(seconds[index], time.process_time() - start)
    return results, 1000 * mean(seconds)


def words(text):
    return re.findall("[a-z0-9]+", re.sub("['’]", "", unicodedata.normalize("NFKD", text).lower()))


def is_right(result, label):
    text, first, last = (" ".join(words(part)) for part in (result.text, label["first_words"], label["last_words"]))
    return (
        words(result.title) == words(label["title"])
        and str(result.published_on) == label["published_on"]
        and first in text
        and last in text
        and len(text.partition(first)[0].split()) <= SPARE_WORDS
        and len(text.rpartition(last)[2].split()) <= SPARE_WORDS + label["optional_tail_words"]
    )


def is_editorial(result, label):
    outlet = outlet_of(label["url"], OUTLETS)
    return bool(
        editorial_evidence(read_address(label["url"], outlet), result.section, result.title, result.editorial_markup)
    )


def report_outlets(folder, collection):
    pages, labels = labelled_pages(folder, collection)
    readers = {
        "triptych": ours,
        "without layouts": without_layouts,
        "without rules": without_rules,
        "trafilatura": theirs,
    }
    for name, reader in readers.items():
        results, milliseconds = timed(reader, pages, 3 if reader is ours else 1)
        pairs = list(zip(results, labels, strict=True))
        articles = [(result, label) for result, label in pairs if label["kind"] in ARTICLE_KINDS]
        articles = [(result, label) for result, label in articles if label["first_words"] and label["published_on"]]
        right = sum(is_right(*pair) for pair in articles)
        print(f"{name} on {collection}: {right} of {len(articles)} articles wholly right; {milliseconds:.2f} ms a page")
        if reader is ours:
            print("  editorial flags wrong:", sum(is_editorial(*pair) != pair[1]["is_editorial"] for pair in articles))
            print("  with a byline:", sum(bool(result.byline) for result, _ in articles))
            print("  wire:", Counter((label["kind"] == "wire", bool(result.wire_agency)) for result, label in articles))
            print("  verdicts:", Counter((label["kind"], result.defect) for result, label in pairs))
            print("  layouts:", Counter(result.layout for result in results))


def overlap(text, true_text):
    """Precision and recall over runs of four words."""
    found, true = (
        Counter(zip(*(re.findall(r"\w+", t)[n:] for n in range(4)), strict=False)) for t in (text, true_text)
    )
    shared = (found & true).total()
    return shared / max(found.total(), 1), shared / max(true.total(), 1)


def is_held_out(url):
    """Half of the sites, by a hash of their names."""
    return hashlib.sha256(urlsplit(url).hostname.removeprefix("www.").encode()).digest()[0] % 2 == 1


def summary(scores):
    precision, recall = map(mean, zip(*scores, strict=True))
    f1 = mean(map(harmonic_mean, scores))
    lost = sum(page_recall < 0.5 for _, page_recall in scores)
    return f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}, {lost} of {len(scores)} mostly lost"


def report_texts(folder, collection):
    pages, labels = labelled_pages(folder, collection)
    for name, reader in (("triptych", as_unknown_site), ("trafilatura", theirs)):
        results, milliseconds = timed(reader, pages, 1)
        scores = [overlap(result.text, label["text"]) for result, label in zip(results, labels, strict=True)]
        print(f"{name} on {collection}: {summary(scores)}; {milliseconds:.2f} ms a page")
        if held_out := [score for score, page in zip(scores, pages, strict=True) if is_held_out(page.url)]:
            print("  held-out sites:", summary(held_out))
        if reader is as_unknown_site:
            print("  verdicts:", Counter(result.defect for result in results))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data_folder = Path(sys.argv[1])
    report_outlets(data_folder, "pages")
    report_outlets(data_folder, "outlet-pages")
    report_texts(data_folder, "other-sites")
    report_texts(data_folder, "basil")
