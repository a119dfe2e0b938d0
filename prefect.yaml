# Deployments for `prefect deploy --all`. docs/guide/scheduling.md has the steps.
name: triptych

deployments:
  - name: keep-current
    description: Every day, adds the crawls, CC-NEWS files and imported files that are new, then aligns.
    entrypoint: triptych.flows.pipeline.keep_current
    # The study's panels must be in the crawls since start_day, as fox,cbs,hpo may be. The default ones are not: the
    # Times has refused Common Crawl since 2023. `triptych outlets` shows who else has.
    parameters:
      start_day: "2026-01-01"
    schedules:
      - cron: "17 6 * * *"
        timezone: UTC
    # No concurrency limit: its lease would cancel a run when the server restarts, and overlapping runs are safe.
    work_pool: &pool
      name: triptych
      job_variables:
        env:
          DO_NOT_TRACK: "1"

  - name: keep-live
    description: Every hour, adds the articles that are new in the outlets' feeds, and reports on the last seven days.
    entrypoint: triptych.app.deployments.keep_live
    schedules:
      - cron: "23 * * * *"
        timezone: UTC
    work_pool: *pool

  - name: backfill
    description: Finds the triplets of a range of days. Start it by hand, with first_day and last_day.
    entrypoint: triptych.flows.pipeline.backfill
    work_pool: *pool
