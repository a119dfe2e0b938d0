"""Shows Triptych's notices and warnings on standard error."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")


def terminal_safe(value: object) -> str:
    """Return a value as one line, in which a page's text cannot steer the terminal."""
    return _CONTROLS.sub(" ", str(value))


def is_interactive() -> bool:
    """Tell whether a person is likely to be there: at a terminal, or in a notebook."""
    return "ipykernel" in sys.modules or bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


class _Printer(logging.Handler):
    held: list[str] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        is_warning = record.levelno >= logging.WARNING
        line = terminal_safe(f"{'Warning: ' * is_warning}{record.getMessage()}")
        if is_warning and self.held is not None and not getattr(record, "at_once", False):
            self.held.append(line)
        elif "tqdm" in sys.modules:  # A progress bar may be on the screen.
            sys.modules["tqdm"].tqdm.write(line, sys.stderr)
        else:
            print(line, file=sys.stderr)


_PRINTER = _Printer()


def show_messages() -> None:
    """Print what the `triptych` logger is told, unless the caller has given it a handler of their own."""
    logger = logging.getLogger("triptych")
    if not logger.handlers:
        logger.addHandler(_PRINTER)
        logger.setLevel(logger.level or logging.INFO)
        logger.propagate = False


@contextmanager
def warnings_last() -> Iterator[None]:
    """Hold warnings back until the block ends, so that a long summary does not push them off the screen."""
    held: list[str] = []
    _PRINTER.held = held
    try:
        yield
    finally:
        _PRINTER.held = None
        sys.stderr.writelines(f"{line}\n" for line in held)
