"""A Prefect server on loopback for users who run none of their own. It ends with the process that started it.

Prefect's implicit server is slow to start, starts again in each worker, and hangs on Ctrl-C. This one forgets
everything when it ends; the warehouse's `runs` table is the lasting record.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from tempfile import TemporaryFile, gettempdir, mkdtemp

from triptych.config.errors import TransientError

_BYTES_NEEDED = 20 * 2**20
_SERVER_SETTINGS = {
    "DO_NOT_TRACK": "1",
    "PYDANTIC_DISABLE_PLUGINS": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_UI_ENABLED": "false",
    # Nobody can look at this server's history, and it has no automations.
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
}


class PrivateServer:
    """A Prefect server in a process of its own. It starts at once, so that the caller can import Prefect meanwhile."""

    def __init__(self) -> None:
        self.home = mkdtemp(prefix="triptych-prefect-")
        self.password = f"triptych:{secrets.token_hex()}"
        self._errors = TemporaryFile()  # noqa: SIM115
        self._is_ready = False
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
        own = {
            "PREFECT_HOME": self.home,
            "PREFECT_SERVER_API_AUTH_STRING": self.password,
            "PREFECT_SERVER_DATABASE_CONNECTION_URL": f"sqlite+aiosqlite:///{self.home}/prefect.db",
        }
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.api_url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "triptych.flows.runtime.server_process", str(listener.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                env=inherited | _SERVER_SETTINGS | own,
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def wait_until_ready(self) -> None:
        """Wait for the line that the server prints when it takes requests, or raise with its error."""
        assert self._process.stdout
        if not self._is_ready and b"ready\n" not in iter(self._process.stdout.readline, b""):
            self._process.wait()
            raise self.failure()
        self._is_ready = True

    def stop(self) -> None:
        """End the server, which removes its own folder."""
        self._process.communicate()

    def failure(self) -> TransientError:
        """Return an error that quotes the server's last error."""
        if shutil.disk_usage(gettempdir()).free < _BYTES_NEEDED:  # Its errors could not be written either.
            return TransientError(
                f"The private Prefect server failed, and the disk of the temporary folder {gettempdir()} is full. "
                "Free some space there, or set TMPDIR to another folder, and run again."
            )
        self._errors.seek(0)
        lines = [line for line in self._errors.read().decode(errors="replace").splitlines() if line.strip()]
        cause = next((line for line in reversed(lines) if "Error" in line), "".join(lines[-1:])) or "it said nothing"
        return TransientError(
            f"The private Prefect server failed: {cause.strip()[:500]}. Run again; if it fails again, install the "
            "version of Prefect in constraints.txt, or set PREFECT_API_URL to a server of your own."
        )
