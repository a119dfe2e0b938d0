"""Works out who is who from the names in many texts, and which party each person is of."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

from nicknames import NickNamer

from triptych.tasks.text.mentions import COURTESIES, GENDERS, Mention
from triptych.tasks.text.names import gender_of, kind_of

LEANINGS = {"Republican": "conservative", "Democratic": "liberal"}
LEAST_SURE = 0.2
"""A name is a person's if this share of the articles that have it treat it as one."""
LEAST_AGREEMENT = 0.85
"""Of the articles that give someone a party, this share must agree."""
LEAST_PARTISAN = {1: 0.2, 2: 0.02}
"""If only one or two articles do, they must be this share of all that name the person, or else they may be slips."""
OVERWHELMING = 0.85
"""A bare surname means the bearer who has this share of it in the study, whoever else its event names."""
CLEAR = 0.67


class Naming(NamedTuple):
    """What some articles of one event say under one name."""

    name: str
    event_id: str | None
    title: str
    """The name's usual title there."""
    party: str | None
    articles: int
    sure_articles: int
    mentions: int


class NamedPerson(NamedTuple):
    """A row of the view `people`, before curators have their say."""

    person: str
    leaning: str | None
    party: str | None
    party_articles: int
    articles: int
    names: list[str]


class PeopleIndex:
    """Resolves the names in some articles to people. The order of the articles makes no difference."""

    def __init__(self, namings: Iterable[Naming]) -> None:
        namings = list(namings)
        articles, sure = Counter[str](), Counter[str]()
        self._offices = defaultdict[str, Counter[str]](Counter)
        for each in namings:
            articles[each.name] += each.articles
            if each.title not in ("", *COURTESIES):
                self._offices[each.name][each.title[:3]] += each.articles
            sure[each.name] += each.sure_articles
        self._articles, self._sure = articles, sure
        self._person_of = dict(self._join_spellings())
        self._bearers: defaultdict[tuple[str | None, ...], Counter[str]] = defaultdict(Counter)
        self._full_articles = Counter[str]()
        for each in namings:
            if person := self._person_of.get(each.name):
                surname = _surname(each.name)
                self._full_articles[surname] += each.articles
                for key in (surname,), (surname, "event", each.event_id), (surname, "title", each.title):
                    self._bearers[key][person] += each.mentions
        self._namings = namings
        self.meanings = {key: person for key in {each[:3] for each in namings} if (person := self.person(*key))}
        """The person for each name, event and title that the articles have, if there is one."""

    def person(self, name: str, event_id: str | None = None, title: str = "") -> str | None:
        """Return the usual name of whom a name means. None says that it is no person's, or may be several people's."""
        if not _is_bare(name):
            return self._person_of.get(name)
        surname = _surname(name)
        # Most articles that have "Washington" have no George.
        if not title and self._full_articles[surname] < LEAST_SURE * self._articles[name]:
            return name if self._sure[name] >= 0.5 * self._articles[name] else None
        full_articles = self._full_articles[surname]
        holders = (surname, "title", title)
        choices = [
            (holders, CLEAR, title not in ("", *COURTESIES)),
            ((surname,), OVERWHELMING, full_articles >= 5),
            ((surname, "event", event_id), CLEAR, event_id is not None),
            ((surname,), CLEAR, full_articles >= 2),
        ]
        # "President Voss" is not the only other Voss of a few articles, if she never has that title.
        if title == "President" and full_articles < 5 and holders not in self._bearers:
            return name
        for key, least, applies in choices:
            if applies and (person := _most_of(_fitting(self._bearers.get(key, {}), title), least)):
                return person
        return name if title and not full_articles else None

    def people(self) -> Iterator[NamedPerson]:
        """Yield each person, with the party that the articles give them."""
        votes: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        names, partisan = defaultdict(set), {each.name for each in self._namings if each.party}
        for each in self._namings:
            if person := self.meanings.get(each[:3]):
                votes[person][each.party] += each.articles
                names[person].add(each.name)
        for person, own in sorted(votes.items()):
            party = _most_of({party: count for party, count in own.items() if party}, LEAST_AGREEMENT)
            if party and own[party] < LEAST_PARTISAN.get(own[party], 0) * own.total():
                party = None
            # The party of a "Paul Voss" may be a namesake's, if "Paul F. Voss" is commoner and never has it.
            if person not in partisan and "." in person.removesuffix(" Jr."):
                party = None
            usual = [name for name in names[person] if name == person or self.person(name) == person]
            usual.sort(key=lambda name: (name != person, -self._articles[name], name))
            yield NamedPerson(person, LEANINGS.get(party or ""), party, own[party] if party else 0, own.total(), usual)

    def _join_spellings(self) -> Iterator[tuple[str, str]]:
        """Yield each full name that is a person's, with that person's commonest."""
        by_surname = defaultdict(list)
        for name in sorted(self._articles, key=lambda name: (-self._articles[name], len(name), name)):
            if not _is_bare(name):
                by_surname[_surname(name)].append(name)
        for names in by_surname.values():
            people: list[list[str]] = []
            for name in names:
                if same := next((each for each in people if self._is_same(name, each)), None):
                    same.append(name)
                else:
                    people.append([name])
            for spellings in filter(self._is_person, people):
                yield from ((name, spellings[0]) for name in spellings)

    def _is_same(self, name: str, spellings: list[str]) -> bool:
        """Tell whether a name is another way of writing some with its surname."""
        (first, middle, _), (usual_first, usual_middle, _) = _parts(name), _parts(spellings[0])
        if first != usual_first and usual_first not in _other_forms(first):
            return False
        if middle and any(_parts(other)[1] not in ("", middle) for other in spellings):
            return False
        # "President Paul F. Voss" and "Sen. Paul Voss" are two people, if neither ever has the other's office.
        own, usual = self._offices[name], self._offices[spellings[0]]
        is_doubtful = middle != usual_middle and min(own.total(), usual.total()) >= 2
        return not is_doubtful or (own & usual).total() > 0.2 * min(own.total(), usual.total())

    def _is_person(self, spellings: list[str]) -> bool:
        articles, sure = (sum(counts[name] for name in spellings) for counts in (self._articles, self._sure))
        words = spellings[0].removesuffix(" Jr.").split()
        # A page's hover card runs names together, as in "Voss Maren VossSenate".
        if len(words) > 4 or any(later.startswith(word) for word, later in combinations(words, 2) if len(words) > 2):
            return False
        looks_like_one = kind_of(words[0]) == "G" and kind_of(words[-1]) in "GU"
        return sure >= LEAST_SURE * articles or (looks_like_one and (articles < 10 or sure >= 0.05 * articles))


