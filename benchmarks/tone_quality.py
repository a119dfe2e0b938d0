"""Scores the tone model, and tests whether slant agrees with what people say of the same articles and outlets.

python benchmarks/tone_quality.py sentences DATA_FOLDER
python benchmarks/tone_quality.py basil DATA_FOLDER WORK_FOLDER
python benchmarks/tone_quality.py allsides DATA_FOLDER WORK_FOLDER

The labels are those of NewsMTSC's annotators (Hamborg and Donnay 2021), BASIL's (Fan et al. 2019) and AllSides.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
from models.tone import labelled, read_rows
from scipy import stats
from sklearn.metrics import confusion_matrix, f1_score

from triptych import Study
from triptych.tasks.tone.model import shipped_model
from triptych.tasks.tone.panel_means import panel_means

RATED_PANELS = "right=fox+breitbart+washtimes,centre=reuters+thehill+usatoday+npr,left=nyt+cnn+vox+politico"
RATINGS = {"right": 1, "centre": 0, "left": -1}
SLANTS = """
select measure, panel, other_panel, round(estimate, 3) as estimate, round(low, 3) as low, round(high, 3) as high,
    events, round(q, 4) as q,
from contrasts
where measure like 'slant%' and list_position({order}, panel) < list_position({order}, other_panel)
order by measure, list_position({order}, panel), list_position({order}, other_panel)
"""
IS_TARGET = "split_part({}, ' ', -1) = split_part(person, ' ', -1)"
SPANS = f"""
select if(polarity = 'negative', -1, 1) as label, tone, is_quote, voice = 'quoted' as is_quoted
from gold_spans inner join portrayals using (article_id, sentence_index)
where aim = 'direct' and {IS_TARGET.format("target")}
"""
POLARITIES = f"""
select candidate_id || entity as unit,
    sign(list_position(['negative', 'neutral', 'positive'], polarity) - 2) as label, avg(tone) as tone
from gold_polarities inner join portrayals using (article_id)
where {IS_TARGET.format("entity")}
group by candidate_id, article_id, entity, polarity
"""
STANCES = """
select candidate_id as unit, list_position(['left', 'center', 'right'], stance) as label,
    avg(if(leaning = 'conservative', tone, -tone)) as tone,
from gold_stances inner join portrayals using (article_id)
where leaning in ('conservative', 'liberal')
group by candidate_id, article_id, stance
"""
SHARED = """
select url
from (select event_id, article_id, panel from event_articles inner join outlets using (outlet))
inner join articles using (article_id)
qualify count(distinct panel) over (partition by event_id) > 1
"""
BY_OUTLET = """
select dense_rank() over (order by event_id) - 1 as event, outlet, leaning,
    sum(tone)::int as total, count(*) as sentences,
