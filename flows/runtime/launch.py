"""Runs a flow from the command line or from Python, and leaves the caller's own Prefect and environment as they were.

with Launcher() as launcher:  # The private server starts, if one may be needed.
    from triptych.flows.pipeline import align  # Importing Prefect takes as long, so the two overlap.

    launcher.run(align, no_filter=True)
"""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec, Self, TypeVar
from urllib.request import getproxies

from triptych.config.errors import TransientError, TriptychError
from triptych.flows.runtime.private_server import PrivateServer

if TYPE_CHECKING:
    from prefect import Flow

P = ParamSpec("P")
T = TypeVar("T")

_PREFECT_LOGGERS = ("prefect.flow_runs", "prefect.task_runs", "prefect.task_runner", "prefect.engine")


class Launcher(ExitStack):
    """Runs flows on the user's own Prefect server if they have named one, and otherwise on a private one."""

    _private_server: ClassVar[PrivateServer | None] = None
    """One for the life of the process, so that a notebook waits for it only once."""

    def __enter__(self) -> Self:
        self._started = None
        is_running = Launcher._private_server and Launcher._private_server.is_running
        if not (is_running or _users_server() or _is_inside_a_flow()):
            self._started = Launcher._private_server = PrivateServer()
        self.enter_context(_environment({"DO_NOT_TRACK": "1", **_loopback_without_proxy()}))
        return self

    def run(self, flow: "Flow[P, T]", /, *args: P.args, **parameters: P.kwargs) -> T:
        """Run a flow, and return its result."""
        import httpx

        server = None if _users_server() or _is_inside_a_flow() else Launcher._private_server
        if self._started and not server:  # Only now, with Prefect imported, is its profile known.
            self._started.stop()
        with _connected_to(server) if server else nullcontext():
            try:
                return flow(*args, **parameters)
            except Exception as error:
                # Our own requests raise our own errors, so one of httpx was Prefect's.
                if isinstance(error, TriptychError) or not isinstance(
                    fault := error.__cause__ or error, httpx.HTTPError
                ):
                    raise
                raise server.failure() if server else _unreachable(fault) from fault


def _users_server() -> str | None:
    """Return the address of the user's server. Prefect's profile and settings files count once Prefect is imported."""
    if "prefect" not in sys.modules:
        return os.environ.get("PREFECT_API_URL")
    from prefect.settings import get_current_settings

    return get_current_settings().api.url or os.environ.get("PREFECT_API_URL")


def _unreachable(fault: BaseException) -> TransientError:
    return TransientError(
        f"Cannot use the Prefect server at {_users_server()} ({type(fault).__name__}). Start it, or take "
        "PREFECT_API_URL out of your environment and your Prefect profile; then run again."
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
