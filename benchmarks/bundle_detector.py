"""Copies a trained context model into the package, with its cross-validated counts.

triptych import basil-release-2.zip --data-dir DATA_DIR
triptych evaluate --data-dir DATA_DIR
triptych train --data-dir DATA_DIR
python benchmarks/bundle_detector.py DATA_DIR
"""

import json
import shutil
import sys
from itertools import groupby
from pathlib import Path

from safetensors.torch import load_file, save_file

from triptych.config.fingerprint import fingerprint
from triptych.tasks.detection.bundled import BUNDLED_FOLDER, BUNDLED_MODEL
from triptych.tasks.detection.splits import FOLDS
from triptych.tasks.detection.trained import model_folder, standing_card
from triptych.warehouse.store import Store

COUNTS = """
select fold, struct_pack(level, bias_type, unit, hits, false_alarms, misses)
from stored_fold_counts
inner join stored_models using (evaluation_id)
where model_id = ? and level = 'sentence'
order by all
"""


def main(data_dir: Path) -> None:
    store = Store.open(data_dir)
    if not (card := standing_card(store, BUNDLED_MODEL)):
        sys.exit(f"Run `triptych train` in {data_dir} first.")
    with store.reading() as session:
        rows = session.connection.execute(COUNTS, [card.model_id]).fetchall()
    folds = [[counts for _, counts in own] for _, own in groupby(rows, lambda row: row[0])]
    if len(folds) < FOLDS:
        sys.exit(f"Run all the folds of `triptych evaluate` in {data_dir} first.")
    shutil.copytree(model_folder(store, BUNDLED_MODEL) / card.model_id, BUNDLED_FOLDER, dirs_exist_ok=True)
    # The hidden layers are nearly all of the file, and 16 bits halve it.
    weights = load_file(path := BUNDLED_FOLDER / "committee.safetensors")
    save_file({name: each.half() if "hidden.weight" in name else each.clone() for name, each in weights.items()}, path)
    bundled = card.model_copy(update={"model_id": fingerprint("bundled", card.model_id)})
    (BUNDLED_FOLDER / "card.json").write_text(bundled.model_dump_json() + "\n")
    (BUNDLED_FOLDER / "folds.json").write_text(json.dumps(folds) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
