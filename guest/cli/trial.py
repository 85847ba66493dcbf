"""`deskproof-apps trial`."""

import os

import click
from msgspec.structs import replace

from deskproof.core.errors import DeskproofError
from deskproof.core.guest_folder import guest_of
from deskproof.core.release import RELEASE
from deskproof.guest.cli.options import PATH, option, whole_number
from deskproof.guest.cli.output import say
from deskproof.guest.cli.trial_options import settings_options
from deskproof.guest.trial.recorder import record
from deskproof.guest.trial.records import FOLDER, MODEL_DOWN, Settings
from deskproof.guest.trial.request import REFERENCE, TrialRequest, require_startable, split


@click.command("trial")
@click.argument("guest_dir", type=PATH)
@settings_options
@option("--repeat-number", metavar="N", type=whole_number(), default=0, help="Which try this is, from 0.")
def trial_command(guest_dir: str, settings: Settings, repeat_number: int) -> int:
    """Record one trial of an agent on this desktop.

    GUEST_DIR is a fresh copy of a run's guest folder, which `deskproof judge` grades afterwards on the host. It exits 0
    when the trial was recorded, however the agent ended, or 75 if the agent did: then try a fresh copy.
    """
    if settings.agent == REFERENCE:
        raise DeskproofError("A guest holds no solutions", "Use `deskproof run --agent reference` on the host.")
    guest, settings = guest_of(guest_dir), replace(settings, repeat=repeat_number)
    words = tuple(split(settings.agent, "agent"))
    require_startable(settings, words)
    made = record(TrialRequest(guest.root, settings, words, dict(os.environ), os.getcwd(), RELEASE))
    seconds = (made.ending.t - made.started) / 1000
    say(f"Recorded into {guest.path(FOLDER)}: {made.ending.how.replace('_', ' ')} after {seconds:.1f} s.")
    if made.fault:
        say(f"{made.fault} If `deskproof judge` finds it unknown, try a fresh copy.")
    return MODEL_DOWN if made.ending.how == "model_down" else 0
