"""The step that compares the articles of the triplets that are new or have changed."""

from prefect import task

from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN
from triptych.tasks.comparison.updating import compare_changed


@task(**BATCH_OPTIONS)
def compare() -> None:
    """Match sentences and quotations within triplets, and count the outlets' words."""
    run = CURRENT_RUN.get()
    run.count(triplets_compared=compare_changed(run.store, run.workers).newly_compared)
