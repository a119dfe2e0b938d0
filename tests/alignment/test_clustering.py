import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage

from triptych.tasks.alignment.clustering import cluster
from triptych.tasks.alignment.events import BIG_EVENT_REPORTS, cluster_reports


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(2, 25), st.floats(0.1, 1), st.integers(0, 1000))
def test_clusters_equal_scipys_average_linkage(size, density, seed):
    draw, (left, right) = np.random.default_rng(seed), np.triu_indices(size, 1)
    probabilities = draw.random(len(left)) * (draw.random(len(left)) < density)
    given_pairs = probabilities > 0
    ours = cluster(
        left[given_pairs],
        right[given_pairs],
        probabilities[given_pairs],
        np.ones(given_pairs.sum()),
        np.zeros(size, int),
        0.35,
        3,
    )
    expected = fcluster(linkage(1 - probabilities, "average"), 0.65, "distance")
    assert (ours[left] == ours[right]).tolist() == (expected[left] == expected[right]).tolist()


def test_two_angles_on_a_happening_are_one_event_only_where_it_is_big():
    def events(size, across):
        left, right = np.triu_indices(size, 1)
        probabilities = np.where(left % 2 == right % 2, 0.9, across)
        return len(set(cluster_reports(left, right, probabilities, np.ones(len(left)), np.zeros(size, int))))

    assert [events(BIG_EVENT_REPORTS, 0.25), events(BIG_EVENT_REPORTS, 0.1), events(8, 0.25)] == [1, 2, 2]


def test_a_chain_of_reports_is_cut_where_it_spans_too_many_days():
    left, right, probabilities = np.array([0, 1]), np.array([1, 2]), np.array([0.99, 0.9])
    assert cluster(left, right, probabilities, np.ones(2), np.array([0, 2, 3]), 0.35, 3).tolist() == [0, 0, 0]
    assert cluster(left, right, probabilities, np.ones(2), np.array([0, 2, 4]), 0.35, 3).tolist() == [0, 0, 2]
