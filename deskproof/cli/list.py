"""Shows the tasks."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.arguments import json_flag
from deskproof.cli.output import say, say_json
from deskproof.listing import list_tasks


def declare(parser: ArgumentParser) -> None:
    json_flag(parser, "an array with the apps, mistakes and options of each")


def run(args: Namespace) -> int:
    tasks = list_tasks()
    if args.json:
        say_json(tasks)
    else:
        say("\n".join(f"{task.id:9}{task.family:15}{task.title}" for task in tasks))
    return 0
