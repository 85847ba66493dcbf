"""Results to standard output."""

import sys

from msgspec import json


class OutputClosed(Exception):
    """Standard output takes no more, as behind `| head`."""


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        raise OutputClosed(error.strerror) from error


def say_json(value: object) -> None:
    """One line. It is escaped to ASCII where the output is not UTF-8, or a character could break it or a terminal."""
    line = json.encode(value).decode()
    in_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    if not line.isprintable() or not (line.isascii() or in_utf8):
        from json import dumps, loads

        line = dumps(loads(line))
    say(line)
