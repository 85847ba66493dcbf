"""A limit on the size of files stands in for a full disk: the system refuses a write in the same place."""

import resource
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

TRIALS = Path(__file__).parents[2] / "data/trials"


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("setup IR-02 --seed 7 --dir out", "out/start/"),
        ("new ACME-01 --app mail --dir out", "out/acme_01.py"),
        ("export harbor IR-02 --seeds 0 --out out", "out/ir-02-0/instruction.md"),
        ("export cua-bench IR-02 --seeds 0 --out out", "out/ir-02/main.py"),
        ("export agentenv IR-02 --seeds 0 --out out", "out/artifacts/ir-02-0/run.tar.gz"),
        ("export osworld IR-02 --seeds 0 --out out", "out/examples/ir-02/ir-02-0.json"),
        ("run IR-02 --agent true --seeds 0 --out out", "out/settings.json"),
    ],
)
def test_a_full_disk_is_named_leaves_no_part_of_a_file_and_blocks_no_retry(
    cli, command, named, tmp_path, monkeypatch, snapshot
):
    monkeypatch.chdir(tmp_path)
    with files_of_at_most(100):
        said = cli(*command.split())
    assert said.status == 2
    assert said.err.startswith(f"deskproof: {named}")
    assert said.err.endswith(" cannot be written: File too large.\n")
    assert snapshot(tmp_path).keys() <= {"out/run.lock"}
    assert cli(*command.split()).status == 0


@pytest.mark.parametrize("command", ["judge .", "report . --html r.html", "report . --junit r.xml"])
def test_a_full_disk_leaves_an_earlier_file_as_it_was(cli, command, tmp_path, monkeypatch, snapshot):
    shutil.copytree(next(TRIALS.rglob("task.json")).parent, tmp_path / "trial")
    monkeypatch.chdir(tmp_path)
    cli("judge", ".")
    cli(*command.split())
    before = snapshot(tmp_path)
    with files_of_at_most(100):
        said = cli(*command.split())
    assert (said.status, snapshot(tmp_path)) == (2, before)
    assert "cannot be written: File too large" in said.err


@pytest.mark.parametrize("command", ["check run", "inspect run"])
def test_memory_that_runs_out_is_named_and_is_no_bug(cli, command, tmp_path, monkeypatch):
    def too_much(*_):
        raise MemoryError

    monkeypatch.chdir(tmp_path)
    cli("setup", "IR-02", "--seed", "7", "--dir", "run")
    cli("solve", "run")
    monkeypatch.setattr("deskproof.core.chain.link", too_much)
    said = cli(*command.split())
    assert said.status == 2
    assert "does not fit into the memory" in said.out + said.err
