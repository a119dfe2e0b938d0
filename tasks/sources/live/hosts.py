"""Keeps the addresses that sites supply, in feeds and redirects, from leading into the user's own network."""

import socket
from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

import httpx

from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import outlet_of


def is_own(url: httpx.URL, outlet: Outlet) -> bool:
    """Tell whether an address is within an outlet's domains."""
    return outlet_of(f"//{url.raw_host.decode()}", (outlet,)) is not None


def may_be_asked(url: httpx.URL, outlet: Outlet) -> bool:
    """Tell whether a host is on the internet, or else is one that the outlet's rules plainly name."""
    if (verdict := _verdict_by_name(url, outlet)) is not None:
        return verdict
    try:
        return all(ip_address(found[4][0]).is_global for found in socket.getaddrinfo(url.raw_host.decode(), None))
    except OSError:
        return True  # The request will say that there is no such host.


def may_be_sent_to(peer: str, url: httpx.URL, outlet: Outlet) -> bool:
    """Tell the same of the IP address that a connection has reached, since a name server can change its answer."""
    return _verdict_by_name(url, outlet) or ip_address(peer).is_global


def _verdict_by_name(url: httpx.URL, outlet: Outlet) -> bool | None:
    """None leaves it to the host's IP address."""
    if any(feed.lower().split("/")[2] == url.netloc.decode() for feed in outlet.feeds or ()):
        return True
    host = url.raw_host.decode().rstrip(".")
    ending = host.rpartition(".")[2]
    if "." not in host or not ending[:1].isalpha() or ending in ("localhost", "local", "internal"):
        return is_own(url, outlet)
    if getproxies().keys() & {url.scheme, "all"} and not proxy_bypass(host):
        return True  # The proxy resolves the name, which this machine may be unable to do.
    return None
