from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.detection import invented_gold, spans_in
from triptych.config.errors import TriptychError
from triptych.tasks.detection.splits import final_training, folds
from triptych.tasks.detection.texts import ArticleGroup, Gold, Offsets, Sentence, article_of


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.integers(10, 25), st.sampled_from(["story", "sentence"]), st.integers(0, 99))
def test_each_sentence_has_one_role_and_is_never_tested_twice(groups, split, seed):
    gold, tested = invented_gold(groups), []
    for fold in folds(gold, split, seed):
        parts = fold.training.train, fold.training.validation, fold.test
        assert all(parts)
        assert sum(map(len, parts)) == len(gold.labels)
        assert {**parts[0], **parts[1], **parts[2]} == gold.labels
        assert fold.test.keys() <= {sentence for group in fold.test_groups for sentence in group.sentences}
        tested += fold.test
    assert len(tested) == len(set(tested))


def test_story_folds_test_every_triplet_whole_and_unseen():
    gold = invented_gold(23)
    made = folds(gold, "story")
    assert sum(len(fold.test) for fold in made) == len(gold.labels)
    for fold in made:
        assert set(fold.test_groups).isdisjoint(fold.training.groups)
        assert fold.test.keys() == {sentence for group in fold.test_groups for sentence in group.sentences}


def with_copy(gold, source, target):
    """One group also gets another's first article, with its last sentence cut and its first reworded."""
    original = gold.groups[source].articles[0]
    first, *rest = (replace(each, article_id=f"copy{target}") for each in original.sentences[:-1])
    copy = replace(original, article_id=f"copy{target}", sentences=(replace(first, text="Word came today."), *rest))
    groups = list(gold.groups)
    groups[target] = ArticleGroup(groups[target].group_id, (*groups[target].articles, copy))
    return Gold(tuple(groups), gold.labels | {each: spans_in(each.text) for each in copy.sentences})


@pytest.mark.parametrize("seed", range(4))
def test_triplets_that_share_a_near_copy_have_one_role_in_each_fold(seed):
    gold = with_copy(with_copy(invented_gold(14), 0, 5), 5, 9)
    for fold in folds(gold, "story", seed):
        for part in (fold.training.train, fold.training.validation, fold.test):
            assert part
            assert len({gold.groups[number].sentences[0] in part for number in (0, 5, 9)}) == 1


def test_the_split_by_sentence_has_the_papers_sizes_and_is_stratified():
    def spans(is_biased):
        return (Offsets(0, 1),) if is_biased else ()

    labels = {
        Sentence("a", n, 0, "Text."): {"informational": spans(n < 1221), "lexical": spans(1177 <= n < 1625)}
        for n in range(7977)
    }
    for fold in folds(Gold(invented_gold().groups, labels), "sentence"):
        assert (len(fold.training.train), len(fold.training.validation), len(fold.test)) == (6819, 758, 400)
        assert sum(bool(each["informational"]) for each in fold.test.values()) in (60, 61, 62, 63)
        assert sum(bool(each["lexical"]) for each in fold.test.values()) in (21, 22, 23, 24)


@pytest.mark.parametrize("split", ["story", "sentence"])
def test_folds_depend_on_the_seed_but_not_on_order(split):
    gold = invented_gold()
    backwards = Gold(gold.groups[::-1], dict(reversed(gold.labels.items())))
    assert list(folds(gold, split)[3].test) == list(folds(backwards, split)[3].test)
    assert [fold.test for fold in folds(gold, split)] != [fold.test for fold in folds(gold, split, seed=1)]


def test_too_few_triplets_are_refused():
    with pytest.raises(TriptychError, match="10 triplets, and there are 9"):
        folds(invented_gold(9), "story")
    with pytest.raises(TriptychError, match="there are 9, counting as one those that share a near-copy"):
        folds(with_copy(invented_gold(10), 0, 1), "story")
    with pytest.raises(TriptychError, match="2 triplets, and there are 1"):
        final_training(invented_gold(1))
    training = final_training(invented_gold(2))
    assert (len(training.train), len(training.validation)) == (24, 24)


def test_a_blank_sentence_is_left_out_but_keeps_its_number():
    article = article_of("a", "fox", "", "One. Two.\n \nFour.", [(0, 4), (5, 9), (10, 11), (12, 17)])
    assert [(each.index, each.paragraph, each.text) for each in article.sentences] == [
        (0, 0, "One."),
        (1, 0, "Two."),
        (3, 2, "Four."),
    ]
