"""Compares the names of curators and annotators. A name in other capitals is the same person."""

from triptych.warehouse.session import Session


def is_same_person(name: str, other: str) -> bool:
    """Tells whether two names differ in capitals at most."""
    return name.lower() == other.lower()


def known_name(session: Session, name: str) -> str:
    """Returns a name in the capitals with which that person's work is stored, or as given for a newcomer."""
    return next((row["name"] for row in session.rows("curation/known_name", name=name)), name)
