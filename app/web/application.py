"""Builds the web application. A new area of pages adds its routers here, and its links to the menu in roles.py."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.sessions import SessionMiddleware

from triptych.app.web import signing_in, undoing
from triptych.app.web.accounts import cookie_secret
from triptych.app.web.analysis import pages as analysis
from triptych.app.web.annotation import adjudicating, annotating, sheets
from triptych.app.web.background_publishing import BackgroundPublisher
from triptych.app.web.curation import articles, decisions, entities, events, overview, queue
from triptych.app.web.curation.queue_cache import QueueCache
from triptych.app.web.errors import explain_errors
from triptych.app.web.guards import Guards
from triptych.app.web.pages import Site
from triptych.app.web.roles import Permission, requiring
from triptych.config.fingerprint import fingerprint

ROUTERS: dict[Permission, list[APIRouter]] = {
    "curate": [
        queue.router,
        decisions.router,
        undoing.router,
        articles.router,
        events.router,
        entities.router,
        overview.router,
        analysis.report_router,
    ],
    "annotate": [annotating.router, adjudicating.router, sheets.router],
    "compare": [analysis.agreement_router],
}


def create_app(site: Site) -> FastAPI:
    """Builds the web application of one warehouse."""
    publisher, queues = BackgroundPublisher(site.store), QueueCache(site.store)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with publisher.running():
            yield
            queues.stop()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.site, app.state.queues, app.state.undo_stacks = site, queues, defaultdict(undoing.UndoStacks)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.include_router(signing_in.router)
    for permission, routers in ROUTERS.items():
        # So no area can forget to ask who is there and what they may do, or to publish what they did.
        checks = [Depends(signing_in.current_person), Depends(requiring(permission)), Depends(publisher.watch)]
        for router in routers:
            app.include_router(router, dependencies=checks)
    explain_errors(app)
    # Browsers send a host's cookies to all its ports, so two warehouses need two names.
    cookie = f"triptych_{fingerprint(site.store.data_dir)}"
    app.add_middleware(SessionMiddleware, secret_key=cookie_secret(site.store), session_cookie=cookie)
    app.add_middleware(Guards, loopback_only=site.accounts is None)
    return app
