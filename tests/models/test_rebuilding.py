"""The shipped models match the code, and the script that rebuilds them runs. All the data here is invented."""

import gzip
import hashlib
import json
import random
import re
import shutil
from collections import defaultdict
from datetime import date, timedelta
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
import rebuild_models
from click.testing import CliRunner
from labelled_events import PANELS
from models import alignment, detector, fetch_priority, lexicon, matching, names, overlap, politics, tone
from rebuild_models import MODELS, is_stale
from sklearn.feature_extraction.text import HashingVectorizer

from support.warehouse import new_store
from triptych.app.cli.main import triptych
from triptych.config.outlets import load_outlet
from triptych.tasks.detection.trained import model_folder, save_bundled_folds
from triptych.tasks.filtering.political_model import load_model
from triptych.tasks.text.sentences import sentence_spans
from triptych.tasks.tone.masking import NamedTarget
from triptych.tasks.tone.model import ToneModel

WORDS = ["".join(letters) for letters in product("bdklmz", "aeiou", "bdklmz", "aeiou")]
LABELS_OF_A_TRIPLET = [f"{own}{other}" for own, other in permutations(range(3), 2)]


@pytest.mark.parametrize("name", MODELS)
def test_no_shipped_model_is_stale(name):
    assert not is_stale(name), f"Its features have changed. Run `make models DATA=folder ONLY={name}`."


@pytest.mark.parametrize(
    ("setting", "value", "stale"),
    [
        ("filtering.political_model.ascii_words", lambda text: text.lower().split(), ["politics"]),
        ("alignment.openings.TITLE_WEIGHT", 3, ["lexicon", "alignment"]),
        ("comparison.reading.words_in", lambda text: text.lower().split(), ["overlap", "matching", "detector"]),
        ("comparison.overlap._weights", lambda _: defaultdict(lambda: 0.1), ["matching", "detector"]),
        ("comparison.matching._NEARBY", 1, ["matching"]),
    ],
)
def test_a_change_makes_stale_just_the_models_that_it_reaches(monkeypatch, setting, value, stale):
    monkeypatch.setattr(f"triptych.tasks.{setting}", value)
    assert list(filter(is_stale, MODELS)) == stale


