"""The apostrophe that keeps a spreadsheet from running a CSV cell as a formula."""

import re

# Text that has apostrophes there already gets one more, so that taking one off always restores it.
_STARTS_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run."""
    return f"'{cell}" if _STARTS_A_FORMULA.match(cell) else cell


def as_written(cell: str) -> str:
    """Take off the apostrophe that `as_text` added."""
    return cell.removeprefix("'") if _STARTS_A_FORMULA.match(cell) else cell
