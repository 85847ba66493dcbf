"""`conformance`."""

import os
from typing import Any

import click

import deskproof
from deskproof.checkers.words import printable
from deskproof.cli.output import cancellable, progress
from deskproof.guest.cli.options import PATH, json_option, option, whole_number
from deskproof.guest.cli.output import say, say_json
from deskproof.probing.forms import as_text
from deskproof.probing.matrix import PAGE, RUNGS, SURFACES
from deskproof.probing.running import cases


@click.command("conformance")
@option("--driver", metavar="CMD", required=True, help="The command that starts the driver's MCP server.")
@option("--out", metavar="DIR", type=PATH, required=True, help="A new or empty folder, for the matrix and its page.")
@option("--adapter", metavar="NAME|FILE", help="cua-driver, xdotool or a file. By default the one that fits its tools.")
@click.option("--probe", "probes", metavar="NAME", multiple=True, help="Only this probe. Repeatable.")
@click.option("--rung", "rungs", type=click.Choice(RUNGS), multiple=True, help="Only this rung. Repeatable.")
@click.option("--surface", "surfaces", type=click.Choice(SURFACES), multiple=True, help="Only the app, or Chrome.")
@option(
    "--seed", metavar="N", type=whole_number(), default=0, help="Chooses the labels, texts and places. 0 by default."
)
@click.option(
    "--overlay", "overlays", metavar="NAME", multiple=True, help="How the name of a driver's own window begins."
)
@option("--baseline", metavar="DIR", type=PATH, help="An earlier matrix, or its folder.")
@option("--junit", metavar="FILE", type=PATH, help="Write JUnit XML, with a case for each cell.")
@json_option("one object, whose `probes` are the cells")
def conformance_command(as_json: bool, **given: Any) -> int:
    """Find which of a driver's calls land, which disturb the user, and which lie.

    It exits 0 whatever it finds. It exits 1 if a cell is worse than in --baseline, and 3 if one could not be tried.
    """
    total = sum(map(len, cases(given["seed"], given["probes"], given["rungs"], given["surfaces"])))
    with cancellable(), progress("cells", total) as count:
        made = deskproof.conformance(**given, on_cell=lambda cell: count())
    say_json(made) if as_json else say(f"{as_text(made)}\n\nThe page is {printable(os.path.join(given['out'], PAGE))}.")
    return made.exit_status
