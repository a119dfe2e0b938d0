"""Lists of addresses in the shapes that people and services write them. The addresses are invented."""

import io
import json
import zipfile

import pyarrow as pa
import pytest

from support.exports import workbook
from triptych import TriptychError
from triptych.tasks.sources.address_lists import reading
from triptych.tasks.sources.address_lists.reading import check_list, listed_addresses, saved_list

A, B = "https://www.foxnews.com/politics/a-vote", "http://www.foxnews.com/story/0,2933,12,00.html"
IMAGE = "https://static.example/a.jpg"


def zipped(name, text):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return content.getvalue()


def lines(form, header=""):
    return header + "".join(form.replace("URL", url) + "\n" for url in (A, B, A))


def times_document(url):
    fields = {"uri": "nyt://article/1", "multimedia": [{"url": IMAGE}], "headline": {"main": "A"}}
    return fields | {"web_url": url, "pub_date": "2019-03-20T12:00:00+0000"}


UNDATED = {
    "plain.txt": lines("URL"),
    "no-suffix": lines(" URL \r", "My articles\n# a comment\n\n"),
    "one-column.csv": lines("URL"),
    "titles.csv": lines('"Votes, again","URL"', "Headline,Where to find it\n"),
    "array.json": json.dumps([A, B]),
    "pasted.xlsx": workbook([[A], [B]]),
}
DATED = {
    "media-cloud.csv": lines(
        '1f,2024-02-01 10:00:00,en,foxnews.com,foxnews.com,2019-03-20,A,"URL"',
        "id,indexed_date,language,media_name,media_url,publish_date,title,url\n",
    ),
    "gdelt-doc.csv": lines('"URL",,2019-03-20 10:00:00,A', "\ufeffURL,MobileURL,Date,Title\n"),
    "gdelt-doc.json": json.dumps(
        {"articles": [{"url": url, "seendate": "20190320T101500Z", "socialimage": IMAGE} for url in (A, B)]}
    ),
    "bigquery.csv": lines('20180101,20190320101500,"URL"', "SQLDATE,DATEADDED,SOURCEURL\n"),
    "events.export.CSV.zip": zipped("events.export.CSV", lines("8\t20180101\t\tOhio, US\t20190320101500\tURL")),
    "graph.gkg.csv": lines(f"20190320101500-1\t20190320101500\t1\tfoxnews.com\tURL\tTAX;LEADER\t{IMAGE}"),
    "times.json": json.dumps({"copyright": "", "response": {"docs": [times_document(A), times_document(B)]}}),
}


@pytest.mark.parametrize("name", [*UNDATED, *DATED])
def test_each_shape_gives_its_addresses_once_and_its_days(tmp_path, name):
    content = (UNDATED | DATED)[name]
    (file := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    found = [(each.url, each.written_day.replace("-", "")[:8], each.problem) for each in listed_addresses(file)]
    assert found == [(url, "20190320" * (name in DATED), None) for url in (A, B)]


def test_a_line_without_an_address_is_reported_by_its_number(tmp_path):
    (file := tmp_path / "a.txt").write_text(f"{A}\nask the library\nfoxnews.com/politics/b\n")
    found = [(each.line, each.url, bool(each.problem)) for each in listed_addresses(file)]
    assert found == [(1, A, False), (2, "ask the library", True), (3, "https://foxnews.com/politics/b", False)]


@pytest.mark.parametrize("content", ["", "title,date\nA,2019-03-20\n", "url\nfile:///a/b\n"])
def test_a_file_without_addresses_is_refused(tmp_path, content):
    (file := tmp_path / "a.csv").write_text(content)
    with pytest.raises(TriptychError, match="No web address was found"):
        check_list(file)


def test_a_list_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MOST_ADDRESSES", 1)
    (file := tmp_path / "a.txt").write_text(lines("URL"))
    with pytest.raises(TriptychError, match="the limit"):
        list(listed_addresses(file))


@pytest.mark.parametrize("values", [[A, B], [{"web_url": A}, {"web_url": B}], pa.table({"Link": [A, B]})])
def test_values_from_python_are_saved_as_a_list(tmp_path, values):
    assert [each.url for each in listed_addresses(saved_list(values, tmp_path))] == [A, B]
