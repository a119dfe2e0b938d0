"""The page of events, each with every outlet's headline or gap, and the timeline of one running story."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from triptych.app.web.curation.navigation import Day, Trail
from triptych.app.web.pages import BLANK_IS_NONE, PageNumber, Search, ThisSite, address_of, page
from triptych.config.errors import TriptychError
from triptych.config.run_options import DateRange
from triptych.warehouse.curation.events import find_events, find_story, largest_stories
from triptych.warehouse.panels import stored_panels

router = APIRouter()


@router.get("/events")
def list_events(
    request: Request,
    site: ThisSite,
    search: Search = "",
    since: Day = None,
    until: Day = None,
    story: str = "",
    lacking: str = "",
    only_not_found: bool = False,
    least_outlets: Annotated[Annotated[int, Query(ge=1, le=1000)] | None, BLANK_IS_NONE] = None,
    page_number: PageNumber = 1,
) -> Response:
    """Lists one page of events by day. `lacking` is the key of an outlet or a panel that has no report on them."""
    with site.store.reading() as session:
        panels = stored_panels(session)
        outlets = panels.outlets_under(lacking) if lacking else ()
        if not panels.names.keys() >= set(outlets):
            raise TriptychError(f"The study has no outlet or panel “{lacking}”. Choose one on the Events page.")
        dates, shown_story = DateRange.between(since, until), find_story(session, story) if story else None
        # Of two outlets, only one can report what the other lacks.
        least = least_outlets or (1 if story else max(1, min(2, len(panels.names) - len(outlets))))
        events, paging = find_events(
            session,
            page_number,
            dates=dates,
            words=search,
            least_outlets=least,
            lacking=outlets,
            only_not_found=only_not_found,
            story_id=story,
        )
        stories = [] if story else largest_stories(session, dates)
    return page(
        request,
        "curation/events.html",
        panels=panels,
        events=events,
        story=shown_story,
        stories=stories,
        paging=paging,
        search=search,
        since=since,
        until=until,
        lacking=lacking,
        only_not_found=only_not_found,
        least_outlets=least_outlets,
        least=least,
        trail=Trail(back=address_of(request)),
    )
