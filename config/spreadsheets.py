"""Escapes the CSV cells that a spreadsheet would run as formulas."""

import re

# Text that has apostrophes there already gets one more, so that taking one off always restores it.
_STARTS_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def escape_formula(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run."""
    return f"'{cell}" if _STARTS_A_FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    """Take off the apostrophe that `escape_formula` added."""
    return cell.removeprefix("'") if _STARTS_A_FORMULA.match(cell) else cell
