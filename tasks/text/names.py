"""Knows how news text writes a name: its capitals, its titles, and which words are given names."""

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

WORDS_FILE = Path(__file__).with_name("name_words.json.gz")
SHORT_TITLES = "Mr|Ms|Mrs|Dr|Sen|Rep|Gov|Gen|Rev|Lt|Col|Adm"
TITLES = (
    f"{SHORT_TITLES}|President|President-elect|President-Elect|Senator|Representative|Governor|Mayor|Speaker|Leader"
    "|Whip|Secretary|General|Judge|Justice|Director|Chairman|Chairwoman|Chair|Minister|Ambassador|Congressman"
    "|Congresswoman|Chancellor|Sheriff|Adviser|Counsel|Attorney|Advisor|Commissioner|Administrator|Officer|Professor"
    "|Pope|Premier|Councilman|Councilwoman|Assemblyman|Superintendent|Detective|Admiral|Ayatollah|Cardinal|Archbishop"
    "|Pastor|Rabbi|Sir|Spokesman|Spokeswoman|Senators|Miss|Prosecutor|Coach|Manager|Strategist|Candidate"
)
CAPITALISED = r"[A-ZÀ-Þ](?:[’'][A-Z])?[^\W\d_]+(?:-[^\W\d_]+)?"
FULL_NAME = r"[A-Z][\w’'-]+(?: [A-Z]\.)?(?: [A-Z][\w’'-]*\w){1,2}"
"""A pattern for a name without a title, as a byline or a credit gives it."""

_RUN = re.compile(rf"\b(?:(?:(?:{SHORT_TITLES}|[A-Z])\.|{CAPITALISED}|de|van|der|bin) )*{CAPITALISED}")
_NAME_WORD = re.compile(rf"\b{CAPITALISED}")
_LOWER_CASE = re.compile(r"\b[a-z]+\b")
_SURELY_A_PERSON = re.compile(
    rf"\b(?:(?:{SHORT_TITLES})\.|President|Senator|Governor|Secretary|Judge)(?: [A-Z]\w+)? ([A-Z]\w+)\b(?! [A-Z])"
)

_ABBREVIATED = f"{SHORT_TITLES}|Sens|Reps|Govs|Sgt|Capt|Maj|Prof|Atty"
_PARTICLES = "de|del|van|von|der|den|bin|la|De|Van|Von|Le|St."
# It starts with a class of letters, which lets the search skip ahead. That makes it four times as quick.
TITLED_RUN = re.compile(
    r"[A-ZÀ-Þ](?<![\w@#/’'].)(?:[\w-]|[’'](?=[A-Z]))*"
    r"(?:(?:(?:(?<=\b[A-Z])|(?<=\b[MDS][rst])|(?<=\b(?:Mrs|Sen|Rep|Gov|Gen|Rev|Col|Adm|Sgt|Maj))|(?<=\bLt)"
    r"|(?<=\b(?:Sens|Reps|Govs|Capt|Prof|Atty)))\. ?|(?<=Secretary) of (?=State|Defense)|, (?=[JS]r\b)"
    r"| (?:(?:del?|v[ao]n|de[rn]|bin|la) )*(?:[ae]l-)?)[A-ZÀ-Þ](?:[\w-]|[’'](?=[A-Z]))*){0,30}"
)
"""Capitalised words in a row, with the stops and small words that a name and its titles may have between them."""
_WORD = re.compile(r"Secretary of \w+|[^ .,]+\.?")

# Each word of a run is given a letter for its kind, and names are then found in those letters. These are a Title, a
# Qualifier of one, the Head of a thing's name, a word Before one, X for no name, a Particle, and the likes of Jr.
_FIXED_KINDS = {
    "T": f"{TITLES}|{_ABBREVIATED.replace('|', '.|')}.|Secretary of State|Secretary of Defense|Secretary-General",
    "Q": "Former|Vice|Prime|Chief|Deputy|Acting|Majority|Minority|Lady|First|Republican|Democrat|Special",
    "H": "Administration|Academy|Act|Agency|Airport|Arena|Association|Avenue|Award|Bank|Bay|Beach|Board"
    "|Boulevard|Bridge"
    "|Building|Center|Centre|City|Club|Co|College|Commission|Committee|Company|Corp|Council|County|Court|Department"
    "|Elementary|Foundation|Fund|Group|High|Hospital|Hotel|House|Inc|Institute|International|Island|Journal|Library"
    "|Memorial|Museum|National|News|Organization|Party|Plaza|Prize|River|Road|School|Show|Square|Stadium|State|Street"
    "|Times|Tower|University|Valley",
    "X": "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday|January|February|September|October|November|December"
    "|A|After|And|As|At|But|By|For|From|He|I|If|In|It|On|She|That|The|They|This|To|We|When|While|With",
    "B": "Hurricane|Storm|Fort|Lake|Mount|Camp|Operation|San|Santa|Los|Las",
    "P": _PARTICLES,
    "U": "Un",
    "J": "Jr|Sr|Jr.|Sr.|II|III|IV",
}
_NAME = re.compile(
    r"(?P<titles>[TQ]*)(?P<name>(?<=T)GUO|I*[GU][GUIP]*[GU]|I*G[IP]*[CO]|I+[GU]"
    r"|(?<=T)I*[GUCO][IP]*[GUCO](?![GU])|[CO][IP]*U(?![GU])|P*[GU]|(?<![COH])[CO](?![GUIPTQ]))(?P<suffix>J?)"
)
_THING = re.compile("B[GUCO]")
_BEFORE_A_TITLE = re.compile(r"(?:White |House |Senate |Press )+\Z")
_HONORIFIC = re.compile(rf"(?:{_ABBREVIATED})\.?")


