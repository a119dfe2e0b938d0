"""Political or not: the section where it settles that, and otherwise the text model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from triptych.config.outlets import Outlet
from triptych.tasks.filtering.political_model import BUNDLED_MODEL, THRESHOLD, PoliticalModel, load_model
from triptych.tasks.sources.addresses import Address
from triptych.tasks.sources.sections import section_politics


@dataclass(frozen=True)
class Subject:
    outlet: Outlet
    address: Address
    section: str | None
    title: str
    text: str


@dataclass(frozen=True)
class Judgement:
    is_political: bool
    evidence: str
    score: float | None
    """The text model's, from 0 to 1. None where the model did not decide."""


def judge_political(articles: Sequence[Subject], own_model: PoliticalModel | None = None) -> list[Judgement]:
    """Judge whether each article is political: by its section where that settles it, and otherwise by its text."""
    model = own_model or _bundled_model()
    return [_by_section(article) or _by_text(article, model) for article in articles]


def model_version(own_model: PoliticalModel | None = None) -> str:
    """Return a fingerprint of the model, which is the same for the same weights, wherever the file lies."""
    return (own_model or _bundled_model()).version()


def _by_section(article: Subject) -> Judgement | None:
    """A politics section in either place is enough. Ruling politics out needs a title that does not say otherwise."""
    rules, address = article.outlet.addresses, article.address
    if address.politics:
        return Judgement(True, f"address section {address.section}", None)
    by_page = section_politics(article.section, article.title, rules)
    if by_page:
        return Judgement(True, f"section {article.section}", None)
    if address.politics is False and section_politics(address.section, article.title, rules) is False:
        return Judgement(False, f"address section {address.section}", None)
    if by_page is False and not address.section:
        return Judgement(False, f"section {article.section}", None)
    return None


def _by_text(article: Subject, model: PoliticalModel) -> Judgement:
    score = model.score(article.title, article.text)
    if score is None:
        return Judgement(False, "no word known to the text model", None)
    return Judgement(score > THRESHOLD, "text model", score)


@cache
def _bundled_model() -> PoliticalModel:
    return load_model(BUNDLED_MODEL.read_bytes())
