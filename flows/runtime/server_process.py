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


async def _prepare_database() -> None:
    """Prefect's migrations take seconds, so the empty database that they make is kept in the user's cache."""
    from prefect.server.database import provide_database_interface

    database = Path(os.environ["PREFECT_HOME"]) / "prefect.db"
    kept = user_cache_path("triptych") / f"prefect-{version('prefect')}-empty.db"
    with suppress(sqlite3.Error):
        _copy_database(kept, database)
        return
    database.unlink(missing_ok=True)
    await provide_database_interface().create_db()
    with suppress(OSError, sqlite3.Error):  # Without a cache, each start is only slower.
        kept.parent.mkdir(parents=True, exist_ok=True)
        _copy_database(database, draft := kept.with_suffix(f".{os.getpid()}"))
        draft.replace(kept)


def _copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as database:
        database.execute("select version_num from alembic_version")  # An empty or damaged file fails here.
        database.execute("vacuum into ?", [str(target)])


async def _serve(listener: socket.socket) -> None:
    import uvicorn
    from prefect.server.api.server import create_app

    await _prepare_database()
    server = uvicorn.Server(uvicorn.Config(create_app(ephemeral=True), log_level="error"))
    gc.freeze()
    gc.enable()
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    if server.started:
        print("ready", flush=True)
    await serving


if __name__ == "__main__":
    gc.disable()  # Importing makes no garbage, and looking for it takes a quarter of the time.
    Thread(target=_exit_with_parent, daemon=True).start()
    try:
        asyncio.run(_serve(socket.socket(fileno=int(sys.argv[1]))))
    finally:
        shutil.rmtree(os.environ["PREFECT_HOME"], ignore_errors=True)
