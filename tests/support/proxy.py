"""nginx on loopback as an HTTPS proxy, with the settings that docs/guide/serving.md gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.prefect_server import eventually, free_port

DOCS = Path(__file__).parents[2] / "docs" / "guide" / "serving.md"
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    {folders}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


def self_signed(folder):
    """Makes a certificate for 127.0.0.1 and its key in a new folder, and returns their paths."""
    if not shutil.which("openssl"):
        pytest.skip("Install openssl.")
    folder.mkdir()
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run([*command.split(), *files.split()], cwd=folder, check=True)
    return folder / "cert.pem", folder / "key.pem"


@contextmanager
def https_proxy(folder, upstream):
    """Yields the proxy's address. Its certificate is made here, so a browser must be told to accept it."""
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("Install nginx.")
    self_signed(folder)
    location = re.search(r"```nginx\n(.*?)```", DOCS.read_text(), re.DOTALL)[1]
    folders = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    port, location = free_port(), location.replace("http://127.0.0.1:8000", upstream.rstrip("/"))
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, folders=folders, location=location))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            eventually(lambda: socket.create_connection(("127.0.0.1", port)).close(), 60)
            yield f"https://127.0.0.1:{port}/"
        finally:
            server.terminate()
