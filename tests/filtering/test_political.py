"""Every article here is invented."""

import subprocess
import sys

import numpy as np
import pytest

from triptych.config.errors import TriptychError
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.addresses.address import outlet_of, read_address
from triptych.tasks.filtering.political import ArticleToJudge, PoliticalLabel, judge_political, model_version
from triptych.tasks.filtering.political_model import BUNDLED_MODEL, load_model

OUTLETS = StudySettings().outlets
VOTE = ("Senate Passes Ferry Bill", "Republicans and Democrats voted to send the legislation to the president.")
MATCH = ("Otters Win in Overtime", "The coach praised his players after the team won its last game of the season.")


def subject(article, url="huffpost.com/story/12", section=None):
    outlet = outlet_of(url, OUTLETS)
    return ArticleToJudge(outlet, read_address(url, outlet), section, *article)


@pytest.mark.parametrize(
    ("article", "is_political"),
    [
        (VOTE, True),
        (("Premier Calls Election", "The prime minister dissolved parliament after the opposition party left."), True),
        (("Justices Void Voting Law", "The Supreme Court ruled that the state law limited the right to vote."), True),
        (MATCH, False),
        (("Man Held in Robbery", "Police arrested a suspect who allegedly shot a clerk, authorities said."), False),
        (("Storm Floods Coast", "Rescuers searched for missing people after the storm killed four residents."), False),
        (("Retailer's Profit Falls", "The company said sales and revenue fell, and its shares dropped."), False),
    ],
)
def test_the_text_decides_where_there_is_no_section(article, is_political):
    [judgement] = judge_political([subject(article)])
    assert (judgement.is_political, judgement.evidence) == (is_political, "text model")
    assert (judgement.score > 0.5) == is_political


@pytest.mark.parametrize(
    ("url", "section", "is_political", "evidence"),
    [
        ("foxnews.com/politics/otters-win", "Sports", True, "address section politics"),
        ("foxnews.com/sports/otters-win", "Politics", True, "section Politics"),
        ("foxnews.com/sports/otters-win", None, False, "address section sports"),
        ("huffpost.com/story/12", "U.S./Politics", True, "section U.S./Politics"),
        ("huffpost.com/story/12", "FOOD & DRINK", False, "section FOOD & DRINK"),
    ],
)
def test_a_plain_section_decides(url, section, is_political, evidence):
    assert judge_political([subject(MATCH, url, section)]) == [PoliticalLabel(is_political, evidence, None)]


@pytest.mark.parametrize(
    ("url", "section"),
    [("foxnews.com/travel/new-boats", "Travel"), ("huffpost.com/story/12", "Sports"), ("huffpost.com/story/12", "/")],
)
def test_a_political_title_in_another_section_is_read(url, section):
    [judgement] = judge_political([subject(VOTE, url, section)])
    assert (judgement.is_political, judgement.evidence) == (True, "text model")


@pytest.mark.parametrize("text", ["", "12 34", "新しいフェリー", "\ud800"])
def test_text_without_a_known_word_is_not_political(text):
    assert judge_political([subject(("", text))]) == [PoliticalLabel(False, "no word known to the text model", None)]


def test_a_judgement_does_not_depend_on_its_batch():
    assert judge_political([subject(MATCH), subject(VOTE)])[1:] == judge_political([subject(VOTE)])
    assert judge_political([]) == []


def test_the_version_follows_the_weights(tmp_path):
    with np.load(BUNDLED_MODEL) as arrays:
        np.savez(tmp_path / "same.npz", **arrays)
        np.savez(tmp_path / "other.npz", **{**arrays, "intercept": 9.0})
    same, other = load_model((tmp_path / "same.npz").read_bytes()), load_model((tmp_path / "other.npz").read_bytes())
    assert model_version(same) == model_version() != model_version(other)


def test_a_model_file_of_an_earlier_release_keeps_its_score_and_version(tmp_path):
    numbers = {"idf": np.float32([1, 2, 3]), "weights": np.float32([-1, 2, 0.5]), "intercept": -0.25}
    np.savez(tmp_path / "own.npz", format=1, words=np.frombuffer(b"caf ferry vote", np.uint8), **numbers)
    model = load_model((tmp_path / "own.npz").read_bytes())
    assert model.score("Vote", "The café's FERRY2 lost a vote.") == pytest.approx(0.6988846)
    assert model_version(model) == "f1caec7a8af1"


@pytest.mark.parametrize("content", [b"", b"title,text\n", BUNDLED_MODEL.read_bytes()[:1000]], ids=len)
def test_a_file_that_is_no_model_is_refused(tmp_path, content):
    (tmp_path / "model.npz").write_bytes(content)
    with pytest.raises(TriptychError, match="is not a political model"):
        load_model((tmp_path / "model.npz").read_bytes())


@pytest.mark.parametrize("change", [{"format": 0}, {"weights": np.zeros(3)}, {"words": np.array([{}])}])
def test_another_format_or_a_pickle_is_refused(tmp_path, change):
    with np.load(BUNDLED_MODEL) as arrays:
        np.savez(tmp_path / "model.npz", **{**arrays, **change})
    with pytest.raises(TriptychError, match="is not a political model"):
        load_model((tmp_path / "model.npz").read_bytes())


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(TriptychError, match=r"absent\.npz: No such file"):
        StudySettings().changed_by(Settings(politics_model=tmp_path / "absent.npz"))


def test_judging_does_not_import_scikit_learn():
    code = "import sys, triptych.tasks.filtering.political as p; p.model_version(); print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
