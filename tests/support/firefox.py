"""The system's Firefox, driven through Marionette. Playwright needs a Firefox that it has patched itself."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import count, takewhile

import pytest

from support.prefect_server import eventually

KEYS = {"Enter": "\ue007", "Escape": "\ue00c"}
# Without names, the browser's own services cannot be reached. The pages are at a loopback address.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "fission.autostart": False}


class Firefox:
    def __init__(self, connection):
        self._stream, self._numbers = connection.makefile("rwb"), count(1)
        self._read()
        self.command("NewSession", timeouts={"implicit": 60_000})

    def command(self, name, **parameters):
        message = json.dumps([0, next(self._numbers), f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result

    def goto(self, address):
        self.command("Navigate", url=address)

    def evaluate(self, expression):
        return self.command("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def wait_for(self, selector, text="", field="textContent"):
        """Waits until the page's scripts have run and an element holds some text."""

        def check():
            found = f"document.querySelector({json.dumps(selector)}).{field}"
            assert text in self.evaluate(f"document.readyState === 'complete' && {found}")

        eventually(check, 60)

    def press(self, *keys):
        """Each is the name of a key, or text to type."""
        typed = "".join(KEYS.get(key, key) for key in keys)
        actions = [{"type": kind, "value": key} for key in typed for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def double_click(self, selector):
        target = self.command("FindElement", using="css selector", value=selector)["value"]
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")] * 2
        actions = [{"type": "pointerMove", "origin": target, "x": 0, "y": 0}, *clicks]
        self.command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def drag_across(self, selector):
        """Drags from just left of an element to just right of it."""
        box = self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        start, end = (
            {"type": "pointerMove", "x": round(x), "y": round(box["top"] + 5)}
            for x in (box["left"] - 2, box["right"] + 2)
        )
        actions = [start, {"type": "pointerDown", "button": 0}, end, {"type": "pointerUp", "button": 0}]
        self.command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def _read(self):
        length = b"".join(takewhile(bytes.isdigit, iter(lambda: self._stream.read(1), b"")))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Install Firefox.")
    profile.mkdir()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            port = eventually(lambda: int((profile / "MarionetteActivePort").read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
