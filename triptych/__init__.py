"""Triptych finds one political event as different news outlets each reported it. Start with `triptych.Study`."""

from typing import TYPE_CHECKING

from triptych.config.errors import TriptychError

if TYPE_CHECKING:
    from triptych.app.study import Study

__all__ = ["Study", "TriptychError"]


def __getattr__(name: str) -> object:
    # Worker processes import this package too, and have no use for the application.
    if name == "Study":
        from triptych.app.study import Study

        return Study
    raise AttributeError(f"module 'triptych' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