from portrayals
where is_compared and leaning in ('conservative', 'liberal')
group by event_id, outlet, leaning
"""


def sentences(data):
    (targets, truth), model = labelled(data, "dev"), shipped_model()
    start = time.process_time()
    found, truth = np.array([model.chances(target).argmax() - 1 for target in targets]), np.array(truth)
    print(f"{len(found) / (time.process_time() - start):.0f} sentences a second of CPU")
    draws = np.random.default_rng(0).integers(len(found), size=(1000, len(found)))
    low, high = np.percentile([f1_score(truth[each], found[each], average="macro") for each in draws], [2.5, 97.5])
    print(f"Macro F1 {f1_score(truth, found, average='macro'):.3f} ({low:.3f} to {high:.3f}) on {len(found)} sentences")
    print(f"Wrong: {np.mean(found != truth):.1%}. Rows are the labels -1, 0 and 1:\n{confusion_matrix(truth, found)}")


def basil(data, folder):
    study = Study(folder)
    study.import_articles(data / "basil-release-2.zip")
    study.compare(approved_only=True)
    label, tone, is_quote, is_quoted = columns(study, SPANS)
    print(f"{len(label)} direct spans whose sentence names the target, by our tone:")
    print(
        f"  same {np.mean(tone == label):.1%}, neutral {np.mean(tone == 0):.1%}, opposite {np.mean(tone == -label):.1%}"
    )
    print(f"  called quoted: {is_quoted[is_quote].mean():.1%} of quotes, {is_quoted[~is_quote].mean():.1%} of others")
    _, label, tone = columns(study, POLARITIES)
    for value in (-1, 0, 1):
        print(f"Author's polarity {value}: mean tone {tone[label == value].mean():.2f}, of {sum(label == value)}")
    for name, query in (("polarity toward one person", POLARITIES), ("stance", STANCES)):
        share, low, high, pairs = concordance(*columns(study, query))
        print(f"Pairs that differ in {name}, in the same order: {share:.1%} ({low:.1%} to {high:.1%}) of {pairs}")
    show(study, SLANTS.format(order=["fox", "nyt", "hpo"]))


def concordance(units, labels, values):
    """Return how often two articles of one unit stand in the order of their labels, a tie counting half."""
    counts = []
    for own in (units == unit for unit in np.unique(units)):
        differences = np.subtract.outer(values[own], values[own])[np.greater.outer(labels[own], labels[own])]
        counts.append(((np.sign(differences) + 1).sum() / 2, len(differences)))
    counts = np.array(counts)
    right, pairs = counts[np.random.default_rng(0).integers(len(counts), size=(10_000, len(counts)))].sum(1).T
    return counts[:, 0].sum() / counts[:, 1].sum(), *np.percentile(right / pairs, [2.5, 97.5]), int(counts[:, 1].sum())


def allsides(data, folder):
    study, rows = Study(folder, panels=RATED_PANELS), read_rows(data, "two-years")
    study.import_articles(pa.Table.from_pylist(rows))
    study.align()
    # Slant rests on the shared events alone, and the other articles would take as long again to read.
    shared = set(*columns(study, SHARED))
    study.import_articles(pa.Table.from_pylist([row | {"shared": str(row["url"] in shared)} for row in rows]))
    print(study.compare(where={"shared": "True"}))
    show(study, SLANTS.format(order=list(RATINGS)))
    events, outlets, leanings, *found = columns(study, BY_OUTLET)
    names, outlets = np.unique(outlets, return_inverse=True)
    counts = np.zeros((2, 2, events.max() + 1, len(names)))
    counts[(leanings == "liberal").astype(int), :, events, outlets] = np.column_stack(found)
    slants = panel_means(*counts[0]).less(panel_means(*counts[1]))
    panels = dict(zip(*columns(study, "select outlet, panel from outlets"), strict=True))
    rated = [
        (slant.estimate, RATINGS[panels[name]], name, slant)
        for at, name in enumerate(names)
        if (slant := slants.of(at))
    ]
    for _, _, name, slant in sorted(rated, reverse=True):
        print(
            f"{name} {panels[name]} {slant.estimate:+.2f} ({slant.low:+.2f} to {slant.high:+.2f}) {slant.events} events"
        )
    estimates, ratings, _, _ = zip(*rated, strict=True)
    test = stats.permutation_test(
        [estimates],
        lambda drawn: stats.spearmanr(drawn, ratings)[0],
        permutation_type="pairings",
        n_resamples=2000,
        rng=0,
    )
    print(
        f"Spearman's correlation with the ratings of {len(rated)} outlets: {test.statistic:.2f}, p = {test.pvalue:.3f}"
    )


def columns(study, query):
    return [column.to_numpy() for column in study.sql(query).columns]


def show(study, query):
    for row in study.sql(query).to_pylist():
        print(*row.values())


if __name__ == "__main__":
    {"sentences": sentences, "basil": basil, "allsides": allsides}[sys.argv[1]](*map(Path, sys.argv[2:]))
