"""Fetches one record by its byte range."""

from dataclasses import replace

from triptych.config.errors import TransientError
from triptych.tasks.sources.archives.buffer import SlidingBuffer
from triptych.tasks.sources.archives.formats import is_error_page, reader_for
from triptych.tasks.sources.archives.gzipped import GzipReader
from triptych.tasks.sources.archives.records import MAX_RECORD_BYTES
from triptych.tasks.sources.archives.responses import read_page
from triptych.tasks.sources.network.client import Client, Reply
from triptych.tasks.sources.network.replies import EmptyReply, NotFoundError, RetryableError
from triptych.tasks.sources.page import Page


def fetch_page(client: Client, archive_url: str, filename: str, offset: int, length: int) -> Page | str:
    """Return the page, or the reason why the record will never give one."""
    if length > MAX_RECORD_BYTES:
        return "too_large"

    def parse(reply: Reply) -> Page | str:
        if not reply.body and reply.status != 416:
            raise EmptyReply
        if is_error_page(reply.body) and reply.body:
            raise RetryableError("the server sent an error page in place of the record")
        if len(reply.body) < length:
            raise RetryableError(f"only {len(reply.body)} of the record's {length} bytes came")
        reader = reader_for(reply.body) or GzipReader(SlidingBuffer.over(reply.body))
        if reply.status != 206 and not reader.header_at(0):
            raise RetryableError("the server sent something other than the record")
        record = next(reader.walk(lambda url: True), "not_html")
        page = record if isinstance(record, str) else read_page(record)
        return page if isinstance(page, str) else replace(page, offset=offset)

    try:
        return client.get_range(f"{archive_url.rstrip('/')}/{filename}", offset, length, parse)
    except NotFoundError as error:  # The index says that it exists, so it must not be written off.
        raise TransientError(str(error)) from error
