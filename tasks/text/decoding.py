"""Turns the bytes of a page or a file into text."""

from contextlib import suppress


def as_utf8(html: bytes) -> bytes:
    """Return a page in UTF-8. Its bytes decide how it is read, since declared charsets are too often false."""
    with suppress(UnicodeDecodeError):
        html.decode()
        return html
    import ftfy  # Slow to import, and needed by one page in a thousand.

    # One stray byte makes a UTF-8 page read as Windows-1252, which garbles its other characters.
    return ftfy.fixes.decode_inconsistent_utf8(ftfy.guess_bytes(html)[0]).encode(errors="replace")
