"""Caches what the index has answered for a month, so that a rerun asks for nothing that it already has."""

import json
import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import TypeAdapter, ValidationError

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlets
from triptych.tasks.sources.common_crawl.cc_main.address_columns import address_revision
from triptych.tasks.sources.common_crawl.cc_main.listings import Listing, ListingPage, outlets_under
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.warehouse.scratch import replacing

LAPSE_DAYS = 30
"""After this long the index is asked again, because a publisher may have had captures removed from it."""

_CRAWLS = TypeAdapter(list[Crawl])


def is_fresh(file: Path) -> bool:
    """Tell whether a kept answer of the index exists and has not lapsed."""
    return file.exists() and time.time() - file.stat().st_mtime < LAPSE_DAYS * 86_400


class ListingCache:
    """A folder with a Parquet file for each page of each listing."""

    def __init__(self, store_folder: Path, index_url: str) -> None:
        self._store_folder = store_folder
        self._folder = store_folder / "listings"
        # Crawls carry their server's address, so each server's list is kept apart.
        self._crawls_file = self._folder / f"{quote(index_url, safe='')}.json"

    def crawls(self) -> list[Crawl]:
        """Return the kept list of crawls, or an empty one."""
        with suppress(FileNotFoundError, ValidationError):
            return _CRAWLS.validate_json(self._crawls_file.read_bytes())
        return []

    def has_fresh_crawls(self) -> bool:
        """Tell whether the kept list of crawls has not lapsed."""
        return is_fresh(self._crawls_file)

    def keep_crawls(self, crawls: list[Crawl]) -> None:
        """Save the list of crawls."""
        with replacing(self._crawls_file, self._store_folder) as draft:
            draft.write_bytes(_CRAWLS.dump_json(crawls))

    def page_count(self, listing: Listing) -> int | None:
        """Return None unless the listing has been counted within the month."""
        return int(file.read_text()) if is_fresh(file := self._count_file(listing)) else None

    def keep_page_count(self, listing: Listing, pages: int) -> None:
        """Save how many pages a listing has."""
        for file in self._count_file(listing).parent.glob("*.parquet"):
            if int(file.stem) >= pages:
                file.unlink()
        with replacing(self._count_file(listing), self._store_folder) as draft:
            draft.write_text(str(pages))

    def is_whole(self, listing: Listing) -> bool:
        """Tell whether every page of a listing is kept and fresh."""
        pages = self.page_count(listing)
        return pages is not None and all(is_fresh(self.page_file(ListingPage(listing, n))) for n in range(pages))

    def page_file(self, page: ListingPage) -> Path:
        """Return where the captures of a page are kept."""
        return self._count_file(page.listing).with_name(f"{page.number}.parquet")

    def bounds_of_pages(self, listing: Listing) -> dict[int, list[Any] | None]:
        """Return, for each page that is kept and fresh, the bounds that `download_page` noted."""
        files = filter(is_fresh, self._count_file(listing).parent.glob("*.parquet"))
        return {int(file.stem): json.loads(_metadata(file).get(b"bounds", b"null")) for file in files}

    def keep_page(self, page: ListingPage, captures: pa.Table) -> None:
        """Save the captures of one page of a listing."""
        with replacing(self.page_file(page), self._store_folder) as draft:
            pq.write_table(captures, draft, compression="zstd")

    def rewrite(self, file: Path, captures: pa.Table) -> None:
        """Replace a page's file without making it any fresher."""
        with replacing(file, self._store_folder) as draft:
            pq.write_table(captures, draft, compression="zstd")
            os.utime(draft, (time.time(), file.stat().st_mtime))

    def files(self, outlets: Outlets) -> list[Path]:
        """Return every kept page of these outlets' domains, of any crawl and any age."""
        domains = {domain for outlet in outlets for domain in outlet.domains}
        return sorted(file for domain in domains for file in self._folder.glob(f"*/{domain}/**/*.parquet"))

    def files_read_by_other_rules(self, outlets: Outlets) -> list[Path]:
        """Return the files whose addresses were read with other rules than today's."""
        domains = {domain for outlet in outlets for domain in outlet.domains}
        revisions = {domain: address_revision(outlets_under(domain, outlets)).encode() for domain in domains}
        return [f for f in self.files(outlets) if _metadata(f)[b"gate"] != revisions[self.domain_of(f)]]

    def domain_of(self, file: Path) -> str:
        """Return the domain that a kept file lists."""
        return file.relative_to(self._folder).parts[1]

    def _count_file(self, listing: Listing) -> Path:
        folder = self._folder / quote(listing.crawl.id, safe="") / listing.domain
        return (folder / fingerprint(listing.prefix) if listing.prefix else folder) / "page-count"


def _metadata(file: Path) -> dict[bytes, bytes]:
    status = file.stat()
    return _metadata_of_version(file, status.st_ino, status.st_ctime_ns)


@lru_cache(maxsize=50_000)
def _metadata_of_version(file: Path, *version: int) -> dict[bytes, bytes]:
    return dict(pq.read_schema(file).metadata)
