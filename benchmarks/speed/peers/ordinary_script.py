"""What a researcher would write: warcio, trafilatura and scikit-learn, a file a process.

usage: python ordinary_script.py [--news-please] [--panels=DOMAIN+DOMAIN,DOMAIN,DOMAIN] FILE|URL ...
"""

import sys
from datetime import date
from multiprocessing import Pool
from urllib.parse import urlsplit
from urllib.request import urlopen

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from warcio import ArchiveIterator

PANELS = next(
    (each.removeprefix("--panels=") for each in sys.argv if each.startswith("--panels=")),
    "foxnews.com,nytimes.com,huffpost.com+huffingtonpost.com",
)
OUTLETS = {domain: number for number, panel in enumerate(PANELS.split(",")) for domain in panel.split("+")}


def with_trafilatura(html, url):
    from trafilatura import bare_extraction

    found = bare_extraction(html, url=url, favor_precision=True, include_comments=False, with_metadata=True)
    return (found.title, found.date, found.text) if found else (None, None, None)


def with_news_please(html, url):
    from newsplease import NewsPlease

    found = NewsPlease.from_html(html.decode(errors="replace"), url=url, fetch_images=False)
    return (found.title, found.date_publish, found.maintext) if found else (None, None, None)


def articles_in(location):
    extract = with_news_please if "--news-please" in sys.argv else with_trafilatura
    articles = []
    with urlopen(location if "://" in location else f"file://{location}") as stream:
        for record in ArchiveIterator(stream):
            url = record.rec_headers.get("WARC-Target-URI", "")
            labels = (urlsplit(url).hostname or "").split(".")
            outlet = OUTLETS.get(".".join(labels[-2:]), OUTLETS.get(".".join(labels[-3:])))
            if record.rec_type == "response" and outlet is not None:
                title, day, text = extract(record.content_stream().read(), url)
                if day and text and 200 <= len(text.split()) <= 1000:
                    lead = ". ".join(text.split(". ")[:5])
                    articles.append((outlet, date.fromisoformat(str(day)[:10]).toordinal(), f"{title} {lead}"))
    return articles


def triplets(articles):
    outlets, days, leads = map(np.array, zip(*articles, strict=True))
    vectors = TfidfVectorizer().fit_transform(leads)
    for fox in np.flatnonzero(outlets == 0):
        near = abs(days - days[fox]) <= 3
        if len(nyts := np.flatnonzero(near & (outlets == 1))):
            nyt = nyts[(vectors[nyts] @ vectors[fox].T).argmax()]
            if len(hpos := np.flatnonzero(near & (outlets == 2) & (abs(days - days[nyt]) <= 3))):
                yield fox, nyt, hpos[(vectors[hpos] @ (vectors[fox] + vectors[nyt]).T).argmax()]


if __name__ == "__main__":
    with Pool() as pool:
        files = pool.map(articles_in, [each for each in sys.argv[1:] if not each.startswith("--")], 1)
    print(len(list(triplets([article for file in files for article in file]))))
