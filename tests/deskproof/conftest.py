import hashlib
import json
import shutil
from typing import NamedTuple

import pytest

import deskproof
from deskproof.cli import main


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """`played("restarts")` gives a private copy of a stopped run. Each is played only once."""
    originals = {}

    def copy(mistake=None, task="IR-02", seed=7, to=None):
        if (key := (task, seed, mistake)) not in originals:
            run = tmp_path_factory.mktemp("original")
            deskproof.solve(deskproof.setup(task, seed, run), mistake=mistake)
            originals[key] = run
        return shutil.copytree(originals[key], to or tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)

    return copy


class Said(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Said(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def snapshot():
    """The bytes of every file under a folder, by name."""
    return lambda top: {
        path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="session")
def rechain():
    """`rechain(journal, anchor_file, edit)` edits a list of entries in place, and gives them a valid chain."""

    def sha256(previous, value):
        text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return hashlib.sha256((previous + text).encode()).hexdigest()

    def rewrite(journal, anchor_file, edit=lambda entries: None):
        entries = [json.loads(line) for line in journal.read_bytes().splitlines()]
        edit(entries)
        previous = sha256("", json.loads(anchor_file.read_bytes()))
        for seq, entry in enumerate(entries):
            entry["seq"] = seq
            entry["hash"] = previous = sha256(previous, {key: entry[key] for key in entry if key != "hash"})
        journal.write_text("".join(json.dumps(entry) + "\n" for entry in entries))

    return rewrite
