import random
from itertools import combinations

import pytest

pytest.importorskip("torch")
import torch

from triptych.tasks.detection.context.spans import SpanMarker, TokenInputs
from triptych.tasks.detection.context.tensors import SentenceTensors
from triptych.tasks.detection.texts import Offsets, Sentence, tokens_in


def inputs(text):
    """Its states and logits say nothing, which leaves punctuation to learn from."""
    offsets = torch.tensor(tokens_in(text))
    count, unread = len(offsets), torch.empty(0)
    tensors = SentenceTensors(
        [Sentence("one", 0, 0, text)], torch.tensor([count]), unread, unread, torch.zeros(count, 4), offsets
    )
    return TokenInputs.of(tensors, 0, torch.zeros(count, 2))


def example(before, marked, after):
    return inputs(before + marked + after), [Offsets(len(before), len(before + marked))]


@pytest.fixture(scope="module")
def marker():
    """Taught to mark a quotation without its attribution, and any other sentence whole."""
    examples = []
    for length in range(1, 12):
        clause = " ".join(["bad"] * length)
        examples += [
            example("", f"“{clause},”", " she said."),
            example("He said, ", f'"{clause}."', ""),
            example("", f"{clause}, {clause}.", ""),
        ]
    torch.manual_seed(0)
    marker = SpanMarker(4, 0)
    marker.fit(examples)
    return marker


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ('"The plan is a sham," the mayor told the council.', '"The plan is a sham,"'),
        ("The mayor added, “It is a sham.”", "“It is a sham.”"),
        (" The mayor, who lost twice, signed it. ", "The mayor, who lost twice, signed it."),
        ("Yes", "Yes"),
    ],
)
def test_it_learns_where_spans_begin_and_end(marker, text, marked):
    assert [text[start:end] for start, end in marker.mark(inputs(text))] == [marked]


@pytest.mark.parametrize("seed", range(10))
def test_it_marks_the_best_of_all_runs(seed):
    torch.manual_seed(seed)
    marker = SpanMarker(4, 0)
    marker.is_fitted.fill_(True)
    torch.nn.init.normal_(marker.by_gap)
    torch.nn.init.normal_(marker.by_state, std=100)
    torch.nn.init.constant_(marker.whole, -30)
    found = inputs(" ".join(random.Random(seed).choices(["bad", ",", "“", "”", "—"], k=12)))
    found = found._replace(states=torch.randn(12, 4))
    firsts, lasts = marker(found)
    first, end = max(combinations(range(13), 2), key=lambda run: firsts[run[0]] + lasts[run[1] - 1])
    assert marker.mark(found) == (Offsets(found.tokens[first].start, found.tokens[end - 1].end),)


def test_spans_that_touch_or_overlap_are_one_run():
    assert inputs("one two three four five").runs([Offsets(0, 7), Offsets(5, 10), Offsets(19, 23)]) == ((0, 3), (4, 5))


def test_a_word_takes_its_first_token_even_if_it_shares_it():
    text, offsets = 'bungled it."', torch.tensor([(0, 4), (4, 7), (8, 10), (10, 12)])
    unread, numbers = torch.empty(0), torch.arange(4)[:, None]
    tensors = SentenceTensors([Sentence("one", 0, 0, text)], torch.tensor([4]), unread, unread, numbers, offsets)
    assert TokenInputs.of(tensors, 0, numbers).states.flatten().tolist() == [0, 2, 3, 3]
