"""Fine-tunes every weight of a network, and keeps the state that validates best."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch.nn.functional import cross_entropy

from triptych.tasks.detection.bert.network import Example, Network
from triptych.tasks.detection.thresholds import best_threshold
from triptych.tasks.progress import progress_bar

LEARNING_RATE = 3e-5
WARM_UP = 0.1
CHECKS_AN_EPOCH = 2
PATIENCE = 2
"""Checks in a row without a better F1, after which training stops."""
UNBIASED_FOR_EACH_BIASED = 2
BATCHES_SORTED_TOGETHER = 20


@dataclass(frozen=True)
class Schedule:
    """How long a network is trained, and in batches of what size."""

    epochs: int
    batch_size: int


def fine_tune(
    network: Network, train: Sequence[Example], validation: Sequence[Example], schedule: Schedule, seed: int, name: str
) -> None:
    """Train a network, and leave it in the state and with the threshold that did best on the validation set."""
    chance = random.Random(seed)
    batches = [batch for _ in range(schedule.epochs) for batch in _epoch(train, schedule.batch_size, chance)]
    if not batches:  # Without a biased example to learn from, it finds none.
        network.threshold.fill_(1)
    checks = schedule.epochs * CHECKS_AN_EPOCH
    checked_steps = {len(batches) * check // checks for check in range(1, checks + 1)}
    best_f1, best_state, waited = -1.0, {}, 0
    with progress_bar(name, "steps", len(batches)) as bar:
        for step in _steps(network, batches):
            bar.update()
            if step not in checked_steps or not validation:
                continue
            if (f1 := _validate(network, validation)) > best_f1:
                best_f1, waited = f1, 0
                best_state = {key: value.to("cpu", copy=True) for key, value in network.state_dict().items()}
            elif (waited := waited + 1) == PATIENCE:
                break
    network.zero_grad()
    if best_state:
        network.load_state_dict(best_state)


def _steps(network: Network, batches: Sequence[Sequence[Example]]) -> Iterator[int]:
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    for step, batch in enumerate(batches, 1):
        done = (step - 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        network.train()
        optimiser.zero_grad()
        logits = network(batch)
        classes = torch.tensor([each for example in batch for each in example.classes], device=logits.device)
        cross_entropy(logits, classes).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        yield step


def _epoch(examples: Sequence[Example], batch_size: int, chance: random.Random) -> list[list[Example]]:
    """Every biased example and a fresh sample of the others, in batches of like length so that little is padding."""
    biased = [example for example in examples if any(example.classes)]
    others = [example for example in examples if not any(example.classes)]
    drawn = biased + chance.sample(others, min(len(others), UNBIASED_FOR_EACH_BIASED * len(biased)))
    chance.shuffle(drawn)
    stretch, batches = batch_size * BATCHES_SORTED_TOGETHER, []
    for start in range(0, len(drawn), stretch):
        by_length = sorted(drawn[start : start + stretch], key=lambda example: len(example.pieces))
        batches += [by_length[at : at + batch_size] for at in range(0, len(by_length), batch_size)]
    chance.shuffle(batches)
    return batches


def _validate(network: Network, validation: Sequence[Example]) -> float:
    """Sets the network's threshold, and gives its F1 there."""
    scores = [score for scores in network.scores(validation) for score in scores]
    threshold, f1 = best_threshold(scores, [bool(each) for example in validation for each in example.classes])
    network.threshold.fill_(threshold)
    return f1
