"""A first draft of a triplet's main event and main entities, for the curator to correct."""

import re
from collections.abc import Sequence

from triptych.tasks.text.names import Named, named_in
from triptych.tasks.text.words import words_in
from triptych.warehouse.curation.descriptions import Description, MainEntity
from triptych.warehouse.session import Row

MOST_ENTITIES = 4
LEAST_MENTIONS = 3
LEAST_SHARE_OF_TOP = 0.3
HEADLINE_MENTIONS = 3
"""What a mention in the headline is worth."""
LEAD_LENGTH = 400


def suggest(articles: Sequence[Row], known: Sequence[Row]) -> Description:
    """Drafts a description. `known` are the corpus's entities, for which no leaning is guessed."""
    text = "\n".join(article["text"] for article in articles)
    mentions = {named: [_mentions(named, article) for article in articles] for named in _with_known(text, known)}
    tops = [max(counts) for counts in zip(*mentions.values(), strict=True)]
    entities = []
    for named, counts in sorted(mentions.items(), key=lambda item: -sum(item[1])):
        article_ids = [
            article["article_id"]
            for article, count, top in zip(articles, counts, tops, strict=True)
            if count >= max(LEAST_MENTIONS, LEAST_SHARE_OF_TOP * top)
        ]
        # Someone whom one article quotes at length is a source, not a subject.
        if len(article_ids) > 1 or (article_ids and any(re.search(named.pattern, _opening(each)) for each in articles)):
            entities.append(MainEntity(named.name, article_ids, named.leaning))
    return Description(_most_central_headline(articles), entities[:MOST_ENTITIES])


def headline_words(title: str) -> set[str]:
    """Returns a headline's words without the shortest, which are mostly the likes of "the"."""
    return {word for word in words_in(title) if len(word) > 3}


def opening_words(article: Row) -> set[str]:
    """Returns the longer words of an article's headline and first lines."""
    return headline_words(_opening(article))


def _opening(article: Row) -> str:
    return f"{article['title']} {article['text'][:LEAD_LENGTH]}"


def _with_known(text: str, known: Sequence[Row]) -> list[Named]:
    entity_of = {spelling.casefold(): entity for entity in known for spelling in entity["spellings"]}
    found = {}
    for named in named_in(text):
        entity = entity_of.get(named.name.casefold()) or _only_bearer(named.name, known)
        name = entity["entity"] if entity else named.name
        found[name] = Named(name, named.pattern, entity["leaning"] if entity else named.leaning)
    for entity in known:
        if entity["entity"] not in found and (used := [each for each in entity["spellings"] if each in text]):
            pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, used))})(?!\w)"
            found[entity["entity"]] = Named(entity["entity"], pattern, entity["leaning"])
    return list(found.values())


def _only_bearer(surname: str, known: Sequence[Row]) -> Row | None:
    """For the likes of "President Voss", whose first name the articles never give."""
    bearers = [entity for entity in known if entity["entity"].endswith(f" {surname}")]
    return bearers[0] if len(bearers) == 1 else None


def _mentions(named: Named, article: Row) -> int:
    def count(text: str) -> int:
        return len(re.findall(named.pattern, text))

    return HEADLINE_MENTIONS * count(article["title"]) + count(article["text"][:LEAD_LENGTH]) + count(article["text"])


def _most_central_headline(articles: Sequence[Row]) -> str:
    """The one whose words the other two use most, which is seldom the most slanted."""
    openings = list(map(opening_words, articles))

    def centrality(index: int) -> float:
        words = headline_words(articles[index]["title"])
        return sum(len(words & opening) for other, opening in enumerate(openings) if other != index) / (len(words) + 2)

    return str(articles[max(range(len(articles)), key=centrality)]["title"])
