"""What each person last did on each screen, and the one route that takes it back.

An Undo button names the action that it means. So a second click, or a page that is out of date, undoes nothing else.
The stacks live in memory: after a restart there is nothing to undo, and a decision is withdrawn where it is shown.
"""

import secrets
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from triptych.app.web.pages import redirect
from triptych.app.web.signing_in import Person
from triptych.warehouse.curation.decisions import Conflict

MOST_REMEMBERED = 200

Screen = Literal["queue", "entities"]

router = APIRouter()


@dataclass
class Action:
    """Something that a person did, and the way to undo it."""

    label: str
    """What was done, to follow the word “Undo”."""
    address: str
    """Where its result can be seen."""
    revert: Callable[[], None]
    action_id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: Literal["done", "undone", "overtaken"] = "done"
    lock: Lock = field(default_factory=Lock)


class UndoStacks:
    """One person's actions on each screen."""

    def __init__(self) -> None:
        self._actions: defaultdict[Screen, deque[Action]] = defaultdict(lambda: deque(maxlen=MOST_REMEMBERED))

    def record(self, screen: Screen, action: Action) -> None:
        """Puts an action that has been stored on top of a screen's stack."""
        self._actions[screen].append(action)

    def button(self, screen: Screen) -> dict[str, str]:
        """Returns what a screen's Undo button says and sends. Both are empty if there is nothing to undo."""
        last = next((each for each in reversed(self._actions[screen].copy()) if each.state == "done"), None)
        return {"screen": screen, "action_id": last.action_id if last else "", "label": last.label if last else ""}

    def undo(self, screen: Screen, action_id: str) -> Action:
        """Takes an action back, unless that has been done. One that others have built on leaves the stack."""
        action = next((each for each in self._actions[screen].copy() if each.action_id == action_id), None)
        if not action or action.state == "overtaken":
            raise Conflict("That can no longer be undone from here, so nothing was changed. Reload the page.")
        with action.lock:
            if action.state == "done":
                try:
                    action.revert()
                except Conflict as conflict:
                    action.state = "overtaken"
                    raise Conflict(f"Cannot undo {action.label}. {conflict}") from conflict
                action.state = "undone"
        return action


async def _own_stacks(request: Request, person: Person) -> UndoStacks:
    stacks: defaultdict[str, UndoStacks] = request.app.state.undo_stacks
    return stacks[person.lower()]


OwnUndoStacks = Annotated[UndoStacks, Depends(_own_stacks)]


@router.post("/undo/{screen}")
def undo_action(
    request: Request, stacks: OwnUndoStacks, screen: Screen, action_id: Annotated[str, Form()] = ""
) -> Response:
    """Undoes the action that the button named, and shows what it was done to."""
    if not action_id:
        return redirect(request, "/" if screen == "queue" else f"/{screen}", "You have nothing to undo here.")
    action = stacks.undo(screen, action_id)
    return redirect(request, action.address, f"Undone: {action.label}.")
