"""Studies in this process, which share one private Prefect server."""

from support.product import LICENSED, NOWHERE, RESULT_VIEWS
from triptych import Study


def study_on(data_dir, common_crawl=None, **settings):
    url = common_crawl.url if common_crawl else NOWHERE
    quick = {"requests_per_second": 2000, "index_requests_per_second": 2000, "workers": 1}
    licensed = {"outlets": LICENSED} if common_crawl else {}
    return Study(data_dir, index_url=url, archive_url=url, **quick | licensed | settings)


def results(study):
    return {view: study.sql(f"from {view} order by all").to_pylist() for view in RESULT_VIEWS}
