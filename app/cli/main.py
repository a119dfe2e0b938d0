"""The entry point: finds the command, and shows every expected failure as one line."""

import atexit
import errno
import gc
import io
import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from importlib import import_module

import click

from triptych.app.cli.output import say
from triptych.config.errors import DISK_FULL, TriptychError, UsageError

# Each command and the module of this package that holds it, in the order of a study.
_COMMANDS = {
    **dict.fromkeys(["demo", "outlets", "run", "import", "align"], "gathering"),
    **dict.fromkeys(["status", "sql", "schema"], "querying"),
    **dict.fromkeys(["sample", "serve", "decide"], "curating"),
    **dict.fromkeys(["export", "rebuild", "compare", "report"], "results"),
    **dict.fromkeys(["train", "evaluate", "detect", "train-politics"], "models"),
}
_SHORT_LIVED = {"status", "sql"}
"""Looking for garbage would be a tenth of their time."""
_QUIET_PREFECT = {
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_HANDLERS_WORKER_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _SHORT_LIVED:
            gc.disable()
        if cmd_name not in _COMMANDS:
            return None
        defined = vars(import_module(f"{__package__}.{_COMMANDS[cmd_name]}")).values()
        return next(each for each in defined if isinstance(each, click.Command) and each.name == cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="triptych")
def triptych() -> None:
    """Find one political event as different news outlets each reported it.

    New here? Try `triptych demo`.
    """


def main() -> None:
    """Run the command line, and show each expected failure as one line with an exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Under cron, the locale may allow only ASCII.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Starting is mostly importing, which makes many objects and no garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    os.environ.update(_QUIET_PREFECT | dict(os.environ))
    try:
        status = triptych.main(prog_name="triptych", standalone_mode=False)
        with suppress(BrokenPipeError):
            sys.stdout.flush()
        sys.exit(status)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "triptych"
        say(f"Error: {error.format_message().rstrip('.')}. See `{command} --help`.")
        sys.exit(error.exit_code)
    except UsageError as error:
        say(f"Error: {error}. See `triptych {sys.argv[1]} --help`.")
        sys.exit(2)
    except TriptychError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {_with_next_step(error)}")
        sys.exit(1)
    except click.Abort:
        say("Stopped. What had finished is stored; run the same command again to go on.")
        # A thread may be waiting for another run's lock, and nothing of it needs saving.
        os._exit(130)


def _with_next_step(error: OSError) -> str:
    if error.errno in DISK_FULL:
        place = error.filename2 or error.filename or _full_place()
        return (
            f"{error.strerror}. Free some space on the disk of {place}, and run again; nothing that was stored is lost."
        )
    if error.errno in (errno.EACCES, errno.EROFS):
        return f"{error}. Get permission for that path, or name another."
    return str(error)


def _full_place() -> str:
    """Name the disk that a write has filled, which its error does not."""
    try:
        sys.stdout.flush()
        is_output = stat.S_ISREG(os.fstat(1).st_mode) and not os.fstatvfs(1).f_bavail
    except OSError:
        is_output = True
    if is_output:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try again at exit, and print a second error.
        return "the file that standard output goes to"
    temporary = tempfile.gettempdir()
    return "the data folder" if shutil.disk_usage(temporary).free > 2**20 else f"{temporary} or of the data folder"
