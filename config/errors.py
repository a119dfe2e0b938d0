"""The errors that users see."""

import errno
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""The errors of a write that has met the end of a disk, a quota or a limit on files."""


class TriptychError(Exception):
    """Shown as one line, without a traceback: the message names the cause and the next step."""


class UsageError(TriptychError):
    """Arguments that do not go together."""


class TransientError(TriptychError):
    """Work that failed for now, such as a server that kept refusing. A later run retries it."""


class ServerUnavailable(TransientError):
    """A server is down, so the rest of the step is left to a later run."""


class Blocked(ServerUnavailable):
    """A server has blocked this machine, so the run sends no further request."""


class RequestLimitReached(ServerUnavailable):
    """The run has made as many requests as it was allowed. That stops it, and is no failure."""


def first_problem(error: "ValidationError") -> str:
    """Return one line of a validation error: the field and what is wrong with it."""
    problem = error.errors()[0]
    field = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
