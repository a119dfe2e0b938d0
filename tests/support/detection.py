"""Invented triplets whose bias is plain enough for a tiny model, and that model's encoder."""

import random

from support import news
from support.curation import approve_stories
from support.sheets import mark, write_sheet
from support.warehouse import land
from triptych.tasks.detection.metrics import score
from triptych.tasks.detection.texts import ArticleGroup, Gold, Offsets, article_of

SUBJECTS = ["The mayor", "Senator Quill", "The council", "Governor Marsh"]
VERBS = ["discussed", "signed", "reviewed", "announced"]
OBJECTS = ["the budget", "the harbor plan", "a new tax", "the school bill"]
LOADED_WORD = "bungled"
ASIDE = "despite an old scandal"


def invented_text(chance, sentences=8):
    """One sentence a line. Each article has both kinds of bias."""
    kinds = ["lexical", "informational", *chance.choices(["lexical", "informational", None, None], k=sentences - 2)]
    chance.shuffle(kinds)
    return "\n".join(
        f"{chance.choice(SUBJECTS)} {LOADED_WORD if kind == 'lexical' else chance.choice(VERBS)} "
        f"{chance.choice(OBJECTS)}{f' {ASIDE}' if kind == 'informational' else ''}."
        for kind in kinds
    )


def spans_in(text):
    return {
        kind: (Offsets(text.index(cue), text.index(cue) + len(cue)),) if cue in text else ()
        for kind, cue in (("informational", ASIDE), ("lexical", LOADED_WORD))
    }


def invented_gold(groups=12):
    chance = random.Random(0)

    def article(name, outlet):
        text = invented_text(chance)
        starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == "\n")]
        bounds = [(start, start + len(line)) for start, line in zip(starts, text.split("\n"), strict=True)]
        return article_of(f"{name}-{outlet}", outlet, "The council meets", text, bounds)

    names = [f"story{number}" for number in range(groups)]
    made = tuple(ArticleGroup(name, tuple(article(name, outlet) for outlet in ("fox", "nyt", "hpo"))) for name in names)
    return Gold(made, {sentence: spans_in(sentence.text) for group in made for sentence in group.sentences})


def mistakes_per_hit(labels, predictions, level, bias_type):
    counts = score(labels, predictions, level, bias_type)
    return (counts.false_alarms + counts.misses) / counts.hits


def invented_triplet(event):
    chance = random.Random(event)
    return [each.but(text=invented_text(chance)) for each in news.triplet(event)]


def settle(store, triplet):
    """Approves a stored triplet, and gives it a gold standard."""
    members = approve_stories(store, triplet)
    marks = [
        mark(position, index, *span, bias_type)
        for position, article in enumerate(triplet, 1)
        for index, sentence in enumerate(article.text.split("\n"))
        for bias_type, spans in spans_in(sentence).items()
        for span in spans
    ]
    write_sheet(store, members, "Ada", marks, kind="adjudicated")
    return members


def fill_with_gold(store, events):
    triplets = [invented_triplet(event) for event in events]
    land(store, [article for triplet in triplets for article in triplet], file=f"{events}.jsonl")
    return [settle(store, triplet) for triplet in triplets]


def save_tiny_encoder(folder, width=32):
    """A BERT with random weights, whose vocabulary is the invented triplets'."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    known = " ".join([*SUBJECTS, *VERBS, *OBJECTS, LOADED_WORD, ASIDE, '. , " meets']).replace("bungled", "bung ##led")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(known.split()))]
    numbered = {token: number for number, token in enumerate(vocabulary)}
    BertTokenizer(vocab=numbered, do_lower_case=False, model_max_length=512).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": width, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
