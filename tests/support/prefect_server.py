"""A real `prefect server start`, which most command tests share to save starting one each."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
from tenacity import Retrying, stop_after_delay, wait_fixed


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=120):
    """The first result of `check` that is not an exception."""
    return Retrying(stop=stop_after_delay(seconds), wait=wait_fixed(0.05), reraise=True)(check)


def prefect_environment(home):
    return {
        "PREFECT_HOME": str(home),
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "DO_NOT_TRACK": "1",
        "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
        "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "1000",
        # No test has a block or an automation, or reads Prefect's events.
        "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
        "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
        "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    }


@contextmanager
def running_prefect_server(home):
    port = free_port()
    api = f"http://127.0.0.1:{port}/api"
    command = [
        sys.executable,
        "-m",
        "prefect",
        "server",
        "start",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--no-ui",
    ]
    env = os.environ | prefect_environment(home) | {"PREFECT_API_URL": api}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            with httpx.Client() as client:  # A new one for each attempt would take the server's processor time.
                eventually(lambda: client.get(f"{api}/health").raise_for_status())
            yield api
        finally:
            server.kill()
