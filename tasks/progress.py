"""Progress bars, on standard error."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress_bar(description: str, unit: str | None, total: int | None = None) -> "tqdm[NoReturn]":
    """Return a bar, which stays hidden for quick work and without a unit. A log file gets a line now and then."""
    counted = "{n_fmt} of {total_fmt}{unit}, {remaining} left" if total else "{n_fmt}{unit}"
    # Any position but 0 is reached with cursor movements.
    seconds, layout, position = (
        (0.5, None, None) if sys.stderr.isatty() else (20, f"{{desc}}: {counted}{{postfix}}\n", 0)
    )
    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        disable=not unit,
        bar_format=layout,
        delay=seconds,
        mininterval=seconds,
        maxinterval=2 * seconds,
        miniters=0,
        position=position,
        smoothing=0,
    )
