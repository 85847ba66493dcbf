"""Options that several commands take."""

from typing import Any

import click

from deskproof.core.canonical import MAX_INTEGER
from deskproof.core.seed_ranges import SeedRanges
from deskproof.guest.cli.options import PATH, Decorator, option, pairs_option, whole_number
from deskproof.tasks.catalog import SUITES, built_in_ids

SEED = whole_number(0, MAX_INTEGER)
set_option = pairs_option(
    "--set", "options", metavar="NAME=VALUE", example="theme=dark", verb="set", help="A task's option."
)
salt_option = option("--salt-file", metavar="F", type=PATH, help="A file with a secret, which changes every instance.")
cluster_option = option("--cluster", metavar="ADDRESS", help="The scheduler of a Dask cluster that is to do the work.")


def task_argument(name: str, **settings: Any) -> Decorator:
    def complete(_: click.Context, __: click.Parameter, begun: str) -> list[str]:
        return [task for task in built_in_ids() if task.startswith(begun.upper())]

    return click.argument(name, shell_complete=complete, **settings)


def seeds_option(**settings: Any) -> Decorator:
    meaning = "Seeds, and ranges with both their ends: such as 7, 0-99 or 0-9,20."
    return option("--seeds", metavar="LIST", type=_seeds, help=meaning, **settings)


def suite_option(more: str = "") -> Decorator:
    meaning = "cdb is the MB, IR and CDB tasks; work, the working days; live, the LIVE tasks; all, every one."
    return option("--suite", type=click.Choice(list(SUITES)), help=f"{meaning} {more}".rstrip())


def jobs_option(meaning: str) -> Decorator:
    return option("--jobs", metavar="N", type=whole_number(1), help=meaning)


def _seeds(text: str) -> SeedRanges:
    parts = [part.strip() for part in text.split(",")]
    if not all(parts):
        raise click.BadParameter(f"{text!r} lacks a seed. Give such as 7, 0-99 or 1,5,9")
    return SeedRanges(map(_range, parts))


def _range(text: str) -> range:
    first, dash, last = text.partition("-")
    if not (seeds := range(SEED(first), SEED(last if dash else first) + 1)):
        raise click.BadParameter(f"{text!r} is not a seed or a rising range of seeds, such as 0-99")
    return seeds
