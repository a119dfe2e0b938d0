"""Times drawing, deciding and exporting a sample through the command line, on the store of curation_speed.py.

PYTHONPATH=tests python benchmarks/sampling_speed.py NEW_SCRATCH_FOLDER

The times are CPU seconds, and include starting the command and publishing its changes.
"""

import os
import sys
from pathlib import Path

from curation_speed import fill

from support.product import Product
from support.warehouse import new_store
from triptych.warehouse.publishing import publish

SHEET = """
select candidate_id, confidence > 0.7 as decision from sample_candidates where sample = '{}' and outcome = 'pending'
"""


def timed(product, *arguments):
    before = os.times()
    product(*arguments)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{seconds:5.1f} s  triptych {' '.join(map(str, arguments))}")


def main(folder):
    product = Product(folder)
    fill(store := new_store(product.data_dir))
    publish(store)
    for size in (1000, 10_000):
        name = f"of-{size}"
        timed(product, "sample", name, "--size", size, "--seed", size, "--stratify", "year")
        (folder / f"{name}.csv").write_text(product("sql", SHEET.format(name), "--format", "csv").stdout)
        timed(product, "decide", "--file", f"{name}.csv", "--by", "Ada")
        timed(product, "export", "--sample", name, "--output", f"{name}/")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
