"""Hashes content into short, stable ids."""

from hashlib import sha256


def fingerprint(*parts: object) -> str:
    """Return the first 16 hex digits of the SHA-256 of the parts, joined by newlines."""
    return sha256("\n".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:16]


def text_sha256(text: str) -> str:
    """Return the hash by which a body is known, in the warehouse and in exports."""
    return sha256(text.encode()).hexdigest()


def candidate_id(first_id: str, second_id: str, third_id: str) -> str:
    """Return the id of the candidate that three articles make. It comes from their ids, so it outlives every run."""
    return fingerprint(first_id, second_id, third_id)
