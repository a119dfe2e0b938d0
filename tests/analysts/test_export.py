import csv
import ctypes
import errno
import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256

import pyarrow.parquet as pq
import pytest

from support.curation import approve_stories, fill
from support.exports import read_file
from support.news import story, triplet
from triptych import TriptychError
from triptych.config.exports import ExportOptions
from triptych.tasks.export.destination import destination
from triptych.warehouse.exporting import exporting


def lines(product, *arguments):
    return list(map(json.loads, product("export", "--format", "jsonl", *arguments).stdout.splitlines()))


def urls(rows):
    return sorted(row["url"] for row in rows)


def urls_of(*triplets):
    return sorted(each.url for stories in triplets for each in stories)


def test_the_default_is_a_row_for_each_article_of_the_approved_triplets(study):
    rows = lines(study.triptych)
    assert [row["outlet"] for row in rows] == ["fox", "nyt", "hpo"] * 2
    assert {row["url"]: (row["title"], row["date"], row["text"]) for row in rows} == {
        each.url: (each.title, str(each.day), each.text) for each in study.first + study.second
    }
    (fox,) = (row for row in rows if row["url"] == study.first[0].url)
    assert (fox["main_event"], fox["approved_by"]) == ("The budget passes", "Ada")
    assert fox["entities"] == [
        {"name": "Dale Okafor", "leaning": "conservative"},
        {"name": "Maren Voss", "leaning": "liberal"},
    ]


def test_filters_choose_whole_candidates(study):
    rows = lines(study.triptych, "candidates")
    assert {row["text"] for row in rows} >= {each.text for each in study.pending}
    assert urls(lines(study.triptych, "candidates", "--status", "rejected")) == urls_of(study.rejected)
    assert urls(lines(study.triptych, "candidates", "--from", "2019-03-21", "--to", "2019-04-09")) == urls_of(
        study.second, study.rejected
    )
    assert lines(study.triptych, "candidates", "--paper-picks", "--limit", 1) == rows[:3]
    assert lines(study.triptych, "candidates", "--min-confidence", rows[3]["confidence"]) == rows[:6]


def test_an_approved_text_outlives_a_later_capture(store):
    fill(store, triplet(0))
    approve_stories(store, triplet(0))
    fill(store, [story("nyt", 0, words=400), *triplet(10)])
    for status in ("approved", None):
        with exporting(store, "candidates", ExportOptions(status)) as export:
            table = export.table()
            rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        (nyt,) = (row for row in rows if row["url"] == story("nyt", 0).url)
        assert (nyt["text"], nyt["source"]) == (story("nyt", 0).text, None)


def test_csv_is_fit_for_a_spreadsheet(study, tmp_path):
    study.triptych("export", "--output", file := tmp_path / "new" / "corpus.CSV")
    assert file.read_bytes().startswith(b"\xef\xbb\xbfcandidate_id,")
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["url"]: row for row in csv.DictReader(stream)}
    fox = study.first[0]
    assert (rows[fox.url]["title"], rows[fox.url]["text"]) == (f"'{fox.title}", fox.text)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_the_importer_reads_an_export(study, tmp_path, suffix):
    study.triptych("export", "--output", file := tmp_path / f"corpus.{suffix}")
    assert {(each.url, each.published_on, each.text) for each in read_file(file)} == {
        (each.url, each.day, each.text) for each in study.first + study.second
    }


def test_no_text_holds_hashes_and_no_word_of_the_publishers(study, tmp_path):
    study.triptych("export", "candidates", "--no-text", "--output", file := tmp_path / "share.parquet")
    rows = pq.read_table(file).to_pylist()
    articles = study.first + study.second + study.rejected + study.pending
    assert {row["url"]: row["text_sha256"] for row in rows} == {
        each.url: sha256(each.text.encode()).hexdigest() for each in articles
    }
    assert {row["main_event"] for row in rows} == {"The budget passes", None}
    assert not any(each.title[:15] in str(rows) or each.text[:20] in str(rows) for each in articles)


