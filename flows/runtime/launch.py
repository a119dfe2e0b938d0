"""Runs a flow from the command line or from Python, and leaves the caller's own Prefect and environment as they were.

launch = Launch()  # The private server starts, if one is needed.
...  # Whatever can be done meanwhile.
launch.flow("pipeline", "align", no_filter=True)
"""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any, ClassVar
from urllib.request import getproxies

from triptych.config.errors import TransientError, TriptychError
from triptych.flows.runtime.private_server import PrivateServer

_PREFECT_LOGGERS = ("prefect.flow_runs", "prefect.task_runs", "prefect.task_runner", "prefect.engine")


class Launch:
    _shared_server: ClassVar[PrivateServer | None] = None
    """One for the life of the process, so that a notebook waits for it only once."""

    def __init__(self) -> None:
        self._server = None
        if not os.environ.get("PREFECT_API_URL") and not _is_inside_a_flow():
            if not (Launch._shared_server and Launch._shared_server.is_running):
                Launch._shared_server = PrivateServer()
            self._server = Launch._shared_server

    def flow(self, module: str, name: str, /, **parameters: object) -> Any:
        """Run the flow of this name in a module of `triptych.flows`, and return its result."""
        with _environment({"DO_NOT_TRACK": "1", **_loopback_without_proxy()}), ExitStack() as stack:
            flow = getattr(import_module(f"triptych.flows.{module}"), name)
            if self._server:
                stack.enter_context(_connected_to(self._server))
            try:
                return flow(**parameters)
            except Exception as error:
                raise self._explained(error) from error.__cause__

    def _explained(self, error: Exception) -> Exception:
        import httpx

        # Our own requests raise our own errors, so one of httpx was Prefect's.
        if isinstance(error, TriptychError) or not isinstance(fault := error.__cause__ or error, httpx.HTTPError):
            return error
        if self._server:
            return self._server.failure()
        return TransientError(
            f"Cannot use the Prefect server at {os.environ.get('PREFECT_API_URL')} ({type(fault).__name__}). "
            "If it is your own, start it or unset PREFECT_API_URL; then run again."
        )


def _is_inside_a_flow() -> bool:
    """A call from the user's own flow or task becomes its subflow, on their server."""
    context = sys.modules.get("prefect.context")
    return bool(context and (context.FlowRunContext.get() or context.TaskRunContext.get()))


@contextmanager
def _connected_to(server: PrivateServer) -> Iterator[None]:
    from prefect import settings

    def is_users_own(record: logging.LogRecord) -> bool:
        return settings.get_current_settings().api.url != server.api_url

    updates: dict[Any, object] = {
        "home": server.home,
        "api.url": server.api_url,
        "api.key": None,
        "api.auth_string": server.password,
        "logging.to_api.enabled": False,
        "cloud.enable_orchestration_telemetry": False,
        "telemetry.enable_resource_metrics": False,
    }
    server.wait_until_ready()
    with settings.temporary_settings(updates), ExitStack() as stack:
        # Triptych shows its own progress and errors.
        for logger in map(logging.getLogger, _PREFECT_LOGGERS):
            logger.addFilter(is_users_own)
            stack.callback(logger.removeFilter, is_users_own)
        yield


def _loopback_without_proxy() -> dict[str, str]:
    """Libraries differ in which spelling of the variable they prefer, so both are set."""
    proxies = getproxies()
    if not proxies.keys() - {"no"} or proxies.get("no") == "*":
        return {}
    return dict.fromkeys(("no_proxy", "NO_PROXY"), ",".join(filter(None, [proxies.get("no"), "127.0.0.1,localhost"])))


@contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set variables for the length of the block. They are what Prefect has no setting for."""
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
