"""Finds stories that hold near-copies of one article, such as a wire report that two outlets ran."""

from collections import defaultdict
from collections.abc import Sequence

from triptych.tasks.detection.stories import Article, Story

RUN_WORDS = 5
LEAST_SHARED = 0.5
"""Two articles are near-copies if the shorter shares this much of its runs of words with the longer."""


def kept_together(stories: Sequence[Story]) -> list[list[Story]]:
    """Group the stories so that no two groups hold near-copies. Groups come in the order of their first stories."""
    # The command line imports this module for its help, which should not wait for these.
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from sklearn.feature_extraction.text import HashingVectorizer

    owners = np.array([number for number, story in enumerate(stories) for _ in story.articles])
    vectorizer = HashingVectorizer(ngram_range=(RUN_WORDS, RUN_WORDS), n_features=2**22, binary=True, norm=None)
    runs = vectorizer.transform(_body(article) for story in stories for article in story.articles)
    shared = (runs @ runs.T).tocoo()
    sizes = shared.diagonal()
    is_copy = shared.data >= LEAST_SHARED * np.minimum(sizes[shared.row], sizes[shared.col])
    links = shared.data[is_copy], (owners[shared.row[is_copy]], owners[shared.col[is_copy]])
    _, numbers = connected_components(coo_array(links, shape=(len(stories), len(stories))), directed=False)
    groups = defaultdict(list)
    for number, story in zip(numbers, stories, strict=True):
        groups[number].append(story)
    return list(groups.values())


def _body(article: Article) -> str:
    return " ".join(sentence.text for sentence in article.sentences)
