"""Gold data out of the warehouse, and models and predictions into it."""

import pytest

from support import news
from support.curation import undo
from support.detection import LOADED_WORD, fill_with_gold, invented_gold, invented_triplet, spans_in
from support.product import rows
from support.warehouse import align, land
from triptych.config.errors import TriptychError
from triptych.tasks.detection.configuration import configure_model
from triptych.tasks.detection.gold import load_gold
from triptych.tasks.detection.scoring import load_groups, requested_groups, score_stored
from triptych.tasks.detection.splits import final_training
from triptych.tasks.detection.text_files import MOST_ARTICLE_BYTES, read_article
from triptych.tasks.detection.trained import load_trained, model_folder, train_and_save
from triptych.warehouse.store import Store


def train(store, lexicon):
    config, gold = configure_model(store, "subjectivity", None, lexicon, 0), load_gold(store)
    return train_and_save(store, config, config.key(gold, "train"), final_training(gold))


def detect(store, article_ids=(), all_kept=False):
    """Returns how many groups needed scoring."""
    card, detector = load_trained(store, "subjectivity")
    waiting = [group for group in requested_groups(store, card, article_ids, all_kept) if not group["is_scored"]]
    score_stored(store, card, detector, waiting)
    return len(waiting)


def test_gold_spans_land_on_their_sentences(gold_store):
    gold = load_gold(gold_store)
    assert [len(group.articles) for group in gold.groups] == [3] * 10
    assert len(gold.labels) == 240
    assert all(spans == spans_in(sentence.text) for sentence, spans in gold.labels.items())


def test_the_key_follows_the_gold_data_the_settings_and_the_files(gold_store, lexicon):
    def key(purpose="story", seed=0, file=lexicon):
        return configure_model(gold_store, "subjectivity", None, file, seed).key(load_gold(gold_store), purpose)

    keys = [key(), key("sentence"), key(seed=1)]
    (copy := lexicon.with_name("copy.tff")).write_text(lexicon.read_text())
    assert key(file=copy) == keys[0]
    copy.write_text("type=strongsubj word1=signed")
    keys.append(key(file=copy))
    fill_with_gold(gold_store, [10])
    assert len({*keys, key()}) == 5


def test_the_key_is_the_one_under_which_earlier_releases_stored_their_folds(tmp_path):
    assert configure_model(Store(tmp_path), "tfidf", None, None, 0).key(invented_gold(2), "story") == "4a93a1530fba481d"


def test_predictions_are_kept_apart_from_gold_and_scored_once(gold_store, lexicon):
    gold_before = rows(gold_store, "from gold_spans order by all")
    train(gold_store, lexicon)
    assert (detect(gold_store), detect(gold_store)) == (10, 0)
    place = "select candidate_id, article_id, sentence_index, start_offset, end_offset, text"
    assert rows(gold_store, f"{place} from predicted_spans where model = 'subjectivity' order by all") == rows(
        gold_store, f"{place} from gold_spans where bias_type = 'lexical' order by all"
    )
    assert rows(gold_store, "from gold_spans order by all") == gold_before


def test_a_new_model_replaces_the_old_one_and_its_predictions(gold_store, lexicon):
    train(gold_store, lexicon)
    detect(gold_store)
    lexicon.write_text("type=strongsubj word1=absent")
    card = train(gold_store, lexicon)
    assert detect(gold_store) == 10
    assert rows(gold_store, "select model_id, count(*), bool_or(is_biased) from predictions group by all") == [
        (card.model_id, 240, False)
    ]
    assert {each.name for each in model_folder(gold_store, "subjectivity").iterdir()} == {"card.json", card.model_id}


def test_an_article_is_scored_again_as_it_joins_or_leaves_a_triplet(gold_store, lexicon):
    train(gold_store, lexicon)
    land(gold_store, (triplet := invented_triplet(10))[:1], file="[10].jsonl")
    ((article_id,),) = rows(gold_store, f"select article_id from articles where url = '{triplet[0].url}'")
    query = (
        f"select candidate_id, was_trained_on, count(*) from predictions where article_id = '{article_id}' group by all"
    )
    detect(gold_store, [article_id])
    assert rows(gold_store, query) == [(None, False, 8)]
    (members,) = fill_with_gold(gold_store, [10])
    detect(gold_store, [article_id])
    assert rows(gold_store, query) == [(members.candidate_id, False, 8)]
    with gold_store.writing() as session:
        undo(session, members, "Ada")
    detect(gold_store, [article_id])
    assert rows(gold_store, query) == [(None, False, 8)]
    with pytest.raises(TriptychError, match="no article nonesuch"):
        detect(gold_store, [article_id, "nonesuch"])


