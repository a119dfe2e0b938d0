"""The shipped tone model, and what it is allowed to see. Every sentence here is invented."""

import hashlib
import json
import os
import random
import subprocess
import sys

import pytest

from triptych.config.outlets import Outlets
from triptych.tasks.comparison.reading import read
from triptych.tasks.tone.masking import WINDOW, NamedTarget, mask
from triptych.tasks.tone.model import SHIPPED_FOLDER, VOCABULARY, WEIGHTS, shipped_model
from triptych.tasks.tone.portrayals import CONTEXT, named_targets, portrayal_table

NAMES = ["Trump", "Obama", "Hillary Clinton", "Sen. Hope Price", "Mr. O’Dell", "Ines Peña", "de Wit", "JIM KING", "Xi"]
SENTENCES = [
    "{} lied to voters about the harbor, {} said.",
    "“{} is a hero of this town,” said {}, who ran against her.",
    "On Tuesday {} met {} at the ferry terminal.",
]


def target_of(template, name, other):
    before, between, _ = template.split("{}")
    start = len(before + name + between)
    return NamedTarget(template.format(name, other), (len(before), len(before + name)), [(start, start + len(other))])


@pytest.mark.parametrize("template", SENTENCES)
def test_swapping_names_changes_nothing(template):
    targets = [target_of(template, name, other) for name in NAMES for other in NAMES]
    assert len({tuple(shipped_model().tokens(target)) for target in targets}) == 1
    assert len({shipped_model().chances(target).tobytes() for target in targets}) == 1


def test_parties_places_and_unrecognised_names_are_hidden_too():
    sentence = "Critics in the G.O.P. and Iran told Sen. Voss’s aide: “Democrats fear Lee-Ann, I think. Nobody does.”"
    start = sentence.index("Voss")
    assert mask(NamedTarget(sentence, (start, start + 4)), {"critics", "nobody"}) == (
        "Critics in the [UNK]. and [UNK] told [MASK]’s aide: “[UNK] fear [UNK], I think. Nobody does.”"
    )


@pytest.mark.parametrize("name", ["Trump", "Bush", "Democrats", "Republicans", "Clinton", "Russia"])
def test_a_name_that_opens_a_sentence_is_hidden_even_if_nobody_recognised_it(name):
    sentences = (f"{each} praised Voss" for each in (name, "Quill"))
    one, other = (shipped_model().tokens(NamedTarget(each, (len(each) - 4, len(each)))) for each in sentences)
    assert one == other


def test_any_text_gives_one_target_in_a_short_window():
    lot, pieces = (
        random.Random(0),
        [*"[]“”'. \n\0\ue000\ue001é漢", "[MASK]", "[mask]", "[SEP]", "Voss", "word ", "x" * 150],
    )
    marker = shipped_model().tokens(NamedTarget("Voss", (0, 4)))[1]
    for _ in range(300):
        before, after = ("".join(lot.choices(pieces, k=lot.randrange(80))) for _ in range(2))
        tokens = shipped_model().tokens(NamedTarget(f"{before}Voss{after}", (len(before), len(before) + 4)))
        assert tokens.count(marker) == 1
        assert len(tokens) <= 2 * WINDOW + 3


def test_each_person_in_a_sentence_has_a_tone_of_their_own():
    text = (
        "Gov. Maren Voss accused Sen. Ivo Brandt of lying and taking bribes, and said that Brandt should resign.\n"
        "The ferry leaves at noon.\nVoss was praised for her brave and brilliant work.\nBrandt will speak on Tuesday."
    )
    found = portrayal_table([read("Nobody is named here."), read(text)], Outlets([])).to_pylist()
    assert [(row["article"], row["sentence_index"], row["name"]) for row in found] == [
        (1, 0, "Maren Voss"),
        (1, 0, "Ivo Brandt"),
        (1, 2, "Maren Voss"),
        (1, 3, "Ivo Brandt"),
    ]
    assert [row["tone"] for row in found[1:]] == [-1, 1, 0]
    assert found[0]["tone"] > -1
    assert text[found[1]["start_offset"] : found[1]["end_offset"]] == "Sen. Ivo Brandt"


def test_only_the_surroundings_of_a_name_are_read_in_an_endless_sentence():
    text = f"{'and so on, ' * 2000}Gov. Maren Voss spoke{', and so on' * 2000}."
    ((_, _, target),) = named_targets(text, [(0, len(text))])
    assert len(target.sentence) == 2 * CONTEXT + len("Gov. Maren Voss")
    assert target.sentence[slice(*target.span)] == "Gov. Maren Voss"


def test_the_vocabulary_names_the_weights_that_are_shipped():
    recorded = json.loads((SHIPPED_FOLDER / VOCABULARY).read_bytes())["weights_sha256"]
    assert hashlib.sha256((SHIPPED_FOLDER / WEIGHTS).read_bytes()).hexdigest() == recorded


def test_the_model_loads_without_pytorch_and_with_telemetry_off():
    """The hook stops the process before ONNX Runtime could start with its telemetry on."""
    program = """
import os, sys
def check(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        assert os.environ.get("ORT_DISABLE_TELEMETRY") == "1"
sys.addaudithook(check)
from triptych.tasks.tone.model import shipped_model
shipped_model()
assert "onnxruntime" in sys.modules and not {"torch", "transformers", "huggingface_hub"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | {"ORT_DISABLE_TELEMETRY": "0"})
