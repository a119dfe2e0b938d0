from datetime import date, timedelta
from itertools import permutations

from support.curation import fill
from support.events import BY_ALL, LONG_REPORT, NOT_BY_FOX, ON_A_QUIET_DAY, week
from support.news import story
from support.product import rows
from support.warehouse import align, land, new_store
from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.method import alignment_method
from triptych.tasks.alignment.month import align_month
from triptych.warehouse.alignment import save_month, stale_months
from triptych.warehouse.session import sql_files

PARTIAL_RUN = """
    insert into stored_runs values (
        'r', 'run', 'partial', now(), now(), '2019-03-21', '2019-03-22', '{"source": "cc-main"}', '{}', '{}', null
    )"""


def shared_events(store):
    query = (
        "select list(url) from event_articles join articles using (article_id) group by event_id having count(*) > 1"
    )
    return {frozenset(urls) for (urls,) in rows(store, query)}


def urls(*events):
    return {frozenset(each.url for each in event) for event in events}


def example(store, number):
    (query,) = (text for name, text in sql_files("examples").items() if name.startswith(f"{number}_"))
    return rows(store, query)


def test_every_article_of_any_length_is_in_one_event_and_an_editorial_in_none(store):
    copy = BY_ALL[0].but(url="https://www.foxnews.com/politics/another-slug")
    editorial = BY_ALL[1].but(url="https://www.nytimes.com/2019/03/20/opinion/the-vote.html")
    fill(store, [copy, editorial])
    assert shared_events(store) == urls([*BY_ALL, LONG_REPORT, copy], NOT_BY_FOX, ON_A_QUIET_DAY)
    assert rows(store, "select count(*), count(distinct article_id) from event_articles") == [(len(week()) + 1,) * 2]
    assert rows(store, f"from candidates where nyt_url = '{LONG_REPORT.url}'") == []
    joined = "candidates join candidate_events using (candidate_id) join events using (event_id)"
    assert rows(store, f"select articles, outlets from {joined} order by rank limit 1") == [(5, 3)]


def test_a_gap_counts_only_where_the_outlet_is_well_held(one_week):
    assert [(row[0], row[2]) for row in example(one_week, 20)] == [("fox", NOT_BY_FOX[0].title)]
    assert example(one_week, 21) == [("fox", 1, 1, 0), ("hpo", 1, 0, 1), ("nyt", 1, 0, 0)]


def test_who_is_first_and_who_stays(one_week):
    assert example(one_week, 22) == [("fox", 2, 0, 2), ("nyt", 3, 0, 3), ("hpo", 1, 0.5, 2)]
    assert example(one_week, 23) == [("nyt", 1.33, 1.33), ("fox", 1, 1), ("hpo", 1, 1)]


def test_a_partial_crawl_says_nothing_of_what_an_outlet_lacked(store):
    with store.writing() as session:
        session.connection.execute(PARTIAL_RUN)
    assert {status for (status,) in rows(store, "select status from event_coverage")} == {"reported", "too_little_data"}


def test_two_panels_have_events_and_no_candidates(tmp_path):
    store = new_store(tmp_path, panels="nyt,hpo")
    fill(store, [each for each in week() if each.outlet != "fox"])
    assert shared_events(store) == urls([*BY_ALL[1:], LONG_REPORT], NOT_BY_FOX)
    assert rows(store, "from candidates") == []


def test_an_event_across_two_months_is_one_whatever_the_order_of_runs(tmp_path):
    last_day = date(2019, 3, 31)
    reports = [
        story("fox", 0, last_day),
        story("nyt", 0, last_day + timedelta(1)),
        story("hpo", 0, last_day + timedelta(1)),
    ]
    results = []
    for order in permutations([reports[:1], reports[1:]]):
        results.append(store := new_store(tmp_path / order[0][0].outlet))
        for part in order:
            fill(store, part)
    results.append(store := new_store(tmp_path / "backwards"))
    land(store, reports)
    with stale_months(store, alignment_method(AlignmentRules(), False)) as months:
        for month in reversed(months):
            found = align_month(month.articles(), month.first_day, AlignmentRules())
            save_month(store, month, **vars(found))
    assert align(store) == []
    assert shared_events(store) == urls(reports)
    assert (
        len({str(rows(each, "from events join event_articles using (event_id) order by all")) for each in results}) == 1
    )
