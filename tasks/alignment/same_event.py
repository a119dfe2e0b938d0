"""The one model of whether two articles report the same event, which events and triplets both rest on."""

from triptych.tasks.alignment.arrays import Floats
from triptych.tasks.alignment.context import Context
from triptych.tasks.alignment.corpus import Corpus
from triptych.tasks.alignment.evidence import Evidence, Pairs
from triptych.tasks.alignment.model import Model, chance, log_odds


class SameEvent:
    """Weighs a pair twice: on its own evidence, and then beside what that says of the corpus's close pairs."""

    def __init__(self, corpus: Corpus, close: Pairs, model: Model) -> None:
        self._model = model
        self._context = Context(corpus, close, self._chances_alone(close))

    def evidence(self, pairs: Pairs) -> Evidence:
        """Return the pairs' own evidence together with that of their context."""
        return pairs.evidence | self._context.evidence(pairs, self._chances_alone(pairs))

    def log_odds(self, pairs: Pairs) -> Floats:
        """Return the log odds that each pair reports one event."""
        return log_odds(self._model.pair_in_context, self.evidence(pairs))

    def _chances_alone(self, pairs: Pairs) -> Floats:
        return chance(log_odds(self._model.pair_alone, pairs.evidence))
