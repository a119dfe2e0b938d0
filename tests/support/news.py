"""Invented articles: each event has its own made-up names, and each outlet its own filler."""

import json
import random
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

OUTLETS = ("fox", "nyt", "hpo")
FIRST_DAY = date(2019, 3, 20)

_POLITICS = (  # noqa: SIM905
    "senate congress governor election vote bill lawmakers campaign republican democrat president committee "
    "policy budget veto ballot legislation administration caucus amendment"
).split()


@dataclass(frozen=True)
class Story:
    outlet: str
    url: str
    title: str
    day: date
    text: str

    def but(self, **changes):
        return replace(self, **changes)

    def row(self):
        return {"url": self.url, "title": self.title, "date": self.day.isoformat(), "text": self.text}

    def page(self, days_later=2):
        body = "".join(f"<p>{paragraph}</p>" for paragraph in self.text.split("\n"))
        html = (
            f'<html><head><meta property="article:published_time" content="{self.day}T12:00:00-04:00">'
            f"<title>{self.title}</title></head><body><article><h1>{self.title}</h1>{body}</article></body></html>"
        )
        return self.url, html, datetime.combine(self.day + timedelta(days_later), time(18), UTC)


def story(outlet, event, day=None, words=240):
    day = day or FIRST_DAY + timedelta(event)
    names = _made_up_words(random.Random(event), 6)
    chance = random.Random(f"{outlet}{event}")
    vocabulary = [*names, *names, *_POLITICS, *_made_up_words(chance, 10)]
    sentences = [" ".join(chance.choices(vocabulary, k=10)).capitalize() + "." for _ in range(words // 10)]
    text = "\n".join(" ".join(sentences[start : start + 3]) for start in range(0, len(sentences), 3))
    slug = "-".join(names[:3])
    url = {
        "fox": f"https://www.foxnews.com/politics/{day:%Y/%m/%d}/{slug}.html",
        "nyt": f"https://www.nytimes.com/{day:%Y/%m/%d}/us/politics/{slug}.html",
        "hpo": f"https://www.huffingtonpost.com/{day:%Y/%m/%d}/{slug}_n_{7000000 + event}.html",
    }.get(outlet, f"https://www.{outlet}.example/{day:%Y/%m/%d}/politics/{slug}")
    return Story(outlet, url, f"Senate votes on {' '.join(names[:3]).title()}", day, text)


def triplet(event, day=None):
    return [story(outlet, event, day) for outlet in OUTLETS]


def stories(events):
    return [each for event in range(events) for each in triplet(event)]


def write_jsonl(path, articles):
    path.write_text("".join(json.dumps(article.row()) + "\n" for article in articles))
    return path


def _made_up_words(chance, count):
    return ["".join(chance.choice("bdgklmnprstvz") + chance.choice("aeiou") for _ in range(4)) for _ in range(count)]
