"""A model with the user's options, checked before any work starts, and the ids under which its results are stored."""

import json
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.detection.detector import Detector, DetectorOptions
from triptych.tasks.detection.models import ModelType, model_named
from triptych.tasks.detection.text_files import LEXICON_FILES, read_lexicon
from triptych.tasks.detection.texts import Gold
from triptych.warehouse.store import Store


@dataclass(frozen=True)
class ModelConfig:
    """A model and its options."""

    model: ModelType
    options: DetectorOptions

    def make(self) -> Detector:
        """Return a new, untrained detector."""
        self.options.cache.mkdir(parents=True, exist_ok=True)
        return self.model.make(self.options)

    def settings(self) -> str:
        """Return the version and the options as JSON, for the record."""
        encoder, lexicon, seed = self.options.encoder, self.options.lexicon, self.options.seed
        chosen = {"version": self.make().version, "encoder": encoder, "lexicon": lexicon, "seed": seed}
        return json.dumps(chosen, default=str)

    def key(self, gold: Gold, purpose: str) -> str:
        """Return an id that changes with anything that could change the result. Files count by their content."""
        encoder, lexicon = self.options.encoder, self.options.lexicon
        return fingerprint(
            purpose,
            _gold_as_text(gold),
            self.model.name,
            self.make().version,
            self.options.seed,
            _digests(Path(encoder)) if encoder and Path(encoder).is_dir() else encoder,
            lexicon and sorted(read_lexicon(lexicon, self.model.name)),
        )


def configure_model(store: Store, name: str, encoder: str | None, lexicon: Path | None, seed: int) -> ModelConfig:
    """Return the model with these options, or refuse those that do not fit the model."""
    model = model_named(name)
    model.check_installed()
    for flag, given in (("encoder", encoder), ("lexicon", lexicon)):
        if given and model.needs != flag:
            raise TriptychError(f"The {name} model takes no {flag}. Leave out --{flag}, or choose another --model.")
    if model.needs == "lexicon":
        if not lexicon:
            raise TriptychError(f"The {name} model needs --lexicon: {LEXICON_FILES[name]}, from mpqa.cs.pitt.edu.")
        read_lexicon(lexicon, name)
    return ModelConfig(
        model, DetectorOptions(cache_folder(store), encoder and _resolved_encoder(encoder), lexicon, seed)
    )


def cache_folder(store: Store) -> Path:
    """Return where models keep what can be computed again."""
    return store.data_dir / "models" / "cache"


def _gold_as_text(gold: Gold) -> str:
    """Spell the gold standard as it is hashed in stored ids. Any change would have every stored fold run again."""
    groups = ", ".join(f"Story(story_id={each.group_id!r}, articles={each.articles!r})" for each in gold.groups)
    return f"Gold(stories=({groups}), labels={gold.labels!r})".replace("Offsets(start=", "Span(start=")


def _resolved_encoder(encoder: str) -> str:
    """Make a folder absolute, and refuse a mistyped path so that it is not sent to Hugging Face as a name."""
    if (folder := Path(encoder).expanduser()).is_dir():
        return str(folder.resolve())
    if folder.exists() or folder.is_absolute() or encoder.startswith(".") or len(folder.parts) > 2:
        raise TriptychError(f"There is no folder {encoder}. Give --encoder a folder, or a name on Hugging Face.")
    return encoder


def _digests(folder: Path) -> list[str]:
    digests = []
    for path in sorted(filter(Path.is_file, folder.iterdir())):
        with path.open("rb") as file:
            digests.append(file_digest(file, "sha256").hexdigest())
    return digests
