"""Records in gzip members: one to a member as Common Crawl stores them, or a whole file in one."""

import zlib
from contextlib import closing

from isal import isal_zlib

from triptych.tasks.sources.archives.heads import MAX_HEAD_BYTES, MAX_RECORD_BYTES, Head, Record, read_head
from triptych.tasks.sources.archives.layout import Layout, Step, Wanted
from triptych.tasks.sources.archives.uncompressed import PlainArc, PlainWarc
from triptych.tasks.sources.archives.window import Chunks, Window

GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_WBITS = 31
_FEED_BYTES = 1 << 15


class Inflation:
    """The content of the member at a position. Once it is read through, `end` is set if the checksum held."""

    def __init__(self, window: Window, position: int) -> None:
        self._window, self._position = window, position
        self.end: int | None = None

    def chunks(self, release: bool = False) -> Chunks:
        """Yield the member's unpacked bytes, as far as they are sound."""
        inflater, position = isal_zlib.decompressobj(GZIP_WBITS), self._position
        while not inflater.eof and (data := self._window.read(position, _FEED_BYTES)):
            position += len(data)
            try:
                yield inflater.decompress(data)  # Deflate grows about a thousandfold at most.
            except isal_zlib.error:  # type: ignore[misc]  # Its stubs declare an instance.
                return
            if release:
                self._window.release(position - len(data))
        if inflater.eof:
            self.end = position - len(inflater.unused_data)

    def read(self, limit: int) -> bytes:
        """Stops soon after `limit` bytes."""
        chunks, size = [], 0
        for chunk in self.chunks():
            chunks.append(chunk)
            if (size := size + len(chunk)) > limit:
                break
        return b"".join(chunks)


class Gzipped(Layout):
    marker = GZIP_MAGIC

    def head_at(self, position: int) -> Head | None:
        for compressed, inflated in ((1024, 1024), (MAX_HEAD_BYTES, 4096), (MAX_HEAD_BYTES, MAX_HEAD_BYTES)):
            try:  # zlib, because ISA-L takes longer to set up and inflates ahead of what is asked.
                opening = zlib.decompressobj(GZIP_WBITS).decompress(self.window.read(position, compressed), inflated)
            except zlib.error:
                return None
            if head := read_head(opening):
                return head
        return None

    def step(self, position: int, head: Head, wanted: Wanted) -> Step:
        is_wanted = head.is_capture and wanted(head.url)
        after = None if is_wanted else self._skip(position, head)
        if after is None:
            member = Inflation(self.window, position)
            content = member.read(MAX_RECORD_BYTES)
            after = member.end
            is_continued = after is not None and len(content) < head.size and not head.is_arc
            if is_continued or head.size > MAX_RECORD_BYTES or _holds_another(content, head):
                return (yield from self._step_through(position, head, wanted))
            if is_wanted and len(content) > MAX_RECORD_BYTES:
                yield Record(head, position, None)
                return self.next_start(position + 1) or position
            if is_wanted and after is not None:
                # The checksum vouches for the whole member, where old ARC headers often give a wrong length.
                yield Record(head, position, content.removesuffix(head.closing))
        if after is not None and head.is_capture and not is_wanted:
            yield "other_site"
        return after

    def _skip(self, position: int, head: Head) -> int | None:
        """Find a member's end without inflating it: its last four bytes give its inflated size."""
        size = head.size + len(head.closing)
        if size > MAX_RECORD_BYTES:
            return None
        most = size + size // 8 + 1024
        after = self.window.find(GZIP_MAGIC, position + 18, position + most, keep=2 * MAX_RECORD_BYTES)
        return after if after and self.window.read(after - 4, 4) == size.to_bytes(4, "little") else None

    def _step_through(self, position: int, head: Head, wanted: Wanted) -> Step:
        """Read as one stream this member and those after it that start in mid-record."""
        end: int | None = None

        def inflate_from(skipped: int) -> Chunks:
            nonlocal end
            end = position
            while end is not None and (end == position or self._is_continuation(end)):
                member = Inflation(self.window, end)
                for chunk in member.chunks(release=True):
                    yield chunk[skipped:]
                    skipped = max(0, skipped - len(chunk))
                end = member.end

        finding = None
        with closing(Window(inflate_from)) as content:
            for finding in (PlainArc if head.is_arc else PlainWarc)(content).walk(wanted):
                yield finding._replace(offset=position) if isinstance(finding, Record) else finding
        if end is None and finding == "damaged":  # Counted already.
            return self.next_start(position + 1) or position
        return end

    def _is_continuation(self, position: int) -> bool:
        return self.window.read(position, 3) == GZIP_MAGIC and not self.head_at(position)


def _holds_another(content: bytes, head: Head) -> bool:
    following = content[head.size : head.size + MAX_HEAD_BYTES].lstrip(b"\r\n")
    if head.is_arc:  # Its length may be a little off.
        return any(map(read_head, following.splitlines(keepends=True)[:4]))
    return content.find(b"\nWARC/", head.size - 1) >= 0 or following.startswith(b"WARC/")
