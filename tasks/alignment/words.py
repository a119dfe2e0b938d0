"""Articles as arrays of word numbers. The words are those of scikit-learn's `TfidfVectorizer`, found faster."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from triptych.tasks.arrays import Flags, Ints
from triptych.tasks.text.sentences import lead
from triptych.tasks.text.words import TFIDF_WORD

# Lowers ASCII letters and blanks the ASCII bytes that no word holds. Other characters are left to the pattern.
PLAIN = bytes(byte if byte > 127 or TFIDF_WORD.match(chr(byte) * 2) else ord(" ") for byte in range(256)).lower()
ARTICLES_PER_BATCH = 128


@dataclass(frozen=True)
class WordBatch:
    """Every word of some consecutive articles, each title followed by its body."""

    words: Ints
    lengths: Ints
    title_lengths: Ints
    lead_lengths: Ints

    def articles(self) -> Ints:
        """Return the article of each word, counted from the start of the batch."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def places(self) -> Ints:
        """Return the place of each word in its body. A title's words have negative places."""
        body_starts = np.cumsum(self.lengths) - self.lengths + self.title_lengths
        return np.asarray(np.arange(len(self.words)) - np.repeat(body_starts, self.lengths))


@dataclass(frozen=True)
class Words:
    """Articles over one vocabulary, in batches small enough for the processor's cache."""

    vocabulary: pa.Array
    batches: list[WordBatch]

    @property
    def article_count(self) -> int:
        """The number of articles."""
        return sum(len(batch.lengths) for batch in self.batches)

    @cached_property
    def hashes(self) -> Ints:
        """A number for each word of the vocabulary that comes from its spelling, and so is the same in every month."""
        return np.fromiter(map(crc32, self.vocabulary.cast(pa.binary()).to_pylist()), np.uint64)

    def among(self, wanted: Sequence[str]) -> Flags:
        """Return whether each word of the vocabulary is one of these."""
        return np.asarray(pc.is_in(self.vocabulary, pa.array(wanted)))

    def first(self, count: int) -> tuple[Ints, Ints, Ints]:
        """Return the row, number and place of every word in the titles and the first `count` words of the bodies."""
        parts, first_row = [], 0
        for batch in self.batches:
            lengths = np.minimum(batch.lengths, batch.title_lengths + count)
            rows = np.repeat(np.arange(len(lengths)), lengths)
            steps = np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
            words = batch.words[(np.cumsum(batch.lengths) - batch.lengths)[rows] + steps]
            parts.append(np.array([first_row + rows, words, steps - batch.title_lengths[rows]], np.int32))
            first_row += len(lengths)
        rows, words, places = np.hstack(parts)
        return rows, words, places


def split_words(articles: pa.Table, order: Ints, lead_sentences: int) -> Words:
    """Split the articles into words, in the given order of rows.

    Arrow cuts the text into pieces; Python's Unicode rules then run once for each distinct piece that needs them.
    """
    titles, texts = (articles[name].fill_null("") for name in ("title", "text"))
    parts = []
    for start in range(0, len(order), ARTICLES_PER_BATCH):
        rows = order[start : start + ARTICLES_PER_BATCH].tolist()
        parts.append(_pieces([(titles[row].as_py(), texts[row].as_py()) for row in rows], lead_sentences))
    pieces = pa.concat_arrays([part.values.dictionary for part in parts]).dictionary_encode()
    found = _words_in(pieces.dictionary)
    vocabulary = found.flatten().dictionary_encode()
    words_of_piece = pa.ListArray.from_arrays(found.offsets, vocabulary.indices)
    batches, start = [], 0
    while parts:
        part = parts.pop(0)
        words = words_of_piece.take(pieces.indices[start:].take(part.values.indices))
        start += len(part.values.dictionary)
        in_title, in_lead, in_rest = np.diff(words.offsets.to_numpy()[part.offsets.to_numpy()]).reshape(-1, 3).T
        batches.append(WordBatch(words.flatten().to_numpy(), in_title + in_lead + in_rest, in_title, in_lead))
    return Words(vocabulary.dictionary, batches)


def _words_in(pieces: pa.Array) -> pa.ListArray:
    """The words of each piece. Two ASCII characters or more are a word as they stand, and most pieces are."""
    others = np.flatnonzero(~np.asarray(pc.string_is_ascii(pieces)) | (np.asarray(pc.binary_length(pieces)) < 2))
    found = [TFIDF_WORD.findall(piece.lower()) for piece in pieces.take(others).to_pylist()]
    alone = pa.ListArray.from_arrays(np.arange(len(pieces) + 1, dtype=np.int32), pieces)
    places = np.arange(len(pieces))
    places[others] = len(pieces) + np.arange(len(others))
    return pa.concat_arrays([alone, pa.array(found, alone.type)]).take(places)


def _pieces(articles: list[tuple[str, str]], lead_sentences: int) -> pa.ListArray:
    """Three lists for each article: the pieces of its title, of its lead and of the rest."""
    parts: list[str] = []
    for title, text in articles:
        opening = lead(text, lead_sentences)
        parts += title, opening, text[len(opening) :]
    # Sigma is the one letter whose lower case depends on its neighbours, so it cannot wait for the pieces.
    plain = [(part.lower() if "Σ" in part else part).encode().translate(PLAIN) for part in parts]
    pieces = pc.ascii_split_whitespace(pa.array(plain, pa.binary()).view(pa.string()))
    return pa.ListArray.from_arrays(pieces.offsets, pieces.values.dictionary_encode())
