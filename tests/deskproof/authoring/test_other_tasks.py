import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deskproof
from deskproof.core.task_folders import FOLDERS
from deskproof.tasks.catalog import add_tasks, built_in_ids, find_task, source_of, task_ids
from deskproof.tasks.source_files import source_files

TRAP = "open({!r}, 'w').close()\n"


def child(line, **env):
    command = [sys.executable, "-P", "-m", "deskproof", *line.split()]
    return subprocess.run(command, env=os.environ | env, capture_output=True, encoding="utf-8", check=False)


def test_a_folders_task_is_set_up_solved_and_checked_and_is_gone_after_the_command(write, source, call):
    write("mine/acme_01.py", source)
    assert call("setup acme-01 --seed 3 --dir run --tasks-from mine")[0] == 0
    assert call("--tasks-from mine check run")[0] == 3
    assert call("--tasks-from=mine solve run")[0] == 0
    assert call("check --tasks-from mine run")[0] == 0
    status, out, _ = call("check run")
    assert (status, FOLDERS in os.environ) == (2, False)
    assert "There is no task 'ACME-01'" in out
    assert "--tasks-from DIR" in out


def test_workers_have_the_folders_tasks(write, source, call):
    write("mine/acme_01.py", "from . import shared\n" + source)
    write("mine/shared.py", "")
    status, out, _ = call("audit ACME-01 --seeds 0-1 --jobs 2 --json --tasks-from mine")
    assert (status, json.loads(out)["faults"], json.loads(out)["distinct"]) == (0, [], 2)


def test_the_reference_agent_has_the_folders_tasks(write, source):
    write("mine/acme_01.py", source)
    deskproof.add_tasks("mine")
    (trial,) = deskproof.run("ACME-01", "reference", [1], "out").graded.values()
    assert (trial.task, trial.outcome) == ("ACME-01", "full_pass")


def test_only_the_tasks_of_a_folder_are_run(write, source, tmp_path):
    write("mine/no_digit.py", b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode())
    write("mine/acme-2.py", source)
    for name in ("calendar.py", "_draft_1.py", "test_acme_1.py", "._acme_1.py", "runs/acme_3.py", "acme_4.txt"):
        write(f"mine/{name}", TRAP.format(str(tmp_path / "ran")))
    assert add_tasks("mine") == ["ACME-2", "NO-DIGIT"]
    assert task_ids() == [*built_in_ids(), "ACME-2", "NO-DIGIT"]
    assert (find_task("no_digit").family, find_task("no_digit").title) == ("mine", "Change one setting and apply it")
    assert not (tmp_path / "ran").exists()
    write("mine/later_1.py", source)
    assert find_task("LATER-1").id == "LATER-1"


@pytest.mark.parametrize("named", ["EVIL-01", "evil_01", "../evil_01", "run.evil_01", "os"])
def test_a_run_never_causes_code_to_be_loaded(named, write, source, call, tmp_path):
    write("acme_01.py", source)
    deskproof.setup("IR-02", 1, "run")
    for folder in ("run", "run/guest", "run/start"):
        write(f"{folder}/evil_01.py", TRAP.format(str(tmp_path / "ran")) + source)
    write("run/task.json", Path("run/task.json").read_text(encoding="utf-8").replace("IR-02", named))
    for command in ("check", "solve"):
        status, out, errors = call(f"{command} run --tasks-from .")
        assert status == 2
        assert f"There is no task {named!r}" in out + errors
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def solve", "def solve def", "acme_01.py, line "),
        ("TASK =", "import nowhere\nTASK =", "No module named 'nowhere'"),
        ("TASK =", "import shared\nTASK =", "write `from . import shared`"),
        ("TASK =", "raise SystemExit(0)\nTASK =", "SystemExit"),
        ("TASK =", "ABOUT =", "lacks `TASK = About"),
        ("def allowed", "def permitted", "lacks `def allowed(key)`"),
        ("def text", "def words", "Brief lacks `def text(self)`"),
        ("Key(Struct, frozen=True)", "Key", "lacks `class Key(Struct"),
        ('("irtestapp",)', '("irtestapp")', "with its comma"),
        ('("irtestapp",)', '("excel",)', "names the app 'excel'"),
        ('("irtestapp",)', '("calc", "calc")', "names an app twice"),
        ('("irtestapp",)', '("calc",), interruptible=True', "shows no prompt"),
        ('("irtestapp",)', '("mail",), version=0', "version must be"),
    ],
)
def test_a_broken_task_is_named_with_its_fault_and_the_others_go_on(old, new, words, write, source, call):
    write("mine/acme_01.py", source.replace(old, new))
    write("mine/acme_02.py", source)
    write("mine/shared.py", "")
    status, _, errors = call("setup ACME-01 --seed 1 --dir run --tasks-from mine")
    assert (status, words in errors, "Traceback" in errors) == (2, True, False)
    status, out, errors = call("list --json --tasks-from mine")
    assert [task["id"] for task in json.loads(out)] == [*built_in_ids(), "ACME-02"]
    assert (status, words in errors) == (2, True)


