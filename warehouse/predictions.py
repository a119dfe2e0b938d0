"""Reads what the report shows of models' predictions."""

from triptych.warehouse.session import Row, Session


def outlet_shares(session: Session) -> list[Row]:
    """Return the share of each outlet's sentences that each model finds biased, with the model's measured precision."""
    return session.rows("detection/outlet_shares")
