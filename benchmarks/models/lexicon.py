"""The aligner's lexicon, from unlabelled articles. It needs the detect extra, and downloads its teacher."""

from collections import Counter
from zlib import crc32

import numpy as np
import pyarrow as pa
from labelled_events import read_made_up_days
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from triptych.tasks.alignment.lexicon import UNLISTED_SHARE, Lexicon, shipped_lexicon
from triptych.tasks.alignment.method import LEXICON_FILE
from triptych.tasks.alignment.openings import Openings
from triptych.tasks.alignment.words import split_words
from triptych.tasks.text.words import TFIDF_WORD

SHIPPED = LEXICON_FILE
TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER_TOKENS = 96
DIMENSIONS = 64
NAME_SHARE = 0.7
"""A word is a name if more of its uses than this have a capital."""


def common_words(texts):
    """Return the common words, the share of articles that use each, and whether each is a name."""
    holders, uses, capitals = Counter(), Counter(), Counter()
    for text in texts:
        written = TFIDF_WORD.findall(text)
        holders.update({word.lower() for word in written})
        uses.update(word.lower() for word in written)
        capitals.update(word.lower() for word in written if word[0].isupper())
    words = sorted(word for word, count in holders.items() if count > 2 * UNLISTED_SHARE * len(texts))
    shares = np.array([min(holders[word] / len(texts), 0.99) for word in words], np.float32)
    return words, shares, np.array([capitals[word] > NAME_SHARE * uses[word] for word in words])


def embed(texts):
    """Return the teacher's vector of each text."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, teacher = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    vectors = []
    for start in range(0, len(texts), 32):
        tokens = tokenizer(
            texts[start : start + 32], padding=True, truncation=True, max_length=TEACHER_TOKENS, return_tensors="pt"
        )
        with torch.inference_mode():
            vectors.append((teacher(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1).numpy())
    return normalize(np.vstack(vectors))


def fit_meanings(openings, of_openings, of_words):
    """Return word vectors whose weighted sums imitate the teacher's vectors of whole openings, and the sums' start.

    They begin as a linear map of the teacher's vectors of the words alone, which is all that a rare word keeps.
    """
    axes = np.linalg.svd(of_openings, full_matrices=False)[2][:DIMENSIONS]
    wanted, alone = of_openings @ axes.T, normalize(of_words - of_words.mean(axis=0))
    first = alone @ Ridge().fit(openings @ alone, wanted).coef_.T
    correction = Ridge(alpha=0.6).fit(openings, wanted - openings @ first)
    return first + correction.coef_.T, correction.intercept_


def rebuild(data, destination):
    articles = read_made_up_days(data)
    titles, texts = articles["title"].to_pylist(), articles["text"].to_pylist()
    words, shares, is_name = common_words(texts)
    counted = Lexicon(pa.array(words), np.r_[shares, UNLISTED_SHARE], is_name, np.empty(0), np.empty(0))
    openings = Openings(split_words(articles, np.arange(len(articles)), 1), counted).listed_words()[:, :-1]
    of_openings = embed([f"{title}. {text[:600]}" for title, text in zip(titles, texts, strict=True)])
    meanings, common = fit_meanings(openings, of_openings, embed(words))
    scales = abs(meanings).max(axis=1) / 127
    np.savez_compressed(
        destination,
        words=words,
        usual_shares=shares,
        is_name=is_name,
        meanings=(meanings / scales[:, None]).round().astype(np.int8),
        meaning_scales=scales.astype(np.float32),
        common_meaning=common.astype(np.float32),
    )


def features(articles):
    words, shares, is_name = common_words([article["text"] for article in articles])
    yield from ([crc32(word.encode()) / 2**32 for word in words], shares, is_name)
    split = split_words(pa.Table.from_pylist(articles), np.arange(len(articles)), 1)
    yield Openings(split, shipped_lexicon()).listed_words().data
