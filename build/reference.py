"""Writes docs/reference/commands.md from the commands' own help, below that page's marker.

python build/reference.py [--print]
"""

import re
import sys
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path

import click

from deskproof.cli import COMMAND_LINE
from deskproof.guest.cli.trial import trial_command

PAGE = Path(__file__).resolve().parents[1] / "docs/reference/commands.md"
MARKER = "<!-- build/reference.py writes the rest of this page from the commands' help. -->\n"


def option_rows(command: click.Command, context: click.Context) -> Iterator[str]:
    for option in (one for one in command.params if isinstance(one, click.Option)):
        # The page's head describes --tasks-from, which every command takes.
        if option.name != "tasks_from" and (record := option.get_help_record(context)):
            flag, meaning = (text.replace("|", "\\|") for text in record)
            meaning = re.sub(r"\{.*?\}", r"`\g<0>`", meaning).replace("  [required]", " Required.")
            yield f"| `{flag}` | {meaning} |"


def section(heading: str, words: str, command: click.Command) -> str:
    context = click.Context(command)
    usage = " ".join((words, *command.collect_usage_pieces(context)))
    parts = [f"## {heading}", f"`{usage}`", cleandoc(command.help or "")]
    if rows := list(option_rows(command, context)):
        parts.append("\n".join(("| option | meaning |", "|---|---|", *rows)))
    return "\n\n".join(parts)


def sections() -> Iterator[str]:
    context = click.Context(COMMAND_LINE)
    for name in COMMAND_LINE.list_commands(context):
        if command := COMMAND_LINE.get_command(context, name):
            yield section(name, f"deskproof {name}", command)
    yield section("deskproof-apps trial", "deskproof-apps trial", trial_command)


def main() -> None:
    head = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    page = (head + "\n".join((MARKER, *(f"{one}\n" for one in sections())))).encode()
    sys.stdout.buffer.write(page) if "--print" in sys.argv else PAGE.write_bytes(page)


if __name__ == "__main__":
    main()
