"""Records one trial of an agent on this desktop, into the guest folder. `deskproof judge` grades it on the host.

It exits 0 when the trial was recorded, however the agent ended, or 75 if the agent did: then try a fresh copy.
"""

import os
from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from deskproof.apps.errors import DeskproofError
from deskproof.apps.launcher.cli.output import say
from deskproof.apps.launcher.places import guest_of
from deskproof.apps.release import RELEASE
from deskproof.apps.trial.arguments import at_least, declare_settings, settings_of
from deskproof.apps.trial.order import REFERENCE, Order, require_startable, split
from deskproof.apps.trial.recorder import record
from deskproof.apps.trial.records import FOLDER, MODEL_DOWN


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("guest", metavar="GUEST_DIR", help="a fresh copy of a run's guest folder")
    declare_settings(parser)
    parser.add_argument("--repeat-number", metavar="N", type=at_least(0), default=0, help="which try this is, from 0")


def run(args: Namespace) -> int:
    if args.agent == REFERENCE:
        raise DeskproofError("A guest holds no solutions. Use `deskproof run --agent reference` on the host.")
    guest, settings = guest_of(args.guest), replace(settings_of(args), repeat=args.repeat_number)
    words = tuple(split(settings.agent, "agent"))
    require_startable(settings, words)
    made = record(Order(guest.root, settings, words, dict(os.environ), os.getcwd(), RELEASE))
    seconds = (made.ending.t - made.started) / 1000
    say(f"Recorded into {guest.path(FOLDER)}: {made.ending.how.replace('_', ' ')} after {seconds:.1f} s.")
    if made.fault:
        say(f"{made.fault} If `deskproof judge` finds it unknown, try a fresh copy.")
    return MODEL_DOWN if made.ending.how == "model_down" else 0
