import time
from concurrent.futures import ThreadPoolExecutor

from support.analysts import Analyst, published
from support.common_crawl import CommonCrawl
from support.curation import members_for
from support.news import stories, story, triplet
from support.warc import warc
from support.warehouse import align, land, new_store
from triptych.warehouse.publishing import publish

DECIDED = "select candidate_id, status from candidates where status in ('approved', 'rejected')"
APPROVED_TEXTS = "select url, text from triplet_articles"


def test_analysts_curators_and_a_run_leave_each_other_alone(served):
    store = new_store(served.data_dir)
    land(store, stories(6), source="archive")
    align(store)
    ids = [members_for(store, triplet(event)).candidate_id for event in range(6)]
    publish(store)
    served("decide", ids[0], "approve", "--by", "Ada")
    writer = Analyst(store)
    writer.do("create table notes as select 'before' as note")

    def curate(name, action, candidates):
        for candidate_id in candidates:
            served("decide", candidate_id, action, "--by", name)

    crawl = {"CC-MAIN-2019-13": [each.page() for each in stories(10)[18:]]}
    with CommonCrawl(crawl) as server, ThreadPoolExecutor() as people:
        served.use(server)
        served.set(requests_per_second=2, workers=1)
        run = people.submit(served, "run", "--from", "2019-03-20", "--to", "2019-03-31")
        while not (server.requests(".warc.gz") or run.done()):
            time.sleep(0.05)
        ada = people.submit(curate, "Ada", "approve", ids[1:3])
        ben = people.submit(curate, "Ben", "reject", ids[3:5])
        ada.result()
        writer.do("insert into notes values ('during')")
        assert writer("select count(*) from articles") in ([[18]], [[30]])
        writer.kill()
        ben.result()
        curate("Ben", "reject", ids[5:])
        run.result()

    decided = set(zip(ids, ["approved"] * 3 + ["rejected"] * 3, strict=True))
    assert set(published(store, DECIDED)) == decided
    assert published(store, "select count(text) from articles") == [(30,)]

    # Fuller copies of the approved articles arrive, under limits that keep none of the old ones.
    fuller = [story(each.outlet, event, words=400) for event in range(3) for each in triplet(event)]
    (served.folder / "later.warc.gz").write_bytes(warc([each.page(30) for each in fuller]))
    served("run", "--warc", "later.warc.gz", "--min-words", 300, "--window-days", 1, "--lead-sentences", 2)

    assert set(published(store, "select text from articles where verdict = 'kept'")) == {(a.text,) for a in fuller}
    assert set(published(store, DECIDED)) == decided
    assert set(published(store, APPROVED_TEXTS)) == {(each.url, each.text) for each in stories(3)}
    assert published(store, "from notes") == [("before",), ("during",)]
