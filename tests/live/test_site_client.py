"""Single requests to an imitated site: its robots.txt, its pace, its redirects and its refusals."""

import gzip
import socket
import time
from itertools import pairwise

import pytest

from support.news_sites import NewsSites, redirect
from triptych.tasks.sources.live.site_client import MOST_BYTES, ROBOTS_BYTES, LeftForLater, NotFetched

SITE = "http://argus.example"
PAGE, ROBOTS = f"{SITE}/politics/a-story", f"{SITE}/robots.txt"
CLOSED = "User-agent: *\nDisallow: /"


def outcome(site_client, url=PAGE):
    try:
        return site_client.get(url).content().decode()
    except NotFetched as error:
        return error.outcome


def test_requests_say_who_we_are_and_go_through_either_proxy(sites, new_site_client):
    secure = PAGE.replace("http:", "https:")
    sites.pages |= {PAGE: "plain", secure: "secure"}
    assert [outcome(new_site_client(), url) for url in (PAGE, secure)] == ["plain", "secure"]
    (agent,) = {each.headers["User-Agent"] for each in sites.log}
    assert agent.startswith("triptych/") and "someone@university.example" in agent and "Mozilla" not in agent


@pytest.mark.parametrize(
    ("robots", "expected"),
    [
        (CLOSED, "disallowed"),
        (f"\ufeff{CLOSED}".replace("\n", "\r"), "disallowed"),
        (gzip.compress(CLOSED.encode()), "disallowed"),
        (f"{CLOSED}\nAllow: /politics/", "page"),
        ("User-agent: *\nDisallow: /*-story$", "disallowed"),
        ("User-agent: *\nAllow: /\n\nUser-agent: Triptych\nDisallow: /", "disallowed"),
        (f"{CLOSED}\n\nUser-agent: triptych\nDisallow:", "page"),
        ("User-agent: CCBot\nDisallow: /", "page"),
        ("<html>Not found</html>", "page"),
        *(((status, {}, CLOSED), "page") for status in (401, 403, 404, 410)),
        *(((status, {}, ""), "failed") for status in (500, 502)),
        *(((status, {}, ""), "to_fetch") for status in (429, 503)),
        (redirect("http://elsewhere.example/rules.txt"), "disallowed"),
        (redirect(ROBOTS), "page"),
        # The limit cuts this rule to "Allow: /", which must not count.
        (f"{CLOSED}\n#".ljust(ROBOTS_BYTES - len("\nAllow: /")).encode() + b"\nAllow: /help/", "disallowed"),
    ],
)
def test_robots_txt_is_read_as_rfc_9309_has_it(sites, new_site_client, robots, expected):
    sites.pages |= {PAGE: "page", ROBOTS: robots, "http://elsewhere.example/rules.txt": CLOSED}
    assert outcome(new_site_client()) == expected
    assert bool(sites.asked(PAGE)) == (expected == "page")


def test_robots_txt_is_kept_for_a_day_but_a_failure_for_one_run(sites, new_site_client, monkeypatch):
    sites.pages |= {PAGE: "page", ROBOTS: (500, {}, "")}
    site_client = new_site_client()
    assert [outcome(site_client), outcome(site_client)] == ["failed", "failed"]
    sites.pages[ROBOTS] = ""
    assert outcome(new_site_client()) == "page"
    sites.pages[ROBOTS] = CLOSED
    assert (outcome(new_site_client()), len(sites.asked(ROBOTS))) == ("page", 2)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 24 * 3600)
    assert outcome(new_site_client()) == "disallowed"


def test_a_redirect_must_pass_the_robots_txt_of_its_own_host(sites, new_site_client):
    sites.pages |= {PAGE: redirect("//m.argus.example/a"), "http://m.argus.example/robots.txt": CLOSED}
    assert (outcome(new_site_client()), sites.asked("m.argus.example/a")) == ("disallowed", [])


@pytest.mark.parametrize(("rate", "robots"), [(10, ""), (2000, "User-agent: *\nCrawl-delay: 0.1")])
def test_the_pace_holds_from_run_to_run(sites, new_site_client, rate, robots):
    sites.pages |= {PAGE: "page", ROBOTS: robots}
    assert [outcome(new_site_client(rate)) for _ in range(3)] == ["page"] * 3
    assert min(later.at - earlier.at for earlier, later in pairwise(sites.log)) > 0.09


@pytest.mark.parametrize("status", [403, 429, 503])
def test_a_long_retry_after_holds_for_later_runs_too(sites, new_site_client, status):
    sites.pages[PAGE] = (status, {"Retry-After": "7200"}, "")
    assert outcome(new_site_client()) in ("refused", "to_fetch")
    with pytest.raises(LeftForLater, match="asks for a wait of"):
        new_site_client().get(f"{SITE}/another")
    assert sites.asked() == [ROBOTS, PAGE]


def test_no_wait_goes_far_past_the_end_of_the_run(sites, new_site_client):
    sites.pages |= {PAGE: "page", ROBOTS: "User-agent: *\nCrawl-delay: 100"}
    site_client = new_site_client()
    site_client.deadline = time.monotonic() + 30
    assert outcome(site_client) == "to_fetch"


@pytest.mark.parametrize(
    ("page", "expected", "requests"),
    [
        ((429, {}, ""), "to_fetch", 3),
        *(((status, {}, "Pay up"), "refused", 1) for status in (202, 304, 401, 402, 403, 451)),
        ((410, {}, ""), "gone", 1),
        ((500, {}, ""), "failed", 1),
        ((200, {"Content-Length": 100, "Connection": "close"}, "cut"), "failed", 1),
        (b" " * (MOST_BYTES + 1), "too_large", 1),
        (redirect(PAGE), "refused", 6),
        (redirect("mailto:desk@argus.example"), "other_site", 1),
    ],
)
def test_what_is_no_page_has_a_reason(sites, new_site_client, page, expected, requests):
    sites.pages[PAGE] = page
    assert (outcome(new_site_client()), len(sites.asked(PAGE))) == (expected, requests)


def test_a_site_cannot_lead_to_a_private_host_but_the_user_can_name_one(sites, new_site_client, monkeypatch):
    with NewsSites() as private:
        private.pages["/rss"] = "private"
        port = private.url.rpartition(":")[2]
        # One of the outlet's own subdomains resolves to this machine, and is asked without the proxy.
        monkeypatch.setenv("no_proxy", "127.0.0.1,localhost,inside.argus.example")
        monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest, ask=socket.getaddrinfo: ask("127.0.0.1", *rest))
        for host in ("127.0.0.1", "localhost", "inside.argus.example"):
            sites.pages[PAGE] = redirect(f"http://{host}:{port}/rss")
            assert outcome(new_site_client()) == outcome(new_site_client(), f"http://{host}:{port}/rss") == "other_site"
        assert not private.log
        assert outcome(new_site_client(feeds=[f"{private.url}/rss"]), f"{private.url}/rss") == "private"


def test_a_name_that_turns_private_after_it_was_checked_is_sent_nothing(new_site_client, monkeypatch):
    def resolve(host, port, *rest, ask=socket.getaddrinfo):
        # The check asks without a port, and connects to nothing.
        return ask("127.0.0.1", port, *rest) if port else [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("1.2.3.4", 0))]

    with NewsSites() as private:
        monkeypatch.setenv("no_proxy", "127.0.0.1,inside.argus.example")
        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        with pytest.raises(NotFetched, match="not a public site"):
            new_site_client().get(f"http://inside.argus.example:{private.url.rpartition(':')[2]}/rss")
        assert not private.log