def test_a_crash_in_a_task_is_not_called_deskproofs(write, source, call):
    write("mine/acme_01.py", source.replace("settings(rng, 6)", "{}[0]"))
    status, _, errors = call("setup ACME-01 --seed 1 --dir run --tasks-from mine")
    assert (status, "bug in Deskproof" in errors) == (4, False)
    assert "acme_01.py, line" in errors.splitlines()[-1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("list --tasks-from nowhere", "No such file"),
        ("list --tasks-from mine/notes.txt", "Not a directory"),
        ("list --tasks-from mine", "holds no task"),
        ("list --tasks-from odd", "Rename it"),
        (f"list --tasks-from a{os.pathsep}b", "Move or rename it"),
        ("--tasks-from mine", "Missing command"),
    ],
)
def test_a_wrong_folder_is_refused(line, words, write, source, call):
    write("mine/notes.txt", "")
    write("odd/acme_01 (copy).py", source)
    status, _, errors = call(line)
    assert (status, words in errors) == (2, True)


def test_neither_of_two_tasks_with_one_id_is_used_unless_they_are_copies(write, source, call):
    for folder in ("one", "copy", "other"):
        write(f"{folder}/acme_01.py", source)
        write(f"{folder}/shared.py", f"LIMIT = {folder == 'other'}")
    assert call("setup ACME-01 --seed 1 --dir run --tasks-from one --tasks-from copy")[0] == 0
    status, _, errors = call("solve run --tasks-from one --tasks-from other")
    assert status == 2
    assert all(words in errors for words in ("Two tasks have the id ACME-01", "one/acme_01.py", "other/acme_01.py"))


def test_a_folder_with_a_built_in_id_is_refused_for_that_id_alone(write, source, call):
    write("mine/ir_02.py", source)
    status, _, errors = call("setup IR-02 --seed 1 --dir run --tasks-from mine")
    assert (status, "the id of the built-in task IR-02" in errors) == (2, True)
    assert call("setup IR-01 --seed 1 --dir run --tasks-from mine")[0] == 0


@pytest.mark.parametrize("target", ["acme.tasks", "acme.tasks.acme_01"])
def test_an_entry_point_adds_a_package_of_tasks_or_one(target, write, source, install):
    write("site/acme/tasks/acme_01.py", source)
    install("acme", target)
    assert task_ids()[-1] == "ACME-01"
    deskproof.solve(run := deskproof.setup("ACME-01", 1, "run"))
    assert deskproof.check(run).verdict == "pass"


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("other.tasks", "ZeroDivisionError"),
        ("other", "ZeroDivisionError"),
        ("other_gone", "is not there"),
        ("acme:TASKS", "no colon"),
        ("other_empty", "holds no task"),
        ("other_rival", "the id of the built-in task IR-02"),
    ],
)
def test_a_broken_package_takes_no_other_task_down(target, words, write, source, install, call):
    for name in ("acme/acme_01.py", "other/other_01.py", "other_rival/ir_02.py"):
        write(f"site/{name}", source)
    write("site/other/__init__.py", "1 / 0")
    write("site/other_empty/__init__.py", "")
    write("site/damaged-1.0.dist-info/entry_points.txt", "[deskproof.tasks]\nno equals sign\n")
    install("acme", "acme")
    install("other", target)
    with pytest.warns(UserWarning, match=words):
        assert [task.id for task in deskproof.list_tasks()] == [*built_in_ids(), "ACME-01"]
    assert find_task("IR-02").family == "interruptions"
    assert call("setup ACME-01 --seed 1 --dir run")[::2] == (0, "")


def test_packages_are_not_looked_through_for_a_built_in_task(write, install, tmp_path):
    write("site/acme/__init__.py", TRAP.format(str(tmp_path / "ran")))
    install("acme", "acme.tasks")
    find_task("IR-02")
    assert not (tmp_path / "ran").exists()
    with pytest.raises(deskproof.DeskproofError, match="which is not there"):
        find_task("ACME-01")
    assert (tmp_path / "ran").exists()


def test_a_folders_code_and_documents_are_carried_but_not_its_runs_or_secrets(write, source):
    wanted = {"acme_01.py", "shared.py", "budget.xlsx", "data/names.txt", "parts/__init__.py", "parts/words.txt"}
    for name in (*wanted, "salt.txt", ".env", "~$budget.xlsx", "runs/a/task.json", "data/.DS_Store"):
        write(f"mine/{name}", source)
    add_tasks("mine")
    assert source_files(source_of("ACME-01")).keys() == wanted
    assert source_of("IR-02") is None


def test_a_carried_package_works_where_it_is_not_installed(write, source, install):
    write("site/acme/__init__.py", "from importlib.metadata import version\nversion('acme')")
    write("site/acme/shared.py", "")
    write("site/acme/tasks/acme_01.py", "import acme.shared\n" + source)
    install("acme", "acme.tasks")
    write("site/acme-1.0.dist-info/top_level.txt", "acme\n")
    deskproof.solve(deskproof.setup("ACME-01", 1, "run"))
    for name, data in source_files(source_of("ACME-01")).items():
        write(f"carried/{name}", data)
    shutil.rmtree("site")
    assert child("check run").returncode == 2
    assert child("check run", DESKPROOF_TASKS="carried").returncode == 0