class WrittenName(NamedTuple):
    """What may be a person's name, within a run of capitalised words."""

    start: int
    """Where its titles begin."""
    end: int
    title: str
    """The last title, without its stop."""
    words: tuple[str, ...]
    kinds: str
    """For each word: Given name, Unknown, Initial, Particle, Common word, or the name of some Other thing."""
    is_junior: bool


@lru_cache(50_000)
def names_in_run(run: str) -> tuple[WrittenName, ...]:
    """Return the names in a match of TITLED_RUN. "Voss Foundation" and "North Korea" have none."""
    found = list(_WORD.finditer(run))
    words = [each[0] for each in found]
    kinds, names = _THING.sub("XX", "".join(map(kind_of, words))).replace("IH", "XH"), []
    # "U.S." is no one's initials.
    for place in (place for place, each in enumerate(found) if run.startswith(("U.S.", "U.N.", "D.C."), each.start())):
        kinds = f"{kinds[:place]}XX{kinds[place + 2 :]}"
    for name in _NAME.finditer(kinds):
        (first, last), after = name.span("name"), kinds[name.end() :]
        title = words[first - 1] if name["titles"].endswith("T") else ""
        is_part = after.lstrip("CO").startswith("H") or (last - first == 1 and after.startswith(tuple("COTQ")))
        if is_part and not _HONORIFIC.fullmatch(title) and not (title and last - first > 1):
            continue
        start = found[name.start()].start()
        if name["titles"] and (more := _BEFORE_A_TITLE.search(run, 0, start)):
            start = more.start()
        is_junior = bool(name["suffix"]) and words[last].startswith("Jr")
        own = tuple(words[first:last])
        names.append(WrittenName(start, found[name.end() - 1].end(), title.rstrip("."), own, name["name"], is_junior))
    return tuple(names)


def kind_of(word: str) -> str:
    """Return the letter for a word's kind."""
    if kind := _kinds().get(word):
        return kind
    if len(word) == 2 and word[1] == ".":
        return "I"
    is_name = _NAME_WORD.fullmatch(word.removeprefix("al-").removeprefix("el-"))
    return "U" if is_name and not word.isupper() and not _is_compound(word) else "X"


def gender_of(given_name: str) -> str | None:
    """Return "male" or "female" for a given name that the news nearly always follows with Mr., or with Ms."""
    return next((gender for gender in ("male", "female") if given_name in _words()[gender]), None)


def capitalised_runs(text: str) -> Iterator[re.Match[str]]:
    """Yield each run of capitalised words, such as "Sen. Maren T. Voss" or "But Ms. Voss"."""
    return _RUN.finditer(text)


def name_words(sentences: Sequence[str]) -> list[set[str]]:
    """Return the words of names of any kind in each sentence: those that no sentence has in lower case."""
    lower_case = set(_LOWER_CASE.findall(" ".join(sentences)))
    return [
        {word for word in _NAME_WORD.findall(sentence) if len(word) > 2 and word.lower() not in lower_case}
        for sentence in sentences
    ]


def titled_surnames(text: str) -> set[str]:
    """Return the surnames that are surely a person's. "Gov. Fox" counts, and "Republican Fox viewers" does not."""
    return set(_SURELY_A_PERSON.findall(text))


def _is_compound(word: str) -> bool:
    """As in "Voss-era", and unlike the last syllable of "Kim Jong-un"."""
    tail = word.partition("-")[2]
    return tail.islower() and (len(tail) > 4 or tail in ("era", "led", "run", "like", "born"))


@cache
def _words() -> dict[str, set[str]]:
    return {name: set(words) for name, words in json.loads(gzip.decompress(WORDS_FILE.read_bytes())).items()}


@cache
def _kinds() -> dict[str, str]:
    letters = {"male": "G", "female": "G", "either": "G", "common": "C", "thing": "O"}
    learnt = {word: letters[name] for name, words in _words().items() for word in words}
    return learnt | {word: kind for kind, words in _FIXED_KINDS.items() for word in words.split("|")}
