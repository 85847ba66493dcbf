"""The whole audit of the built-in tasks on both splits, which resumes. docs/development.md describes it."""

import argparse
import pickle
import sys
from collections import defaultdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import deskproof
from deskproof.auditing.blind import blind_faults, mean_scores
from deskproof.auditing.hunt import HUNTED_SEEDS
from deskproof.auditing.seed import audit_seed
from deskproof.auditing.spread import spread_faults
from deskproof.auditing.sweep import chosen
from deskproof.core.catalog import is_program
from deskproof.core.looks import LOOKS
from deskproof.fixtures.rng import SPLITS
from deskproof.runs.seeding import Salt
from deskproof.tasks.catalog import built_in_ids, find_task


def result_of(out, options, case):
    """A seed's result, or with no seed the hunt's. One with no fault is kept, and not made again."""
    task, split, seed = case
    kept = out / task / "-".join((*options.values(), *((split, str(seed)) if split else ("hunt",))))
    if kept.exists():
        return pickle.loads(kept.read_bytes())
    if split:
        result = audit_seed(find_task(task), seed, Salt(), {"split": split, **options})
    else:
        (result,) = deskproof.audit(task, range(HUNTED_SEEDS), options=options, only_shortcuts=True, jobs=1)
    if not result.faults:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".part").write_bytes(pickle.dumps(result))
        kept.with_suffix(".part").rename(kept)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--seeds", type=int, default=100, help="how many, of each split")
    parser.add_argument("--size", default="usual")
    parser.add_argument("--level", help="audits the working days, on even seeds for train and odd ones for test")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="any other option")
    parser.add_argument("--own-apps", action="store_true", help="leaves out the tasks that use an outside program")
    parser.add_argument("--alternate", action="store_true", help="takes even seeds for train and odd ones for test")
    parser.add_argument("--no-hunt", action="store_true")
    parser.add_argument("--out", type=Path, default=Path(".cache/audits"))
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    tasks = given.tasks or [task for task in built_in_ids() if task.startswith("WORK-") == bool(given.level)]
    options = {"size": given.size} | ({"level": given.level} if given.level else {})
    if not all("=" in pair for pair in given.set):
        parser.error("--set takes NAME=VALUE, such as look=classic")
    options |= dict(pair.split("=", 1) for pair in sorted(given.set))
    tasks = [task for task in tasks if not (given.own_apps and any(map(is_program, find_task(task).about.apps)))]
    try:
        tasks = [task.id for task in chosen(tasks, options)]
    except deskproof.DeskproofError as error:
        parser.error(str(error))
    held_out = (look := LOOKS.get(options.get("look"))) and look.held_out
    splits = [options["split"]] if "split" in options else ["test"] if held_out else SPLITS
    alternate = given.alternate or given.level
    cases = [] if given.no_hunt else [(task, None, None) for task in tasks]
    for seed in range(given.seeds):
        of_seed = [splits[seed % len(splits)]] if alternate else splits
        cases += [(task, split, seed) for task in tasks for split in of_seed]
    faults, results = 0, defaultdict(list)
    with get_context("spawn").Pool(given.jobs, maxtasksperchild=500) as pool:
        made = pool.imap(partial(result_of, given.out, options), cases)
        for (task, split, seed), result in zip(cases, made, strict=True):
            for fault in result.faults:
                faults += 1
                print(f"{task} {split} seed {seed}: {fault.words}" if split else f"{task}: {fault}", flush=True)
            results[task, "both" if alternate else split] += [result] if split and result.place else []
    for (task, split), found in results.items():
        if blind := mean_scores(one.blind for one in found):
            print(f"{task} {split}: {blind}")
        spread = spread_faults([one.place for one in found], len({one.start for one in found}))
        for fault in (*spread, *blind_faults(blind, len(found))):
            faults += 1
            print(f"{task} {split}: {fault}")
    print(f"{faults} faults in {len(tasks)} tasks, on {given.seeds} seeds{'' if alternate else ' of each split'}")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
