"""Sets a task up and shows it. Close the window to get the verdict."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.arguments import instance_options, whole_number
from deskproof.cli.output import say, say_verdict
from deskproof.launching import play


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("--seed", metavar="N", type=whole_number, help="by default a random one")
    parser.add_argument("--dir", metavar="RUN", help="where to keep the run; by default a temporary folder")
    instance_options(parser)


def run(args: Namespace) -> int:
    verdict = play(
        args.task,
        args.seed,
        args.dir,
        options=dict(args.set),
        salt_file=args.salt_file,
        on_ready=lambda run: say(
            f"{run.task}, seed {run.seed}\n\n{run.brief}\n\nClose the window when you are done.\n"
        ),
    )
    say_verdict(verdict)
    return verdict.exit_status