def namings_of(found: Iterable[Mention], event_id: str) -> Iterator[Naming]:
    """Yield what one article's mentions say under each name."""
    by_name = defaultdict(list)
    for each in found:
        by_name[each.person].append(each)
    for name, own in by_name.items():
        title = min((each.title for each in own), key=lambda title: (not title, title in COURTESIES, title))
        parties = {each.party for each in own if each.party}
        party = parties.pop() if len(parties) == 1 else None
        yield Naming(name, event_id, title, party, 1, any(each.is_sure for each in own), len(own))


def _most_of(counts: Mapping[str, int], least_share: float) -> str | None:
    total = sum(counts.values())
    return next((key for key, count in counts.items() if count >= least_share * total), None)


def _fitting(bearers: Mapping[str, int], title: str) -> Mapping[str, int]:
    """Return those whom a title can mean. "Mrs. Voss" is not Paul Voss."""
    if not (gender := GENDERS.get(title)):
        return bearers
    return {name: count for name, count in bearers.items() if gender_of(name.split()[0]) in (None, gender)}


def _is_bare(name: str) -> bool:
    return " " not in name.removesuffix(" Jr.")


def _surname(name: str) -> str:
    return _parts(name)[2]


@cache
def _parts(name: str) -> tuple[str, str, str]:
    """Return the first name, the middle initials and the surname, without accents. "Jr." goes with the surname."""
    plain = unicodedata.normalize("NFKD", name.lower().replace("’", "'")).encode("ascii", "ignore").decode() or name
    words = plain.removesuffix(" jr.").replace(" al-", " ").replace(".", " ").split() or [plain]
    # "Jong-un" is also written "Jong Un". But a bare "Voss-Brandt" may be a pair, and is not Brandt.
    if len(words) > 1:
        words[-1:] = words[-1].replace("-", " ").split() or words[-1:]
    return words[0], "".join(word[0] for word in words[1:-1]), words[-1] + " jr." * name.endswith(" Jr.")


@cache
def _other_forms(first_name: str) -> set[str]:
    return _nicknames().nicknames_of(first_name) | _nicknames().canonicals_of(first_name)


_nicknames = cache(NickNamer)
