"""Says what this machine lacks, and the command that installs it. It exits 1 if anything is missing."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.arguments import json_flag
from deskproof.cli.output import say, say_json
from deskproof.machine import doctor, remedy


def declare(parser: ArgumentParser) -> None:
    json_flag(parser, "an array of {name, use, found, package, installer}")


def run(args: Namespace) -> int:
    needs = doctor()
    fix = remedy(needs)
    if args.json:
        say_json(needs)
    else:
        for use in dict.fromkeys(need.use for need in needs):
            missing = ", ".join(need.name for need in needs if need.use == use and not need.found)
            say(f"{use:18}" + (f"missing {missing}" if missing else "ok"))
        say(f"\nTo install what is missing:\n{fix}" if fix else "\nNothing is missing.")
    return 1 if fix else 0
