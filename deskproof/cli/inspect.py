"""Shows a journal (its timeline and end state), a workbook, a GnuCash book or a Chrome profile."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from typing import Any

from msgspec import json

from deskproof.apps.journal.records import clock_face
from deskproof.checkers.words import printable
from deskproof.cli.arguments import json_flag
from deskproof.cli.output import say, say_json
from deskproof.inspection import JournalView, inspect


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="one of those, the folder of an app, or a run with one app")
    json_flag(parser, "one object; for a journal, {entries, state, notes}")


def run(args: Namespace) -> int:
    view = inspect(args.path)
    if isinstance(view, JournalView):
        shown: Any = view if args.json else _timeline(view)
    else:
        reader = import_module(f"deskproof.checkers.formats.{view.app}")
        shown = (reader.as_json if args.json else reader.as_lines)(view)
    if args.json:
        say_json(shown)
    else:
        say("\n".join(map(printable, shown)))
    return 0


def _timeline(view: JournalView) -> list[str]:
    lines = []
    for entry in view.entries:
        facts = " ".join(f"{name}={json.encode(value).decode()}" for name, value in entry.args.items())
        refusal = f"  refused: {entry.refused}" if entry.refused is not None else ""
        lines.append(
            f"{entry.seq:5}  {clock_face(entry.t):>8}  {entry.actor:7}{entry.action} {facts}{refusal}".rstrip()
        )
    if view.state:
        lines += ["", "State at the end:", *json.format(json.encode(view.state)).decode().split("\n")]
    return [*lines, *(f"note: {note}" for note in view.notes)]