def test_basil_has_the_folders_and_sentences_of_the_second_release(study, tmp_path):
    study.triptych("export", "--format", "basil", "--output", folder := tmp_path / "basil")
    files = {path.name: json.loads(path.read_text()) for path in folder.glob("articles/2019/*")}
    assert urls(files.values()) == urls_of(study.first, study.second)
    fox = study.first[0]
    ((name, article),) = ((name, each) for name, each in files.items() if each["url"] == fox.url)
    assert name == f"{article['triplet-uuid']}_1.json"
    assert "\n".join(map(" ".join, article["body-paragraphs"])) == fox.text
    assert list(map(len, article["body-paragraphs"])) == [3] * 8
    assert (article["source"], article["date"], article["word-count"]) == ("fox", "2019-03-20", 240)
    assert (article["main-event"], article["main-entities"]) == ("The budget passes", ["Dale Okafor", "Maren Voss"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--format csv --output data/triptych.duckdb", "warehouse"),
        ("--output data/store/new.csv", "warehouse"),
        ("--format basil --output data", "not empty"),
        ("--format csv --output data", "not empty"),
        ("--format csv --output /dev/null", "not a plain file"),
        ("--output corpus.xlsx", "--format"),
        ("--format parquet", "needs --output"),
        ("--format basil --output new --no-text", "--no-text"),
    ],
)
def test_a_bad_request_is_refused(study, arguments, cause):
    assert cause in study.triptych.error("export", *arguments.split())


def test_a_failed_export_leaves_the_last_one(store, tmp_path):
    (folder := tmp_path / "exports").mkdir()
    (file := folder / "corpus.csv").write_text("last")
    with pytest.raises(TriptychError, match=f"disk of {folder},"), destination(file, store, is_folder=False) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [each.read_text() for each in folder.iterdir()] == ["last"]


def test_what_a_killed_export_leaves_is_not_hidden_and_goes_with_the_next_export(store, tmp_path):
    (folder := tmp_path / "exports").mkdir()
    dying = """import os, pathlib; from triptych.warehouse.scratch import replacing
with replacing(pathlib.Path("corpus.csv")) as draft: draft.write_text("half"); os.kill(os.getpid(), 9)"""
    subprocess.run([sys.executable, "-c", dying], cwd=folder)
    (left,) = folder.iterdir()
    assert left.name.startswith("triptych-unfinished-")
    with destination(folder / "first.csv", store, is_folder=False) as first:
        first.write_text("whole")
        with destination(folder / "second.csv", store, is_folder=False) as second:
            second.write_text("whole")
    assert sorted(each.name for each in folder.iterdir()) == ["first.csv", "second.csv"]


def test_an_empty_export_has_a_header_and_says_what_to_do(store, triptych):
    result = triptych("export")
    assert result.stdout.startswith("candidate_id,position,outlet,url,date,title,")
    assert "export candidates" in result.stderr


def test_an_empty_export_leaves_an_existing_file_as_it_was(study, tmp_path):
    (tmp_path / "corpus.csv").write_text("Last week's corpus.")
    assert "left as it was" in study.triptych.error("export", "--from", "2030-01-01", "-o", tmp_path / "corpus.csv")
    assert (tmp_path / "corpus.csv").read_text() == "Last week's corpus."


def test_a_read_only_data_folder_can_be_read_and_says_why_it_takes_no_change(study, triptych, tmp_path):
    def run(*arguments):
        # Root ignores permissions unless it gives up CAP_DAC_OVERRIDE.
        process = triptych.start(*arguments, preexec_fn=lambda: os.geteuid() or ctypes.CDLL(None).prctl(24, 1))
        return *process.communicate(), process.returncode

    shutil.copytree(study.store.data_dir, triptych.data_dir, symlinks=True)
    subprocess.run(["chmod", "-R", "a-w", triptych.data_dir], check=True)
    assert "Funnel" in run("status")[0]
    assert run("export", "-o", "corpus.csv")[1:] == (
        "Wrote 2 triplets to corpus.csv, with a datasheet and the study's settings.\n",
        0,
    )
    assert "is read-only for you" in run("align")[1]
    subprocess.run(["chmod", "-R", "u+w", triptych.data_dir], check=True)
