"""Plays the reference solution, or a mistake, through the windows. It exits 0 when the steps ran."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.output import say
from deskproof.solving import BACKENDS, solve


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN")
    parser.add_argument("--mistake", metavar="NAME", help="idle, or a name from `deskproof list --json`")
    parser.add_argument("--via", choices=BACKENDS, default="offscreen", help="x11 uses real windows on an X display")
    parser.add_argument("--screenshots", metavar="DIR", help="save a picture before each pointer step, and at the end")


def run(args: Namespace) -> int:
    solved = solve(args.run, mistake=args.mistake, via=args.via, screenshots=args.screenshots)
    steps = f"the mistake {args.mistake}" if args.mistake else "the solution"
    say(f"Played {steps} via {args.via}. `deskproof check` grades it.")
    for app in solved.stand_ins:
        say(f"{app} was not started: a stand-in edited its files. `--via x11` uses the real program.")
    return 0
