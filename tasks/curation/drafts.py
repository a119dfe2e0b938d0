"""Drafts a triplet's main event and main entities, for the curator to correct."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from triptych.tasks.text.mentions import mentions
from triptych.tasks.text.people import PeopleIndex, namings_of
from triptych.tasks.text.words import words_in
from triptych.warehouse.curation.descriptions import Description, MainEntity
from triptych.warehouse.session import Row

MOST_ENTITIES = 4
LEAST_MENTIONS = 3
LEAST_SHARE_OF_TOP = 0.3
HEADLINE_MENTIONS = 3
"""What a mention in the headline is worth."""
LEAD_LENGTH = 400
_GROUPS = {
    "Republicans": (r"Republicans|G\.?O\.?P\b|Republican (?:Party|lawmakers|leaders)", "conservative"),
    "Democrats": (r"Democrats|Democratic (?:Party|lawmakers|leaders)", "liberal"),
    "Supreme Court": (r"Supreme Court", None),
}


@dataclass
class _Subject:
    """Someone or something that the articles name."""

    leaning: str | None
    places: list[list[int]]
    """Where each article does, counted from the start of its text. The headline has the places before that."""


def draft_description(
    articles: Sequence[Row], known: Sequence[Row], people: Mapping[str, Row] | None = None
) -> Description:
    """Drafts a description.

    `known` are the corpus's entities, for which no leaning is guessed. `people` gives the study's `person` and
    `leaning` for a name.
    """
    subjects = _subjects(articles, known, people or {})
    counts_of = {name: list(map(_weight, each.places)) for name, each in subjects.items()}
    tops = [max(counts) for counts in zip(*counts_of.values(), strict=True)]
    entities = []
    for name, counts in sorted(counts_of.items(), key=lambda item: -sum(item[1])):
        article_ids = [
            article["article_id"]
            for article, count, top in zip(articles, counts, tops, strict=True)
            if count >= max(LEAST_MENTIONS, LEAST_SHARE_OF_TOP * top)
        ]
        # Someone whom one article quotes at length is a source, not a subject.
        opens = any(place < LEAD_LENGTH for places in subjects[name].places for place in places)
        if len(article_ids) > 1 or (article_ids and opens):
            entities.append(MainEntity(name, article_ids, subjects[name].leaning))
    return Description(_most_central_headline(articles), entities[:MOST_ENTITIES])


def headline_words(title: str) -> set[str]:
    """Returns a headline's words without the shortest, which are mostly the likes of "the"."""
    return {word for word in words_in(title) if len(word) > 3}


def opening_words(article: Row) -> set[str]:
    """Returns the longer words of an article's headline and first lines."""
    return headline_words(_opening(article))


def _opening(article: Row) -> str:
    return f"{article['title']} {article['text'][:LEAD_LENGTH]}"


def _subjects(articles: Sequence[Row], known: Sequence[Row], people: Mapping[str, Row]) -> dict[str, _Subject]:
    """Returns the people, the groups and the known entities that the articles name, under curators' names."""
    entity_of = {spelling.casefold(): entity for entity in known for spelling in entity["spellings"]}

    def places_of(pattern: str) -> list[list[int]]:
        return [
            [-1] * len(re.findall(pattern, each["title"]))
            + [found.start() for found in re.finditer(pattern, each["text"])]
            for each in articles
        ]

    groups = (([name], _Subject(leaning, places_of(pattern))) for name, (pattern, leaning) in _GROUPS.items())
    found: dict[str, _Subject] = {}
    for names, subject in (*_people(articles, people), *groups):
        entities = (entity_of.get(name.casefold()) for name in names)
        entity = next(filter(None, entities), None) or _only_bearer(names[0], known)
        first = found.setdefault(entity["entity"] if entity else names[0], subject)
        first.leaning = entity["leaning"] if entity else first.leaning
        if first is not subject:
            first.places = [own + more for own, more in zip(first.places, subject.places, strict=True)]
    text = "\n".join(article["text"] for article in articles)
    for entity in known:
        if entity["entity"] not in found and (used := [each for each in entity["spellings"] if each in text]):
            pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, used))})(?!\w)"
            found[entity["entity"]] = _Subject(entity["leaning"], places_of(pattern))
    return found


def _people(articles: Sequence[Row], people: Mapping[str, Row]) -> Iterator[tuple[list[str], _Subject]]:
    """Yields each person's names, the usual one first. The study's word on them goes before these articles'."""
    named = [mentions(article["text"]) for article in articles]
    namings = [naming for own in named for naming in namings_of(own, "triplet")]
    # Whom the study knows is a person, however these articles name them.
    directory = PeopleIndex(each._replace(sure_articles=1) if each.name in people else each for each in namings)
    places: defaultdict[str | None, list[list[int]]] = defaultdict(lambda: [[] for _ in articles])
    for place, own in enumerate(named):
        person_of = {each.name: directory.meanings.get(each[:3]) for each in namings_of(own, "triplet")}
        for mention in own:
            places[person_of[mention.person]][place].append(mention.start)
    # A surname in a headline means its most named bearer.
    headlines = [set(re.findall(r"\w+(?:[’'-]\w\w+)?", article["title"])) for article in articles]
    for each in sorted(directory.people(), key=lambda each: -sum(map(len, places[each.person]))):
        surname = each.person.split()[-1]
        for starts, headline in zip(places[each.person], headlines, strict=True):
            starts += [-1] * (surname in headline)
            headline.discard(surname)
        studied = people.get(each.person, each._asdict())
        yield [studied["person"], *each.names], _Subject(studied["leaning"], places[each.person])


def _only_bearer(surname: str, known: Sequence[Row]) -> Row | None:
    """For the likes of "President Voss", whose first name the articles never give."""
    bearers = [entity for entity in known if entity["entity"].endswith(f" {surname}")]
    return bearers[0] if len(bearers) == 1 else None


def _weight(places: Sequence[int]) -> int:
    return sum(HEADLINE_MENTIONS if place < 0 else 2 if place < LEAD_LENGTH else 1 for place in places)


def _most_central_headline(articles: Sequence[Row]) -> str:
    """The one whose words the other two use most, which is seldom the most slanted."""
    openings = list(map(opening_words, articles))

    def centrality(index: int) -> float:
        words = headline_words(articles[index]["title"])
        return sum(len(words & opening) for other, opening in enumerate(openings) if other != index) / (len(words) + 2)

    return str(articles[max(range(len(articles)), key=centrality)]["title"])
