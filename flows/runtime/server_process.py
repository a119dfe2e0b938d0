"""The private Prefect server's own process. Its argument is the descriptor of a listening socket."""

import asyncio
import gc
import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from threading import Thread

from platformdirs import user_cache_path


def _exit_with_parent() -> None:
    """Standard input closes when the parent ends, even by kill -9."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(os.environ["PREFECT_HOME"], ignore_errors=True)
    os._exit(0)


def _copy_database(source: Path, target: Path) -> bool:
    """Copy an SQLite database, and tell whether there was a sound one with tables to copy."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as database:
        if database.execute("select 1 from sqlite_master").fetchone():
            database.execute("vacuum into ?", [str(target)])
            return True
    target.unlink(missing_ok=True)
    return False


def _keep_in_cache(database: Path, cached: Path) -> None:
    with suppress(OSError):  # Without a cache, each start is only slower.
        cached.parent.mkdir(parents=True, exist_ok=True)
        if _copy_database(database, draft := cached.with_suffix(f".{os.getpid()}")):
            draft.replace(cached)


async def _serve(listener: socket.socket) -> None:
    # Prefect's migrations take seconds, so the empty database that they make is kept in the user's cache.
    database = Path(os.environ["PREFECT_HOME"]) / "prefect.db"
    cached = user_cache_path("triptych") / f"prefect-{version('prefect')}-empty.db"
    is_cached = _copy_database(cached, database)
    os.environ["PREFECT_SERVER_DATABASE_MIGRATE_ON_START"] = str(not is_cached)

    import uvicorn

    # The one thing that Triptych takes from Prefect's internals, and the reason for its bound in pyproject.toml.
    # `prefect server start` cannot take a socket that is already open, or end with its parent.
    from prefect.server.api.server import create_app

    server = uvicorn.Server(uvicorn.Config(create_app(ephemeral=True), log_level="error"))
    gc.freeze()
    gc.enable()
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    if server.started:
        if not is_cached:
            _keep_in_cache(database, cached)
        print("ready", flush=True)
    await serving


if __name__ == "__main__":
    gc.disable()  # Importing makes no garbage, and looking for it takes a quarter of the time.
    Thread(target=_exit_with_parent, daemon=True).start()
    try:
        asyncio.run(_serve(socket.socket(fileno=int(sys.argv[1]))))
    finally:
        shutil.rmtree(os.environ["PREFECT_HOME"], ignore_errors=True)
