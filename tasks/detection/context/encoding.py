"""A frozen encoder's states for each piece of an article. This is the slow step, so gold articles are kept on disk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil
from pathlib import Path
from timeit import repeat
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.detection.context.quantising import SAMPLE, can_quantise, quantise
from triptych.tasks.detection.encoders import device, has_bfloat16, load_encoder
from triptych.tasks.detection.texts import Article, ArticleGroup
from triptych.warehouse.scratch import replacing

# Two layers far apart tell more than two close ones. The ones above them need not run.
DEPTHS = (1 / 2, 5 / 6)
WINDOW, MARGIN = 470, 20
LONGEST = WINDOW + 2 * MARGIN + 2
USUAL_WINDOW = 400


@dataclass(frozen=True)
class EncodedArticle:
    """One article's body as the encoder read it."""

    states: Tensor
    """Pieces × layers × width, in float16."""
    offsets: Tensor
    """Each piece's start and end within its sentence."""
    lengths: Tensor
    """Each sentence's number of pieces, at least one."""


class Encoder:
    """A pretrained encoder with its cache. It is loaded only when an article is not in the cache."""

    def __init__(self, name: str, cache: Path) -> None:
        self._name, self._cache = name, cache / "context"

    def encode(self, article: Article) -> EncodedArticle:
        """Return an article's states, from the cache if they are there."""
        path = self._path(article)
        return EncodedArticle(**load_file(path)) if path.exists() else self._encode(_texts(article))

    def add_to_cache(self, group: ArticleGroup) -> None:
        """Put a group in the cache. That is for training data only, since an article takes about 3 MB."""
        self._cache.mkdir(parents=True, exist_ok=True)
        for article in self._missing([group]):
            with replacing(self._path(article), self._cache) as draft:
                save_file(vars(self.encode(article)), draft)

    def seconds_for(self, groups: Sequence[ArticleGroup]) -> float:
        """Estimate the time to encode what the cache lacks of these groups, by timing one usual window."""
        if not (texts := [text for article in self._missing(groups) for text in _texts(article)]):
            return 0
        pieces = self._loaded[0](texts, add_special_tokens=False, verbose=False)["input_ids"]
        ids = [piece for each in pieces for piece in each]
        sample = ids[:USUAL_WINDOW]
        return min(repeat(lambda: self._states(sample), number=1, repeat=2)) * len(ids) / len(sample) if ids else 0

    def _missing(self, groups: Sequence[ArticleGroup]) -> list[Article]:
        articles = (article for group in groups for article in group.articles)
        return [article for article in articles if article.sentences and not self._path(article).exists()]

    def _path(self, article: Article) -> Path:
        return self._cache / f"{fingerprint(self._identity, _texts(article))}.safetensors"

    @cached_property
    def _identity(self) -> str:
        """Identify the encoder in the cache's keys. A folder can be given other weights under the same name."""
        changed = sorted(file.stat().st_mtime_ns for file in Path(self._name).glob("*"))
        return fingerprint(self._name, changed, DEPTHS, WINDOW, MARGIN, can_quantise())

    @cached_property
    def _loaded(self) -> tuple[Any, Any, list[int]]:
        tokenizer, model = load_encoder(self._name)
        if None in (tokenizer.cls_token_id, tokenizer.sep_token_id) or tokenizer.model_max_length < LONGEST:
            raise TriptychError(
                f"The context model cannot use {self._name}. "
                f"Give --encoder one of BERT's or RoBERTa's kind that reads {LONGEST} pieces."
            )
        depth = model.config.num_hidden_layers
        layers = [ceil(share * depth) for share in DEPTHS]
        for stack in list(model.modules()):
            if isinstance(stack, torch.nn.ModuleList) and len(stack) == depth:
                del stack[max(layers) :]
        model.eval().requires_grad_(False)
        if can_quantise():
            quantise(model, tokenizer(SAMPLE, return_tensors="pt", truncation=True))
        elif has_bfloat16():
            model.bfloat16()
        return tokenizer, model, layers

    def _encode(self, texts: list[str]) -> EncodedArticle:
        """Encode an article's texts. The first is the title, which is read as context only."""
        tokenizer = self._loaded[0]
        # Byte-level tokenizers expect the space that comes before a sentence in running text.
        spaced = [f" {text.strip()}" for text in texts]
        pieces = tokenizer(spaced, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        ids = [each or [tokenizer.unk_token_id] for each in pieces["input_ids"]]
        offsets = [
            (torch.tensor(each or [(1, 1)]) + len(text) - len(text.lstrip()) - 1).clamp(min=0)
            for text, each in zip(texts, pieces["offset_mapping"], strict=True)
        ]
        states = self._states([piece for each in ids for piece in each])
        return EncodedArticle(
            states[len(ids[0]) :], torch.cat(offsets[1:]), torch.tensor([len(each) for each in ids[1:]])
        )

    def _states(self, ids: list[int]) -> Tensor:
        """Encode pieces in even windows with margins, so that no text is too long and no piece lacks context."""
        tokenizer, model, layers = self._loaded
        windows, states = ceil(len(ids) / WINDOW), []
        for start, end in pairwise(len(ids) * number // windows for number in range(windows + 1)):
            first = max(0, start - MARGIN)
            window = [tokenizer.cls_token_id, *ids[first : end + MARGIN], tokenizer.sep_token_id]
            hidden = model(torch.tensor([window], device=device()), output_hidden_states=True).hidden_states
            states.append(torch.stack([hidden[layer][0, 1 + start - first : 1 + end - first] for layer in layers], 1))
        return torch.cat(states).half().cpu()


def _texts(article: Article) -> list[str]:
    return [article.title, *(sentence.text for sentence in article.sentences)]
