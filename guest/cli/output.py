"""Results to standard output."""

import json
import sys

import click
import msgspec


class OutputClosed(Exception):
    """Standard output takes no more, as behind `| head`. It holds the OSError."""


def say(text: str) -> None:
    try:
        if sys.stderr and sys.stderr.isatty() and sys.stdout.isatty():
            click.echo("\r\x1b[K", nl=False, err=True)  # A progress bar may stand on this line.
        print(text, flush=True)
    except OSError as error:
        raise OutputClosed(error) from None


def say_json(value: object) -> None:
    """One line. It is escaped to ASCII where the output is not UTF-8, or a character could break it or a terminal."""
    line = msgspec.json.encode(value).decode()
    in_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    if not line.isprintable() or not (line.isascii() or in_utf8):
        line = json.dumps(json.loads(line))
    say(line)
