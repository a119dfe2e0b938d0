"""The tone model: a small encoder that learns from a large one, which learns from NewsMTSC (Hamborg and Donnay 2021).

The student is e5-small-v2 (Wang et al. 2022) and the teacher RoBERTa (Liu et al. 2019). Both are downloaded. It needs
the detect extra and onnx.
"""

import gzip
import json
import random
from collections import Counter

from triptych.tasks.text.sentences import sentence_spans
from triptych.tasks.tone.masking import OPENINGS, WORD, NamedTarget, mask
from triptych.tasks.tone.model import SHIPPED_FOLDER, shipped_model

SHIPPED = SHIPPED_FOLDER
PASSES = 2
UNLABELLED = 56_000
"""The teacher labels so many more sentences of news for the student."""
PRONOUNS = {"he", "she", "him", "his", "her"}
PRONOUN_SHARE = 0.15
"""Of the pronouns in those sentences, so many may be a target, as some are in NewsMTSC."""


def rebuild(data, destination):
    from models import tone_network

    ordinary_words, annotated, tones, unlabelled = masked_sentences(data)
    annotated_shares = tone_network.annotated_shares(tones)
    teacher = tone_network.train(tone_network.TEACHER, [(annotated, annotated_shares)] * PASSES)
    masked = annotated + unlabelled
    shares = tone_network.taught_shares(teacher, masked)
    shares[: len(tones)] = (shares[: len(tones)] + annotated_shares) / 2
    student = tone_network.train(tone_network.STUDENT, [(masked, shares)] * PASSES)
    tone_network.export(student, masked, ordinary_words, destination)


def masked_sentences(data):
    """Return the ordinary words, NewsMTSC's training sentences with their tones, and sentences without any."""
    targets, tones = labelled(data, "train")
    ordinary_words = find_ordinary_words({target.sentence for target in targets})
    names = {
        word for word in usual_targets(targets) if word.istitle() and word.lower() not in ordinary_words | PRONOUNS
    }
    unlabelled = sorted({mask(target, ordinary_words) for target in unlabelled_targets(data, names)})
    unlabelled = random.Random(0).sample(unlabelled, min(UNLABELLED, len(unlabelled)))
    return ordinary_words, [mask(target, ordinary_words) for target in targets], tones, unlabelled


def usual_targets(targets):
    """Return the words that end the target in a third of their uses or more, unlike most places and groups."""
    uses = Counter(word for target in targets for word in WORD.findall(target.sentence))
    as_target = Counter(word for target in targets for word in WORD.findall(target.sentence[slice(*target.span)])[-1:])
    return {word for word, count in as_target.items() if 3 * count >= uses[word]}


def unlabelled_targets(data, names):
    """Yield each sentence of news that has one of the names or a pronoun, with one of those as its target."""
    lot = random.Random(0)
    for text in (row["text"] for name in ("top-stories", "events") for row in read_rows(data, name)):
        for sentence in (text[start:end] for start, end in sentence_spans(text)):
            words = list(WORD.finditer(sentence))
            found = [
                word
                for word in words
                if word[0] in names or (word[0].lower() in PRONOUNS and lot.random() < PRONOUN_SHARE)
            ]
            if found and len(words) > 5:
                yield NamedTarget(sentence, lot.choice(found).span())


def features(articles):
    for text in (article["text"] for article in articles):
        for start, end in sentence_spans(text):
            sentence = text[start:end]
            yield shipped_model().tokens(NamedTarget(sentence, list(WORD.finditer(sentence))[-1].span()))


def labelled(data, split):
    """Return the targets of NewsMTSC's train or dev rows, and their tones."""
    rows = [row for row in read_rows(data, "tone") if row["split"] == split]
    return [NamedTarget(row["sentence"], (row["start"], row["end"])) for row in rows], [row["tone"] for row in rows]


def find_ordinary_words(sentences):
    """Return the words that are more often written without a capital, in the middle of a sentence."""
    balance = Counter()
    for sentence in sentences:
        openings = {match.end() for match in OPENINGS.finditer(sentence)}
        for match in WORD.finditer(sentence):
            if match.start() not in openings:
                balance[match[0].lower()] += 1 if match[0].islower() else -1
    return {word for word, count in balance.items() if count > 0}


def read_rows(data, name):
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))
