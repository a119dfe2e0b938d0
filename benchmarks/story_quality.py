"""Scores running stories against labels, beside plain TF-IDF. docs/methods/stories.md describes the data.

usage: python benchmarks/story_quality.py DATA_FOLDER
"""

import csv
import sys
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean
from tempfile import TemporaryDirectory

import pyarrow as pa
from labelled_events import PANELS, by_month, read_real_days, with_panels
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from triptych.config.alignment import AlignmentRules
from triptych.config.run_options import DateRange
from triptych.config.study import StudySettings
from triptych.tasks.alignment.month import align_month
from triptych.warehouse.alignment import StaleMonth, save_month
from triptych.warehouse.study import save_study

# Model-labelled stories of the days that top-stories.jsonl.gz leaves without labels.
OWN_LABELS = Path(__file__).with_name("story_labels.csv")
TFIDF_DISTANCE = 0.85


def triptych_stories(articles: pa.Table) -> dict[str, str]:
    """Return each article's story, with the months linked by the warehouse."""
    with TemporaryDirectory() as folder:
        store = save_study(Path(folder), StudySettings())
        for month, rows in by_month(articles):
            stale = StaleMonth(month, "", DateRange(month, month), len(rows), Path())
            save_month(store, stale, **vars(align_month(rows, month, AlignmentRules())))
        with store.reading() as session:
            query = "select article_id, story_id from story_events join event_members using (event_id)"
            return dict(session.connection.execute(query).fetchall())


def tfidf_stories(articles: pa.Table) -> dict[str, int]:
    """Return each article's cluster by average linkage of all the articles at once."""
    texts = [f"{row['title']} {row['text']}" for row in articles.to_pylist()]
    distances = cosine_distances(TfidfVectorizer(stop_words="english").fit_transform(texts))
    model = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=TFIDF_DISTANCE)
    return dict(zip(articles["article_id"].to_pylist(), model.fit_predict(distances), strict=True))


def b_cubed(pairs: list[tuple]) -> tuple[float, float, float]:
    """Return the precision, recall and F1 of each article's labelled story and found story."""
    both, labelled, found = Counter(pairs), Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    precision = mean(both[pair] / found[pair[1]] for pair in pairs)
    recall = mean(both[pair] / labelled[pair[0]] for pair in pairs)
    return precision, recall, harmonic_mean([precision, recall])


def main(folder: Path) -> None:
    articles = read_real_days(folder)
    labels = {row["article_id"]: (row["sheet"], row["story"]) for row in articles.to_pylist() if row["story"]}
    with OWN_LABELS.open(encoding="utf8") as file:
        labels |= {row["hash"]: (row["sheet"], row["story"]) for row in csv.DictReader(file)}
    trios = [with_panels(articles, [[outlet] for outlet in panel]) for panel in PANELS]
    for method in (triptych_stories, tfidf_stories):
        for size, studies in (("nine outlets", [articles]), ("three outlets", trios)):
            found = list(map(method, studies))
            for sheet in sorted({sheet for sheet, _ in labels.values()}):
                scores = [
                    b_cubed([(labels[key], story) for key, story in each.items() if labels.get(key, [""])[0] == sheet])
                    for each in found
                ]
                figures = "precision {:.1%}, recall {:.1%}, F1 {:.3f}".format(*map(mean, zip(*scores, strict=True)))
                print(f"{method.__name__}, {size}, {sheet}: {figures}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
