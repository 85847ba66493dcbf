"""Adds test data to tests/data. What is there is what a release wrote, so nothing is ever overwritten.

python build/record.py digests TASK... [--language LANGUAGE]
python build/record.py run TASK SEED [MISTAKE] [--lose-last-entry]
"""

import json
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from hashlib import sha256
from pathlib import Path

import msgspec

import deskproof
from deskproof.checkers.formats import SQLITE_MAGIC
from deskproof.checkers.recorded_documents import setup_digest
from deskproof.tasks.catalog import find_task

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
SEEDS = (0, 7, 2**53 - 1)


def file_digest(path: Path) -> str:
    """Of the bytes, but for SQLite, which promises only the same rows."""
    data = path.read_bytes()
    return setup_digest(data, path.name) if data.startswith(SQLITE_MAGIC) else sha256(data).hexdigest()


def record_digests(name: str, language: str | None, data: Path) -> Path:
    task = find_task(name)
    target = _new(data / "digests" / f"{task.id}-v{task.about.version}{f'-{language}' if language else ''}.json")
    seeds = {}
    for seed in SEEDS[1:2] if language else SEEDS:
        with tempfile.TemporaryDirectory() as folder:
            deskproof.setup(task.id, seed, folder, options={"language": language} if language else {})
            files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
            seeds[seed] = {path.relative_to(folder).as_posix(): file_digest(path) for path in files}
    _write(target, {"task": task.id, "version": task.about.version, "seeds": seeds})
    return target


def record_run(name: str, seed: int, mistake: str | None, lose_last_entry: bool, data: Path) -> Path:
    task = find_task(name)
    route = (mistake or "solution").lower().replace("-", "_") + ("-shortened" if lose_last_entry else "")
    target = _new(data / "runs" / f"{task.id}-v{task.about.version}-{seed}-{route}")
    with tempfile.TemporaryDirectory() as folder:
        deskproof.solve(deskproof.setup(task.id, seed, folder), mistake=mistake)
        if lose_last_entry:
            journal = Path(folder, "guest", task.about.apps[0], "journal.jsonl")
            journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))
        shutil.copytree(folder, target, ignore=shutil.ignore_patterns("*.lock", "*.log"))
    _write(target / "verdict.json", msgspec.to_builtins(deskproof.check(target)) | {"run": target.name})
    return target


def _new(path: Path) -> Path:
    if path.exists():
        raise deskproof.DeskproofError(f"{path} exists. If the task has changed, give it a new version.")
    return path


def _write(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json.dumps(value, indent=1, ensure_ascii=False).encode() + b"\n")


def main(argv: list[str] | None = None) -> int:
    parser = ArgumentParser(description="Adds test data, and never overwrites any.")
    parser.add_argument("--data", type=Path, default=DATA, help="by default tests/data")
    commands = parser.add_subparsers(dest="command", required=True)
    digests = commands.add_parser("digests", help="what setup writes for three seeds")
    digests.add_argument("tasks", nargs="+")
    digests.add_argument("--language", help="for one seed, in a language other than English")
    run = commands.add_parser("run", help="a played run and its verdict")
    run.add_argument("task")
    run.add_argument("seed", type=int)
    run.add_argument("mistake", nargs="?")
    run.add_argument("--lose-last-entry", action="store_true", help="shorten the journal, to record an unknown")
    args = parser.parse_args(argv)
    try:
        if args.command == "run":
            print(record_run(args.task, args.seed, args.mistake, args.lose_last_entry, args.data))
        else:
            for task in args.tasks:
                print(record_digests(task, args.language, args.data))
    except deskproof.DeskproofError as error:
        print(f"record: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
