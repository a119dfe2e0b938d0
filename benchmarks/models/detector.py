"""The bundled bias detector: the context model, trained on BASIL, with its cross-validated counts."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from triptych.config.fingerprint import fingerprint
from triptych.tasks.detection.context.features import sentence_features
from triptych.tasks.detection.texts import ArticleGroup, article_of, tokens_in
from triptych.tasks.detection.trained import BUNDLED_FOLDER, BUNDLED_MODEL, model_folder, own_card
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.store import Store

SHIPPED = BUNDLED_FOLDER
COUNTS = """
select fold, struct_pack(level, bias_type, unit, hits, false_alarms, misses)
from stored_fold_counts
inner join stored_models using (evaluation_id)
where model_id = ? and level = 'sentence'
order by all
"""


def rebuild(data: Path, destination: Path) -> None:
    """Run the commands that a user would, in a study of its own."""
    release, triptych = (data / "basil-release-2.zip").resolve(strict=True), Path(sys.executable).with_name("triptych")
    with TemporaryDirectory() as study:
        for command in ["import", str(release)], ["evaluate"], ["train"]:
            subprocess.run([triptych, *command, "--data-dir", study], cwd=study, check=True)
        _copy_model(Store.open(Path(study)), destination)


def features(articles: list[dict]) -> Iterator[Sequence[float]]:
    """The features and the tokens. The encoder's states need a download, and are left out."""
    reports = [article_of("", "", row["title"], row["text"], sentence_spans(row["text"])) for row in articles[:3]]
    group = ArticleGroup("", tuple(reports))
    yield from sentence_features(group).T
    yield from (tokens_in(sentence.text) for sentence in group.sentences)


def _copy_model(store: Store, destination: Path) -> None:
    from safetensors.torch import load_file, save_file  # Only the detect extra has it.

    card = own_card(store, BUNDLED_MODEL)
    with store.reading() as session:
        rows = session.connection.execute(COUNTS, [card.model_id]).fetchall()
    folds = [[counts for _, counts in own] for _, own in groupby(rows, lambda row: row[0])]
    shutil.copytree(model_folder(store, BUNDLED_MODEL) / card.model_id, destination, dirs_exist_ok=True)
    # The hidden layers are nearly all of the file, and 16 bits halve it.
    weights = load_file(path := destination / "committee.safetensors")
    save_file({name: each.half() if "hidden.weight" in name else each.clone() for name, each in weights.items()}, path)
    bundled = card.model_copy(update={"model_id": fingerprint("bundled", card.model_id)})
    (destination / "card.json").write_text(bundled.model_dump_json() + "\n")
    (destination / "folds.json").write_text(json.dumps(folds) + "\n")
