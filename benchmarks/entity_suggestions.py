"""Scores the suggested main entities against those of BASIL's annotators.

python benchmarks/entity_suggestions.py DATA_FOLDER

The rules were written on every second triplet, and this scores the others. People match by surname.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

from triptych.tasks.curation.drafts import draft_description


def triplets(release):
    found = defaultdict(list)
    for name in sorted(release.namelist()):
        if "articles/" in name and name.endswith(".json"):
            article = json.loads(release.read(name))
            text = "\n".join(map(" ".join, article["body-paragraphs"]))
            found[article["triplet-uuid"]].append(article | {"article_id": article["uuid"], "text": text})
    return list(found.values())


def key(name):
    name = name.replace("_", " ").lower()
    return next((party for party in ("republican", "democrat") if party in name), name.split()[-1])


def main(folder):
    right = suggested = wanted = 0
    for articles in triplets(ZipFile(folder / "basil-release-2.zip"))[1::2]:
        entities = draft_description(articles, []).entities
        for article in articles:
            ours = {key(entity.name) for entity in entities if article["article_id"] in entity.article_ids}
            theirs = set(map(key, article["main-entities"]))
            right, suggested, wanted = right + len(ours & theirs), suggested + len(ours), wanted + len(theirs)
    print(f"precision {right / suggested:.2f} of {suggested}, recall {right / wanted:.2f} of {wanted}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
