"""Reads a page that a browser or a downloader has saved, with the rules that read a crawled one."""

import email
import email.policy
import re
from html import unescape

from triptych.tasks.addresses.address import outlet_of
from triptych.tasks.extraction.extract import extract
from triptych.tasks.sources.article_files.files import NoArticles
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.page import Page


def _attribute(tag: str, marked: str, wanted: str) -> re.Pattern[str]:
    mark = rf"""(?=[^<>]{{0,2000}}=\s*["']?{marked}["'\s>])"""
    return re.compile(rf"""<{tag}\s{mark}[^<>]{{0,2000}}?\b{wanted}\s*=\s*["']?([^"'<>]+)""", re.I)


_ADDRESSES = (
    _attribute("link", "canonical", "href"),
    _attribute("meta", "og:url", "content"),
    # The comments that browsers, and the SingleFile extension, put at the top.
    re.compile(r"saved from url=\(\d+\)(\S+)|Page saved with SingleFile\s+url: (\S+)"),
)
_SITE_NAME = _attribute("meta", "og:site_name", "content")
_WAYBACK = re.compile(r"^(?:(?:https?:)?//web\.archive\.org)?/web/\d+\w*/")


def page_record(name: str, html: bytes, publications: Publications, saved_from: str = "") -> Record:
    """Return the article of a page. Its outlet is found by the address or the site's name that the page states."""
    markup = html.decode(errors="replace")
    stated = ["".join(found.groups("")) for pattern in _ADDRESSES if (found := pattern.search(markup))]
    cleaned = (_WAYBACK.sub("", unescape(each).strip()).partition(" ")[0] for each in (*stated, saved_from))
    urls = [f"https:{url}" if url.startswith("//") else url for url in cleaned if url.startswith(("http", "//"))]
    site = unescape(found[1]) if (found := _SITE_NAME.search(markup)) else ""
    if not urls and not site:
        raise NoArticles(
            f"{name} is a web page that states neither its address nor its site, so its outlet is unknown. "
            "Save it again from the browser as a complete page, or put its text in a table."
        )
    # The canonical address of a syndicated story is another site's.
    url = next((each for each in urls if outlet_of(each, publications.outlets)), "".join(urls[:1]))
    outlet = outlet_of(url, publications.outlets) if url else publications.outlet_named(site)
    if not outlet:
        return Record(1, {"url": url, "outlet": "" if url else site})
    page = extract(Page(url or f"https://{outlet.domains[0]}/an-article-saved-without-its-address.html", html), outlet)
    if page.defect:
        return Record(1, {}, f"it is not a whole, dated article ({page.defect}): {page.defect_evidence}")
    fields = {"url": url, "outlet": outlet.key, "title": page.title, "date": page.published_on, "text": page.text}
    fields |= {"section": page.section, "byline": page.byline}
    return Record(1, fields, page=page)


def mhtml_record(name: str, content: bytes, publications: Publications) -> Record:
    """Return the article of a page that was saved as a single file."""
    parts = email.message_from_bytes(content, policy=email.policy.default).walk()
    if not (page := next((part for part in parts if part.get_content_type() == "text/html"), None)):
        raise NoArticles(f"{name} is a MIME archive without a web page in it. Save the page again.")
    html = page.get_payload(decode=True)
    assert isinstance(html, bytes)
    return page_record(name, html, publications, str(page.get("Content-Location", "")))
