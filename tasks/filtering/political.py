"""Judges whether articles are political: by the section where that settles it, and otherwise by the text model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import Address
from triptych.tasks.addresses.sections import section_politics
from triptych.tasks.filtering.political_model import BUNDLED_MODEL, THRESHOLD, PoliticalModel, load_model


@dataclass(frozen=True)
class ArticleToJudge:
    """The parts of an article that tell whether it is political."""

    outlet: Outlet
    address: Address
    section: str | None
    title: str
    text: str


@dataclass(frozen=True)
class PoliticalLabel:
    """Whether an article is political, and why."""

    is_political: bool
    evidence: str
    score: float | None
    """The text model's, from 0 to 1. None where the model did not decide."""


def judge_political(
    articles: Sequence[ArticleToJudge], own_model: PoliticalModel | None = None
) -> list[PoliticalLabel]:
    """Judge whether each article is political: by its section where that settles it, and otherwise by its text."""
    model = own_model or _bundled_model()
    return [_by_section(article) or _by_text(article, model) for article in articles]


def model_version(own_model: PoliticalModel | None = None) -> str:
    """Return a fingerprint of the model, which is the same for the same weights, wherever the file lies."""
    return (own_model or _bundled_model()).version()


def _by_section(article: ArticleToJudge) -> PoliticalLabel | None:
    """A politics section in either place is enough. Ruling politics out needs a title that does not say otherwise."""
    rules, address = article.outlet.addresses, article.address
    if address.politics:
        return PoliticalLabel(True, f"address section {address.section}", None)
    by_page = section_politics(article.section, article.title, rules)
    if by_page:
        return PoliticalLabel(True, f"section {article.section}", None)
    if address.politics is False and section_politics(address.section, article.title, rules) is False:
        return PoliticalLabel(False, f"address section {address.section}", None)
    if by_page is False and not address.section:
        return PoliticalLabel(False, f"section {article.section}", None)
    return None


def _by_text(article: ArticleToJudge, model: PoliticalModel) -> PoliticalLabel:
    score = model.score(article.title, article.text)
    if score is None:
        return PoliticalLabel(False, "no word known to the text model", None)
    return PoliticalLabel(score > THRESHOLD, "text model", score)


@cache
def _bundled_model() -> PoliticalModel:
    return load_model(BUNDLED_MODEL.read_bytes())
