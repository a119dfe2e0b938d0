"""Stores samples of candidates, and reads them with what has become of them."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import TYPE_CHECKING

from triptych.config.errors import TriptychError
from triptych.config.sampling import SampleDesign, sample_name
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class SampleAgreement:
    """How far two curators agree on a sample. The fields are the columns of the view `sample_agreement`."""

    pairs: int
    both_yes: int
    both_no: int
    differing: int
    agreement: float
    kappa: float | None


@dataclass(frozen=True)
class Sample:
    name: str
    design: SampleDesign
    population: int
    drawn: int
    doubles: int
    """How many go to two curators."""
    drawn_at: datetime
    strata: list[Row]
    """Each with its population, the number drawn, and those by their outcome."""
    agreement: SampleAgreement | None
    """None until two curators have judged a candidate."""

    def count(self, *outcomes: str) -> int:
        """Counts the candidates that have any of these outcomes, such as "approved" or "pending"."""
        return sum(row[outcome] for row in self.strata for outcome in outcomes)


def sample_names(session: Session) -> list[str]:
    """Returns the names of the study's samples, in alphabetical order."""
    return [row["sample"] for row in session.rows("samples/names")]


def check_sample(session: Session, name: str) -> None:
    """Refuses a name that no sample has."""
    if name not in (names := sample_names(session)):
        known = f"This study has {', '.join(names)}" if names else "This study has none"
        raise TriptychError(f"There is no sample {name}. {known}. `triptych sample NAME --size N` draws one.")


def read_samples(session: Session, name: str | None = None) -> list[Sample]:
    """Returns the sample of this name, or else every sample, the oldest first."""
    if name:
        check_sample(session, name := sample_name(name))
    return [_sample(session, row) for row in session.rows("samples/samples") if name in (None, row["sample"])]


def population_of(session: Session, design: SampleDesign) -> list[Row]:
    """Returns the best candidate of each event, or of each first article, among those that fit. The best is first."""
    return session.rows("samples/population", **asdict(design))


def add_sample(session: Session, name: str, design: SampleDesign, population: int, drawn: "pa.Table") -> None:
    """Stores a sample. `drawn` has each member's candidate_id, place, stratum, weight and is_double."""
    session.register(drawn=drawn)
    session.execute("samples/add_sample", sample=name, population=population, now=utc_now(), **asdict(design))


def _sample(session: Session, row: Row) -> Sample:
    name, row["stratify"] = row["sample"], tuple(row["stratify"])
    return Sample(
        name,
        SampleDesign(**{field.name: row[field.name] for field in fields(SampleDesign)}),
        row["population"],
        row["drawn"],
        row["doubles"],
        row["drawn_at"],
        session.rows("samples/strata", sample=name),
        next((SampleAgreement(**agreed) for agreed in session.rows("samples/agreement", sample=name)), None),
    )
