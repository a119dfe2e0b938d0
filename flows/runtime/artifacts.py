"""What a run leaves on its page in the Prefect UI."""

import re

from prefect.artifacts import create_table_artifact

from triptych.warehouse.overview import Summary

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|]")


def leave_artifacts(summary: Summary) -> None:
    """Show a run's summary in Prefect's UI."""
    create_table_artifact(summary.funnel, "funnel", "Everything in the warehouse, by stage and outcome.")
    best = [
        {
            "candidate": row["candidate_id"],
            "confidence": round(row["confidence"], 2),
            "outlet": row["outlet"],
            "published": str(row["published_on"]),
            # The UI renders cells as Markdown.
            "title": _MARKDOWN.sub(r"\\\g<0>", row["title"]),
        }
        for row in summary.best_candidates
    ]
    create_table_artifact(best, "best-candidates", "The most confident pending candidates, a row for each article.")
