"""The pages on a real server, and a real Chromium to visit them."""

import shutil
import signal
import socket
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from triptych.app.web.application import create_app
from triptych.app.web.pages import Site

expect.set_options(timeout=60_000)

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAPTOP = {"width": 1366, "height": 768}


@contextmanager
def serving(product, *arguments):
    """Runs `triptych serve`, and yields its address. Afterwards the server must stop cleanly."""
    with product.start("serve", "--port", "0", *arguments) as server:
        try:
            address = server.stdout.readline().strip()
            assert address, server.stderr.read()
            yield address
        finally:
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=60)
            assert "Traceback" not in errors, errors
        assert server.returncode == 0, errors


class Pages:
    """The same application in a thread of this process, which starts far sooner and publishes nothing."""

    def __init__(self, store, accounts=None):
        self.site, self.port = Site(store, quota=10, accounts=accounts), 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        """After a stop, it starts afresh at the same address."""
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port, self._app = listener.getsockname()[1], create_app(self.site)
        self.address = f"http://127.0.0.1:{self.port}/"
        self._server = uvicorn.Server(uvicorn.Config(self._app, lifespan="off", ws="none", log_config=None))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]])
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._app.state.queues.stop()


@contextmanager
def chromium():
    """The system's, or else the one that `playwright install chromium` fetched."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            pytest.skip("Install Chromium, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def visiting(browser, address, name, path="/", **options):
    """A page in the window of a person who has given their name. No script of it may fail or be blocked."""
    faults = []
    with browser.new_context(viewport=LAPTOP, base_url=address, **options) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.set_default_timeout(60_000)
        if name:
            context.request.post("/sign-in", form={"name": name}, max_redirects=0)
        page.goto(path)
        yield page
    assert faults == []


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def follow(page, key):
    """Presses a key that leads to another page, whose own keys work only once its scripts have run."""
    with page.expect_navigation():
        page.keyboard.press(key)


def click_through(page, locator):
    with page.expect_navigation():
        locator.click()


def notice(page):
    return expect(page.locator("#notice"))


def alerts(page):
    return expect(page.locator("#alerts"))


@contextmanager
def client(address, name=None, **options):
    """For plain forms, without a browser."""
    with httpx.Client(base_url=address, follow_redirects=True, trust_env=False, timeout=60, **options) as http:
        if name:
            http.post("/sign-in", data={"name": name, "then": "/sign-in"}).raise_for_status()
        yield http
