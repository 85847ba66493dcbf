"""What earlier releases wrote. `build/record.py` adds to it; none of it is ever written again to make a test pass."""

import json
import runpy
from pathlib import Path

import pytest

import deskproof
from deskproof.checkers.free_text import NOT_JUDGED
from deskproof.core.patch import plain
from deskproof.tasks.catalog import find_task, task_ids

DATA = Path(__file__).parents[1] / "data"
RECORDER = runpy.run_path(str(DATA.parents[1] / "build" / "record.py"))
RUNS = sorted(path for path in (DATA / "runs").iterdir() if path.is_dir())


def without_wording(verdict):
    checks = [(check["name"], check["kind"], check["status"]) for check in verdict["checks"]]
    notes = [note for note in verdict["notes"] if note != NOT_JUDGED]
    return verdict | {"run": None, "release": None, "notes": len(notes), "checks": checks}


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run.name)
def test_a_recorded_run_keeps_its_verdict(run):
    recorded = json.loads((run / "verdict.json").read_bytes())
    assert without_wording(plain(deskproof.check(run))) == without_wording(recorded)


def test_the_recorded_runs_have_each_verdict_and_no_litter():
    assert {json.loads((run / "verdict.json").read_bytes())["verdict"] for run in RUNS} == {"pass", "fail", "unknown"}
    assert [path for path in DATA.rglob("*") if path.suffix in (".lock", ".log")] == []


@pytest.mark.parametrize(
    ("task", "language"),
    [(task, one) for task in task_ids() for one in find_task(task).options.get("language", ["en"])],
)
def test_setup_writes_the_bytes_recorded_for_this_version_of_the_task(task, language, tmp_path):
    options, ending = ({}, "") if language == "en" else ({"language": language}, f"-{language}")
    path = DATA / "digests" / f"{task}-v{find_task(task).about.version}{ending}.json"
    assert path.exists(), f"Add it with: python build/record.py digests {task}{ending and f' --language {language}'}"
    seeds = json.loads(path.read_bytes())["seeds"]
    assert len(seeds) >= (1 if options else 3)
    for seed, digests in seeds.items():
        deskproof.setup(task, int(seed), tmp_path / seed, options=options)
        assert {name: RECORDER["file_digest"](tmp_path / seed / name) for name in files_of(tmp_path / seed)} == digests


def test_no_task_or_version_that_has_digests_is_gone():
    for path in (DATA / "digests").glob("*.json"):
        recorded = json.loads(path.read_bytes())
        assert find_task(recorded["task"]).about.version >= recorded["version"]


@pytest.mark.parametrize("command", [["digests", "ir-02"], ["run", "ir-02", "7", "restarts"]], ids=" ".join)
def test_the_recorder_adds_data_once_and_never_overwrites_it(command, tmp_path, capsys):
    record = RECORDER["main"]
    assert record(["--data", str(tmp_path), *command]) == 0
    first = files_of(tmp_path)
    assert first
    assert not any(name.endswith(".lock") for name in first)
    assert record(["--data", str(tmp_path), *command]) == 2
    assert "exists" in capsys.readouterr().err
    assert files_of(tmp_path) == first
