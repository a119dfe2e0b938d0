import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.releases import SENTENCES, combined, split, unpacked, zipped
from triptych.config.errors import TriptychError
from triptych.config.panels import parse_panels
from triptych.config.study import StudySettings
from triptych.tasks.basil import files as release_files
from triptych.tasks.basil.body import Body
from triptych.tasks.basil.reading import corrected_offsets, read_release

FOX_ARTICLE = "release/articles/2010/aa-0_2.json"
FOX_ANNOTATIONS = "release/annotations/2010/aa-0_2_ann.json"


def refusal(path, panels="fox,nyt,hpo"):
    with pytest.raises(TriptychError) as error:
        read_release(path, StudySettings(parse_panels(panels)))
    assert "\n" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize("save", [zipped, unpacked])
@pytest.mark.parametrize("files", [combined(), split(), split("annotations/resolved")])
def test_every_layout_gives_the_same_triplets(tmp_path, save, files):
    first, second = read_release(save(tmp_path / "basil.zip", files), StudySettings())
    assert [article.url.split(".")[1] for article in first.articles] == ["foxnews", "nytimes", "huffpost"]
    assert [Body(each.text, each.sentences).sentences for each in second.articles] == [SENTENCES] * 3
    assert first.description.main_event == "The levee bill fails"
    assert [(each.name, len(each.article_ids)) for each in first.description.entities] == [
        ("Maren Voss", 3),
        ("Levee Board", 1),
    ]
    fox, nyt, _ = first.gold
    assert [(s.sentence_index, s.start_offset, s.end_offset, s.bias_type, s.speaker) for s in fox.spans] == [
        (0, 13, 24, "lexical", None),
        (1, 0, 18, "informational", "Dale Okafor"),
        (1, 9, 16, "lexical", "other_anti"),
    ]
    (span,) = nyt.spans
    assert (span.sentence_index, span.start_offset, span.end_offset, span.target) == (3, 1, 22, "Maren Voss")
    assert (span.aim, span.intermediary, span.intermediary_sentiment) == ("indirect_ally", "Ivo Voss", "negative")
    assert [each.stance for each in first.gold] == ["right", "center", "left"]
    assert (fox.event_polarity, fox.entity_polarities) == ("neutral", {"Maren Voss": "negative"})


@pytest.mark.parametrize(
    ("start", "end", "text", "mended"),
    [(9, 12, "bad", (9, 12)), (9, 12, "bad ", (9, 12)), (1, 6, "bad ", None), (0, 2, "idea", (13, 17))],
)
def test_offsets_are_mended_only_where_the_text_leaves_no_doubt(start, end, text, mended):
    if mended:
        assert corrected_offsets("A bad, a bad idea", start, end, text) == mended
    else:
        with pytest.raises(ValueError, match="nor at just one other place"):
            corrected_offsets("A bad, a bad idea", start, end, text)


@settings(derandomize=True, deadline=None)
@given(st.text("ab \n\xa0🙂", max_size=20), st.lists(st.integers(0, 20), max_size=8))
def test_any_text_survives_as_paragraphs_and_gaps(text, cuts):
    edges = sorted(min(cut, len(text)) for cut in cuts)
    body = Body(text, list(zip(edges[::2], edges[1::2], strict=False)))
    assert Body.of(body.paragraphs, body.unusual_gaps) == body


def _first_span(files):
    return files[FOX_ANNOTATIONS]["phrase-level-annotations"][0]


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda files: files.update({FOX_ARTICLE: '{"source": "fo'}), "aa-0_2.json is not as BASIL's files are"),
        (lambda files: files.update({FOX_ARTICLE: "[" * 100_000}), "aa-0_2.json is not as BASIL's files are"),
        (lambda files: files[FOX_ARTICLE].pop("url"), "url: Field required"),
        (lambda files: files.pop(FOX_ARTICLE), "aa-0_2_ann.json has no article"),
        (lambda files: files.pop(FOX_ANNOTATIONS), "annotations of release/articles/2010/aa-0_2.json are missing"),
        (lambda files: [files.pop(FOX_ARTICLE), files.pop(FOX_ANNOTATIONS)], "is of hpo, nyt, not fox, nyt, hpo"),
        (lambda files: _first_span(files).update(id="p4"), "sentence 4, which the article lacks"),
        (lambda files: _first_span(files).update(txt="elsewhere"), "“elsewhere” is not at 13–24"),
        (lambda files: _first_span(files).update(bias="both"), "“both” is none of lex, inf"),
        (lambda files: files.update(combined()), "holds one triplet twice"),
        (lambda files: [files.clear(), files.update({"photo.json": "{}"})], "is not a BASIL release"),
    ],
)
def test_a_faulty_release_is_refused_with_the_cause(tmp_path, damage, told):
    damage(files := split())
    assert told in refusal(zipped(tmp_path / "basil.zip", files))


@pytest.mark.parametrize(
    "damage", [lambda whole: b"", lambda whole: whole[:-200], lambda whole: whole[:90] + bytes(40) + whole[130:]]
)
def test_a_damaged_zip_is_refused(tmp_path, damage):
    path = zipped(tmp_path / "basil.zip", split())
    path.write_bytes(damage(path.read_bytes()))
    assert "as a zip" in refusal(path)


def test_a_zip_that_would_inflate_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(release_files, "MAX_MEGABYTES", 1)
    assert "over 1 MB" in refusal(zipped(tmp_path / "basil.zip", split() | {FOX_ARTICLE: " " * 1_000_001}))


def test_outlets_may_be_in_any_order_but_must_be_the_warehouses(tmp_path):
    path = zipped(tmp_path / "basil.zip", split())
    assert [each.stance for each in read_release(path, StudySettings(parse_panels("hpo,nyt,fox")))[0].gold] == [
        "left",
        "center",
        "right",
    ]
    others = "fox,nyt,npr"
    assert "is of fox, hpo, nyt, not fox, nyt, npr. Import it into a new data folder" in refusal(path, others)
