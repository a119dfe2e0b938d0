from triptych.tasks.annotation.adjudication import pair_spans
from triptych.warehouse.annotation.entries import ArticleSpan
from triptych.warehouse.annotation.labels import Span


def mark(start, end, position=1, **labels):
    labels = {"bias_type": "lexical", "target": "X", "polarity": "negative", **labels}
    return ArticleSpan(position, Span(sentence_index=0, start_offset=start, end_offset=end, **labels))


def test_the_most_alike_are_paired_and_each_span_is_in_one_pair():
    word, noted_word = mark(0, 5), mark(0, 5, notes="Loaded")
    clause, sentence = mark(0, 20, bias_type="informational"), mark(0, 40, bias_type="informational")
    beside, elsewhere = mark(40, 45), mark(40, 45, position=2)
    pairs = pair_spans({"a": clause, "b": word, "c": beside}, {"a": noted_word, "b": sentence, "c": elsewhere})
    assert {(each.first, each.second): each.is_agreed for each in pairs} == {
        (word, noted_word): True,
        (clause, sentence): False,
        (beside, None): False,
        (None, elsewhere): False,
    }
    assert len({each.key for each in pairs}) == 4
