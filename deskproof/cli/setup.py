"""Writes a run folder, and prints the brief for the agent."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.arguments import instance_options, whole_number
from deskproof.cli.output import say
from deskproof.seeding import setup


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help="an id from `deskproof list`")
    parser.add_argument("--seed", metavar="N", type=whole_number, required=True, help="from 0 to 2^53-1")
    parser.add_argument("--dir", metavar="RUN", required=True, help="a new or empty folder")
    instance_options(parser)


def run(args: Namespace) -> int:
    say(setup(args.task, args.seed, args.dir, options=dict(args.set), salt_file=args.salt_file).brief)
    return 0
