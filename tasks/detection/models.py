"""The models, by the name that --model takes. Nothing heavy is imported until one is made."""

from dataclasses import dataclass
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Literal

from triptych.config.errors import TriptychError
from triptych.tasks.detection.detector import Detector, DetectorOptions
from triptych.tasks.detection.texts import BIAS_TYPES
from triptych.warehouse.annotation.labels import BiasType

Level = Literal["sentence", "token", "pipeline"]


@dataclass(frozen=True)
class ModelType:
    """A kind of detector: where its class is, what it finds, and what it must be given."""

    name: str
    detector: str
    levels: tuple[Level, ...] = ("sentence", "token", "pipeline")
    bias_types: tuple[BiasType, ...] = BIAS_TYPES
    needs: Literal["encoder", "lexicon"] | None = "encoder"

    def check_installed(self) -> None:
        """Refuse a model whose libraries are missing."""
        if self.needs == "encoder" and not all(map(find_spec, ("torch", "transformers", "safetensors"))):
            raise TriptychError(
                f"The {self.name} model needs PyTorch and Transformers. Install Triptych with its extra `detect`: "
                "`make detect` or `pip install '.[detect]'` in its folder."
            )

    def make(self, options: DetectorOptions) -> Detector:
        """Import the detector's class, and return an untrained one."""
        detector: Detector = resolve_name(f"{__package__}.{self.detector}")(options)
        return detector


DEFAULT_MODEL = "context"
MODELS = {
    model.name: model
    for model in (
        ModelType("context", "context.detector:ContextDetector"),
        ModelType("bert", "bert:BertDetector"),
        ModelType("tfidf", "baselines:TfidfDetector", ("sentence",), ("informational",), needs=None),
        ModelType("polarity", "baselines:PolarityDetector", ("token",), ("lexical",), needs="lexicon"),
        ModelType("subjectivity", "baselines:SubjectivityDetector", ("token",), ("lexical",), needs="lexicon"),
    )
}


def model_named(name: str) -> ModelType:
    """Return the model of this name, or refuse an unknown one."""
    if name not in MODELS:
        raise TriptychError(f"There is no model {name}. Choose one of {', '.join(MODELS)}.")
    return MODELS[name]
