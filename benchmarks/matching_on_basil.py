"""Tells how much likelier a sentence that one outlet alone has is to hold bias, in BASIL's gold standard.

python benchmarks/matching_on_basil.py DATA_FOLDER

The interval is a bootstrap over triplets. The spans were labelled by the annotators of Fan et al. 2019.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from triptych import Study

COUNTS = """
with sentences as (
    select
        candidate_id,
        sharing = 'alone' as is_alone,
        exists (
            from gold_spans as spans
            where (spans.article_id, spans.sentence_index) = (matches.article_id, matches.sentence_index)
                and bias_type = '{bias_type}'
        ) as is_biased,
    from sentence_matches as matches
)
select
    count(*) filter (is_alone and is_biased), count(*) filter (is_alone),
    count(*) filter (not is_alone and is_biased), count(*) filter (not is_alone),
from sentences
group by candidate_id
order by candidate_id
"""


def ratio(counts):
    biased_alone, alone, biased_shared, shared = counts.sum(-2).T
    return (biased_alone / alone) / (biased_shared / shared)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        study = Study(folder)
        study.import_articles(Path(sys.argv[1]) / "basil-release-2.zip")
        study.compare(approved_only=True)
        for bias_type in ("informational", "lexical"):
            counts = np.column_stack(study.sql(COUNTS.format(bias_type=bias_type)).columns)
            resampled = counts[np.random.default_rng(0).integers(len(counts), size=(10_000, len(counts)))]
            low, high = np.percentile(ratio(resampled), [2.5, 97.5])
            biased_alone, alone, biased_shared, shared = counts.sum(0)
            print(
                f"{bias_type}: {biased_alone / alone:.1%} of {alone:,} sentences of one outlet, "
                f"{biased_shared / shared:.1%} of {shared:,} shared; "
                f"ratio {ratio(counts):.2f} ({low:.2f} to {high:.2f})"
            )
