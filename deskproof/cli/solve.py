"""Plays the reference solution, or a mistake, through the windows. It exits 0 when the steps ran."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.output import say
from deskproof.solving import BACKENDS, solve


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN")
    parser.add_argument("--mistake", metavar="NAME", help="idle, or a name from `deskproof list --json`")
    parser.add_argument("--via", choices=BACKENDS, default="offscreen", help="x11 and driver use real windows")
    parser.add_argument("--driver", metavar="CMD", help="the MCP server for --via driver; cua-driver by default")
    parser.add_argument("--mcp-config", metavar="FILE", help="a file that names that server, in place of --driver")
    parser.add_argument(
        "--delivery", choices=("foreground", "background"), default="foreground", help="how the driver is asked to act"
    )
    parser.add_argument("--screenshots", metavar="DIR", help="save a picture before each pointer step, and at the end")


def run(args: Namespace) -> int:
    solved = solve(
        args.run,
        mistake=args.mistake,
        via=args.via,
        screenshots=args.screenshots,
        driver=args.driver,
        mcp_config=args.mcp_config,
        delivery=args.delivery,
    )
    steps = f"the mistake {args.mistake}" if args.mistake else "the solution"
    say(f"Played {steps} via {args.via}. `deskproof check` grades it.")
    for app in solved.stand_ins:
        say(f"{app} was not started: a stand-in edited its files. `--via x11` uses the real program.")
    return 0
