"""Prints docs/commands.md, which lists every command with its help."""

import click

from triptych.app.cli.main import triptych

_INTRODUCTION = """# Commands

Every command, with what its `--help` prints. Each is also a [method of `Study`](guide/python.md), and the flags that
several commands share are [settings](guide/settings.md). A value marked "at first" is one that the study remembers.
This page is made by `python -m triptych.app.cli.reference > docs/commands.md`."""


def commands_page() -> str:
    """Return the page in Markdown."""
    root = click.Context(triptych, info_name="triptych", terminal_width=116, **triptych.context_settings)
    names = triptych.list_commands(root)
    parts = [_INTRODUCTION, " · ".join(f"[{name}](#{name})" for name in names)]
    for name in names:
        if command := triptych.get_command(root, name):
            parts += [f"## {name}", f"```text\n{click.Context(command, root, name).get_help()}\n```"]
    return "\n\n".join(parts)


if __name__ == "__main__":
    click.echo(commands_page())
