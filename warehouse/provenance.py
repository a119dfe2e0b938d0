"""Reads where an export's articles came from and how they were chosen, for its datasheet and its study file."""

import json
from dataclasses import dataclass

from triptych.config.study import StudySettings
from triptych.warehouse.panels import StoredPanels, stored_panels
from triptych.warehouse.samples import Sample, read_samples
from triptych.warehouse.session import Row, Session
from triptych.warehouse.study import named_study


@dataclass(frozen=True)
class Provenance:
    study: StudySettings
    panels: StoredPanels
    versions: dict[str, list[str]]
    """Of each part of the code and each model, all that the study's runs have used, the earliest first."""
    contents: Row
    years: list[Row]
    sources: list[Row]
    funnel: list[Row]
    partial_crawls: list[Row]
    samples: list[Sample]
    """The sample that is exported, or else all of the study's."""


def read_provenance(session: Session, sample: str | None) -> Provenance:
    """Reads the provenance of the export that this session has gathered."""
    versions: dict[str, dict[str, None]] = {}
    for row in session.rows("export/versions"):
        for part, version in json.loads(row["versions"]).items():
            versions.setdefault(part, {})[version] = None
    return Provenance(
        study=named_study(session),
        panels=stored_panels(session),
        versions={part: list(used) for part, used in versions.items()},
        contents=session.rows("export/contents")[0],
        years=session.rows("export/years"),
        sources=session.rows("export/sources"),
        funnel=session.rows("export/funnel"),
        partial_crawls=session.rows("export/partial_crawls"),
        samples=read_samples(session, sample),
    )