def test_all_takes_in_kept_articles_only(gold_store, lexicon):
    kept, too_short = invented_triplet(11)[:2]
    train(gold_store, lexicon)
    land(gold_store, [kept.but(text=f"The Senate {LOADED_WORD} the vote.\n" * 50), too_short], file="more.jsonl")
    assert (detect(gold_store), detect(gold_store, all_kept=True)) == (10, 1)
    assert rows(gold_store, "select count(*) from predicted_spans where candidate_id is null") == [(50,)]


def test_an_article_outside_a_triplet_is_read_with_its_event_and_again_when_that_grows(gold_store, lexicon):
    def contexts():
        groups = load_groups(gold_store, requested_groups(gold_store, card, [], True))
        return {each.articles[0].outlet: sorted(a.outlet for a in each.context) for each in groups if each.context}

    card, (fox, nyt, hpo) = train(gold_store, lexicon), news.triplet(11)
    land(gold_store, [fox, nyt, news.story("hpo", 12)], file="more.jsonl")
    align(gold_store)
    assert contexts() == {"fox": ["nyt"], "nyt": ["fox"]}
    assert [detect(gold_store, all_kept=True) for _ in range(2)] == [13, 0]
    land(gold_store, [hpo], file="late.jsonl")
    align(gold_store)
    assert contexts() == {"fox": ["hpo", "nyt"], "nyt": ["fox", "hpo"], "hpo": ["fox", "nyt"]}
    assert detect(gold_store, all_kept=True) == 3
    assert rows(gold_store, "select count(*) from (select distinct group_id, article_id from stored_predictions)") == [
        (34,)
    ]


def test_a_model_of_an_earlier_version_must_be_trained_again(gold_store, lexicon):
    earlier = train(gold_store, lexicon).model_copy(update={"version": "0"})
    (model_folder(gold_store, "subjectivity") / "card.json").write_text(earlier.model_dump_json())
    with pytest.raises(TriptychError, match=r"another version.*triptych train"):
        load_trained(gold_store, "subjectivity")


def test_a_damaged_model_is_named(gold_store, lexicon):
    card = train(gold_store, lexicon)
    (model_folder(gold_store, "subjectivity") / card.model_id / "words.json").write_text('["bun')
    with pytest.raises(TriptychError, match=r"Cannot load the subjectivity model.*triptych train"):
        load_trained(gold_store, "subjectivity")


@pytest.mark.parametrize(
    ("model", "encoder", "cause"),
    [("tfidf", "bert", "takes no encoder"), ("polarity", None, "needs --lexicon"), ("gpt", None, "no model gpt")],
)
def test_choices_that_do_not_fit_are_refused(tmp_path, model, encoder, cause):
    with pytest.raises(TriptychError, match=cause):
        configure_model(Store(tmp_path), model, encoder, None, 0)


def test_a_missing_or_empty_encoder_folder_is_named(tmp_path, tiny_encoder):
    from triptych.tasks.detection.encoders import load_encoder

    with pytest.raises(TriptychError, match="no folder"):
        configure_model(Store(tmp_path), "bert", f"{tiny_encoder}-mistyped", None, 0)
    with pytest.raises(TriptychError, match="Cannot load the encoder"):
        load_encoder(str(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_however_it_is_saved(tmp_path, encoding):
    (file := tmp_path / "a.txt").write_bytes("“No,” Ms. Peña said. She left.\r\n\r\nThe end.\r\n".encode(encoding))
    assert [each.text for each in read_article(file).sentences] == ["“No,” Ms. Peña said.", "She left.", "The end."]


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "is empty"), ("a" * (MOST_ARTICLE_BYTES + 1), "limit")], ids=["0", "1"]
)
def test_an_empty_or_huge_file_is_refused(tmp_path, text, cause):
    (file := tmp_path / "a.txt").write_text(text)
    with pytest.raises(TriptychError, match=cause):
        read_article(file)


def test_wrapped_lines_are_joined(tmp_path):
    (file := tmp_path / "a.txt").write_text("A heading\n\nThe mayor\nmet Senator\nQuill. She left.\n")
    assert [each.text for each in read_article(file).sentences] == [
        "A heading",
        "The mayor met Senator Quill.",
        "She left.",
    ]
