"""The step that aligns every month whose articles, or whose method, have changed."""

from triptych.tasks.alignment.method import alignment_method
from triptych.tasks.alignment.month import align_month
from triptych.tasks.runs.run import Run
from triptych.tasks.workers.protocol import workers_for
from triptych.warehouse.alignment import StaleMonth, save_month, stale_months

ARTICLES_PER_SECOND = 2500


def align_changed(run: Run, unit: str | None = "months") -> None:
    """Find and store the candidates, duplicates and events of each month that is out of date, a task a month."""

    def align(month: StaleMonth) -> None:
        alignment = workers.call(align_month, month.articles(), month.first_day, run.study.rules)
        save_month(run.store, month, **vars(alignment))
        run.months_aligned.add(month.first_day)

    with stale_months(run.store, alignment_method(run.study.rules, run.request.no_filter)) as months:
        workers = workers_for(sum(month.article_count for month in months) / ARTICLES_PER_SECOND, run.workers)
        run.map("align", align, months, unit)
    run.record.counts["months_aligned"] = len(run.months_aligned)
