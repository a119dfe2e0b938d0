"""The step that aligns every month whose articles, or whose method, have changed."""

from functools import partial

from prefect import task

from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.tasks.alignment.month import align_month
from triptych.tasks.alignment.window import alignment_method
from triptych.warehouse.months import StaleMonth, land_month, stale_months

MOST_ARTICLES_WITHOUT_WORKERS = 5000
"""A new day touches a month or two, and starting workers for those would take half as long again."""


def align_stale_months(run: Run, no_filter: bool, unit: str | None = "months") -> None:
    """Run the `align` task for each month that is out of date."""
    with stale_months(run.store, alignment_method(run.study.rules, no_filter)) as months:
        is_little = sum(month.article_count for month in months) <= MOST_ARTICLES_WITHOUT_WORKERS
        run.map(align, [{"month": month, "in_worker": not is_little} for month in months], unit)
    run.record.counts["months_aligned"] = len(run.months_aligned)


@task(task_run_name="align {month}", **BATCH_OPTIONS)
def align(month: StaleMonth, in_worker: bool) -> None:
    """Find one month's candidates, duplicates and events, and store them."""
    run = CURRENT_RUN.get()
    work = partial(align_month, month.articles(), month.first_day, run.study.rules)
    alignment = run.workers.call(work) if in_worker else work()
    land_month(run.store, month, alignment.candidates, alignment.duplicates, alignment.events)
    run.months_aligned.add(month.first_day)