def invented(outlet, day, event, section="politics"):
    """The reports of one event share its ten words, and two events of one story share six of those."""
    chance, topic = random.Random(f"{outlet} {event}"), WORDS[event // 2 * 14 + event % 2 * 4 :][:10]
    title = " ".join(chance.sample(topic, 7))
    first, second = (" ".join(chance.choices(words, k=20)).capitalize() for words in (topic, WORDS))
    path = f"{section}/{day:%Y/%m/%d}/{title.replace(' ', '-')}.html"
    address = {"url": f"https://www.{load_outlet(outlet).domains[0]}/{path}", "outlet": outlet, "date": str(day)}
    labels = {"event": str(event), "story": str(event // 2), "sheet": "one", "is_political": section == "politics"}
    return address | labels | {"title": title, "text": f"{first}.\n{second}."}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, paper = tmp_path_factory.mktemp("data"), ["fox", "nyt", "hpo"]
    days = [date(2016, 11, 26) + timedelta(event // 2 * 4) for event in range(6)]
    outlets = [outlet for panel in PANELS for outlet in panel]
    files = {
        # Each outlet lacks some events, so that there are wrong triplets too.
        "top-stories": [
            invented(outlet, day, event)
            for event, day in enumerate(days)
            for number, outlet in enumerate(outlets)
            if (event + number) % 4
        ],
        "events": [invented(outlet, days[0], event) for event in range(6, 23) for outlet in paper],
        "sections": [invented(outlet, days[0], event, "sports") for event in range(24, 28) for outlet in paper],
        "more-sections": [],
        "basil": [invented(outlet, days[0], event) for event in range(28, 40) for outlet in paper],
        "urls": [invented(outlet, days[0], event, "sports") for event in range(40, 62) for outlet in outlets],
    }
    for name, rows in files.items():
        (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    return folder


def names_and_numbers(path):
    """The names in a file of weights, having checked that each has a number."""

    def keys(weights):
        assert isinstance(weights, dict) or np.isfinite(weights)
        return {name: keys(value) for name, value in weights.items()} if isinstance(weights, dict) else None

    return keys(json.loads(path.read_bytes()))


def test_the_command_rebuilds_one_model_and_records_its_checksum(data, tmp_path, monkeypatch):
    recorded = json.loads(rebuild_models.CHECKSUMS.read_bytes())
    monkeypatch.setattr(rebuild_models, "CHECKSUMS", tmp_path / "checksums.json")
    monkeypatch.setattr(politics, "SHIPPED", tmp_path / "politics.npz")
    monkeypatch.setattr(politics, "features", lambda articles: [[len(articles)]])
    rebuild_models.CHECKSUMS.write_text(json.dumps(recorded | {"matching": 0}))
    ended = CliRunner().invoke(rebuild_models.main, [str(data), "politics"], catch_exceptions=False)
    assert "Still to be rebuilt: matching\n" in ended.stderr
    model = load_model(politics.SHIPPED.read_bytes())
    assert model.score("", " ".join(WORDS[:10])) > 0.5 > model.score("", " ".join(WORDS[12 * 14 :][:10]))


def test_a_missing_file_is_named(tmp_path):
    ended = CliRunner().invoke(rebuild_models.main, [str(tmp_path), "detector"])
    assert ended.exit_code == 1
    assert f"detector needs {tmp_path / 'basil-release-2.zip'}" in ended.stderr


@pytest.mark.parametrize("model", [alignment, fetch_priority], ids=["alignment", "fetch_priority"])
def test_weights_by_event_are_rebuilt(model, data, tmp_path):
    model.rebuild(data, tmp_path / "weights.json")
    assert names_and_numbers(tmp_path / "weights.json") == names_and_numbers(model.SHIPPED)


@pytest.mark.parametrize("model", [overlap, matching])
def test_the_matching_is_rebuilt(data, tmp_path, monkeypatch, model):
    texts = [row["text"] for row in politics.read(data, "basil")]
    hashes = [hashlib.sha256(text.encode()).hexdigest()[:12] for text in texts]
    told = dict.fromkeys(LABELS_OF_A_TRIPLET, sentence_spans(texts[0])[0][:1])
    lines = (json.dumps({"articles": hashes[first : first + 3], "told": told}) for first in range(0, len(texts), 3))
    monkeypatch.setattr(matching, "LABELS", tmp_path / "labels.jsonl")
    matching.LABELS.write_text("\n".join(lines))
    monkeypatch.setattr(matching, "SCORED", 1)
    model.rebuild(data, tmp_path / "weights.json")
    assert names_and_numbers(tmp_path / "weights.json") == names_and_numbers(model.SHIPPED)
    assert json.loads((tmp_path / "weights.json").read_bytes())["cosine"] > 0


def test_the_words_of_names_are_rebuilt(tmp_path):
    text = "They met Zora Quill in Tamarind. Ms. Quill left the harbor, and the Harbor Board stayed."
    for name in (*names.SOURCES, *names.KEPT_FOR_TESTS):
        rows = (json.dumps({"title": f"{name} {number}", "text": text}) for number in range(2))
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    names.rebuild(tmp_path, tmp_path / "words.json.gz")
    words = json.loads(gzip.decompress((tmp_path / "words.json.gz").read_bytes()))
    assert words["female"] == ["Zora"]
    assert {"Tamarind", "Quill"}.intersection(words["thing"]) == {"Tamarind"}
    assert "Harbor" in words["common"]


def test_the_lexicon_is_rebuilt(data, tmp_path, monkeypatch):
    """Its teacher would need a download."""
    monkeypatch.setattr(lexicon, "embed", lambda texts: HashingVectorizer(n_features=16).transform(texts).toarray())
    lexicon.rebuild(data, tmp_path / "lexicon.npz")
    with np.load(tmp_path / "lexicon.npz") as rebuilt, np.load(lexicon.SHIPPED) as shipped:
        assert rebuilt.files == shipped.files
        assert WORDS[42] in rebuilt["words"]
        assert rebuilt["meanings"].shape == (len(rebuilt["words"]), 16)


def test_the_tone_model_is_rebuilt(data, tmp_path, monkeypatch):
    """A tiny encoder stands in for the two that would need a download. One word decides each sentence's tone."""
    transformers = pytest.importorskip("transformers")
    from models import tone_network

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *WORDS[:10]]
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **shape)).save_pretrained(tmp_path)
    transformers.BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(tmp_path)
    for role in ("TEACHER", "STUDENT"):
        monkeypatch.setattr(tone_network, role, tone_network.Recipe(str(tmp_path), 2, 0, 8, 0.01, 1))
    rows = [
        {"sentence": f"Voss {WORDS[label + 1]} {other}.", "start": 0, "end": 4, "tone": label, "split": "train"}
        for label, other in product((-1, 0, 1), WORDS[3:10] * 6)
    ]
    (data / "tone.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    tone.rebuild(data, tmp_path)
    model = ToneModel(tmp_path)
    assert [model.chances(NamedTarget(f"Quill {word} {WORDS[5]}.", (0, 5))).argmax() for word in WORDS[:3]] == [0, 1, 2]


def test_a_trained_detector_is_bundled(tmp_path, monkeypatch):
    """The commands, which have their own tests, are only parsed. The shipped model stands in for what they train."""
    pytest.importorskip("torch")
    (tmp_path / "basil-release-2.zip").touch()
    card = json.loads((detector.SHIPPED / "card.json").read_bytes())

    def run(command, cwd, check):
        name, *arguments = command[1:]
        triptych.get_command(None, name).make_context(name, arguments)
        if name == "train":
            store = new_store(Path(cwd))
            shutil.copytree(detector.SHIPPED, model_folder(store, "context") / card["model_id"])
            shutil.copy(detector.SHIPPED / "card.json", model_folder(store, "context"))
            save_bundled_folds(store, card["model_id"])

    monkeypatch.setattr(detector.subprocess, "run", run)
    detector.rebuild(tmp_path, tmp_path / "bundled")
    for name in ("folds.json", "shape.json", "committee.safetensors"):
        assert (tmp_path / "bundled" / name).read_bytes() == (detector.SHIPPED / name).read_bytes()


def test_our_labels_hold_hashes_and_no_text():
    for line in politics.HARD_LABELS.read_text().splitlines()[1:]:
        assert re.fullmatch("[0-9a-f]{16},[01]", line)
    for line in matching.LABELS.read_text().splitlines():
        assert re.fullmatch(r'\{"articles": \[("[0-9a-f]{12}"(, )?){3}\], "told": \{[]["\d:, ]+\}\}', line)
