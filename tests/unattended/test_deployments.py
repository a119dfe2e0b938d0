"""prefect.yaml, deployed to a real server and run by a real process worker."""

import re
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import httpx
import pytest
from tenacity import retry, retry_if_result, stop_after_delay, wait_fixed

from support.common_crawl import CommonCrawl
from support.exports import WRITERS, Document
from support.news import story, triplet, write_jsonl
from support.news_sites import NewsSites
from support.prefect_server import eventually
from triptych.config.outlets import load_outlet


class PatientTransport(httpx.HTTPTransport):
    """Prefect's server answers 503 while its SQLite is busy, and its own clients then try again too."""

    @retry(retry=retry_if_result(lambda reply: reply.status_code == 503), stop=stop_after_delay(99), wait=wait_fixed(1))
    def handle_request(self, request):
        return super().handle_request(request)


@pytest.fixture
def api(prefect_api):
    with httpx.Client(base_url=prefect_api, timeout=60, transport=PatientTransport()) as client:
        yield client


@pytest.fixture
def run_deployment(served, api):
    def prefect(*arguments):
        command = [sys.executable, "-m", "prefect", "--no-prompt", *arguments]
        done = subprocess.run(command, env=served.env, cwd=served.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def run(name, **parameters):
        deployment = api.get(f"/deployments/name/{name}/{name}").json()
        created = api.post(f"/deployments/{deployment['id']}/create_flow_run", json={"parameters": parameters})
        prefect("worker", "start", "--pool", "triptych", "--run-once")
        return api.get(f"/flow_runs/{created.raise_for_status().json()['id']}").json()

    shutil.copy(Path(__file__).parents[2] / "prefect.yaml", served.folder)
    api.post("/work_pools/", json={"name": "triptych", "type": "process"}).raise_for_status()
    prefect("deploy", "--all")
    # The clock must not start a run of its own in the middle of the test.
    for name in ("keep-current", "keep-live"):
        scheduled = api.get(f"/deployments/name/{name}/{name}").json()
        (schedule,) = scheduled["schedules"]
        api.delete(f"/deployments/{scheduled['id']}/schedules/{schedule['id']}")
        assert api.get(f"/deployments/{scheduled['id']}/schedules").json() == []
    return run


def test_deployments_find_what_is_new_and_show_lost_work_as_a_failure(served, api, run_deployment):
    def pages(event):
        return [each.page() for each in triplet(event)]

    inbox = served.folder / "inbox"
    inbox.mkdir()
    fox, nyt, hpo = triplet(0)
    write_jsonl(inbox / "first.jsonl", [fox, hpo])
    (inbox / "times.TXT").write_bytes(WRITERS["lexisnexis.TXT"]([Document(nyt.title, nyt.day, nyt.text)]))
    (inbox / "notes.txt").write_text("Ask the library for more.")
    parameters = {"start_day": "2019-03-20", "import_folder": str(inbox)}
    with CommonCrawl({"CC-MAIN-2019-13": pages(1)}) as server:
        served.use(server)
        first = run_deployment("keep-current", **parameters)
        assert (first["state_type"], first["name"]) == ("COMPLETED", "new since 2019-03-20")

        server.add_crawl("CC-MAIN-2019-22", pages(1) + pages(2))
        write_jsonl(inbox / "second.jsonl", triplet(3))
        server.log.clear()
        assert run_deployment("keep-current", **parameters)["state_type"] == "COMPLETED"
        assert (len(server.requests(".warc.gz")), len(server.requests("2019-13"))) == (3, 0)
        assert served.rows("select count(*) from candidates where is_paper_pick") == [(4,)]
        assert served.rows("select counts ->> 'articles_imported' from runs") == [("3",), ("3",)]

        server.add_crawl("CC-MAIN-2019-26", pages(4))
        server.fail("403", ".warc.gz", times=None)
        write_jsonl(inbox / "third.jsonl", [*triplet(5), story("fox", 6).but(text="")])
        partly_lost = run_deployment("keep-current", **parameters)
        assert partly_lost["state_type"] == "FAILED"
        logs = api.post("/logs/filter", json={"logs": {"flow_run_id": {"any_": [partly_lost["id"]]}}}).json()
        assert [log for log in logs if "third.jsonl, line 4 is left out" in log["message"]]

        lost = run_deployment("backfill", first_day="2019-03-20", last_day="2019-03-27")
        assert (lost["state_type"], lost["name"]) == ("FAILED", "cc-main 2019-03-20 to 2019-03-27")

    # The Times has no feeds, and its newest article is of 2019.
    with NewsSites(served.folder) as sites:
        served.env |= sites.environment
        sites.publish(load_outlet("fox").feeds[0], [story("fox", 7, date.today())])
        quiet = run_deployment("keep-live")
    assert quiet["state_type"] == "FAILED"
    assert re.search("The panel nyt .* no feeds are listed for The New York Times", quiet["state"]["message"])
    assert f"{date.today() - timedelta(6)}" in (served.data_dir / "latest-report.html").read_text(encoding="utf-8")

    of_first = {"flow_runs": {"id": {"any_": [first["id"]]}}}
    assert {artifact["key"] for artifact in api.post("/artifacts/filter", json=of_first).json()} == {
        "funnel",
        "best-candidates",
    }

    def tasks_are_recorded():
        assert "align 2019-03" in {task["name"] for task in api.post("/task_runs/filter", json=of_first).json()}

    eventually(tasks_are_recorded)
    schema = api.get("/deployments/name/backfill/backfill").json()["parameter_openapi_schema"]["properties"]
    assert (schema["first_day"]["format"], schema["first_day"]["description"]) == (
        "date",
        "The first day of publication.",
    )
