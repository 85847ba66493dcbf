"""Shows a journal: its timeline, and the app's state at the end."""

from argparse import ArgumentParser, Namespace

from msgspec import json

from deskproof.apps.journal.records import clock_face
from deskproof.checkers.words import printable
from deskproof.cli.arguments import json_flag
from deskproof.cli.output import say, say_json
from deskproof.inspection import inspect


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a journal, the folder of an app, or a run with one app")
    json_flag(parser, "{entries, state, notes}")


def run(args: Namespace) -> int:
    view = inspect(args.path)
    if args.json:
        say_json(view)
        return 0
    lines = []
    for entry in view.entries:
        facts = " ".join(f"{name}={json.encode(value).decode()}" for name, value in entry.args.items())
        refusal = f"  refused: {entry.refused}" if entry.refused is not None else ""
        lines.append(
            f"{entry.seq:5}  {clock_face(entry.t):>8}  {entry.actor:7}{entry.action} {facts}{refusal}".rstrip()
        )
    if view.state:
        lines += ["", "State at the end:", *json.format(json.encode(view.state)).decode().split("\n")]
    say("\n".join(map(printable, (*lines, *(f"note: {note}" for note in view.notes)))))
    return 0
