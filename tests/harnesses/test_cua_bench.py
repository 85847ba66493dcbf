"""The exported files, and their hooks on a shell of this machine. real/trial_cua_bench.py has the real cua-bench."""

import asyncio
import json
import runpy
import subprocess
import sys
import tarfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

import deskproof
from deskproof import DeskproofError
from deskproof.guest.needs import OPTIONAL, Need, installation
from deskproof.harnesses import unpacking
from deskproof.harnesses.cua_bench.hooks import Hooks
from deskproof.harnesses.cua_bench.sandbox import Sandbox
from deskproof.runs.reward import Ungraded
from deskproof.runs.task_file import read_task_file

CLI = Path(sys.executable).with_name("deskproof")
SEED = SimpleNamespace(metadata={"seed": 7})


class Shell:
    """Answers as cua-bench's session does, whose `return_code` is always 0."""

    def __init__(self, env):
        self.env, self.sent = env, []

    async def run_command(self, command, *, check, timeout):
        done = subprocess.run(command, shell=True, env=self.env, capture_output=True, text=True, timeout=timeout)
        return {"stdout": done.stdout, "stderr": done.stderr, "return_code": 0, "exit_code": done.returncode}

    async def read_bytes(self, path):
        return Path(path).read_bytes()

    async def write_bytes(self, path, data):
        self.place = Path(path).parent
        self.sent += unpacking.files_in(data, path)
        Path(path).write_bytes(data)

    def give(self, name, script):
        path = Path(self.env["PATH"].partition(":")[0], name)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)


@pytest.fixture
def shell(desktop, tmp_path):
    (tmp_path / "bin").mkdir()
    session = Shell(desktop | {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"})
    yield session
    if hasattr(session, "place"):
        with suppress(DeskproofError):
            deskproof.stop(session.place)
        subprocess.run(["rm", "-rf", session.place], check=True)


def exported(tmp_path, task="IR-02", **how):
    deskproof.export("cua-bench", task, [7], out=tmp_path / "out", **how)
    return tmp_path / "out" / task.lower()


@pytest.fixture
def started(shell, tmp_path):
    shell.give("deskproof-apps", f'exec {CLI} "$@"')
    hooks = Hooks(exported(tmp_path))
    asyncio.run(hooks.setup(SEED, shell))
    return hooks


def test_each_task_is_a_folder_whose_main_lists_its_seeds(tmp_path, monkeypatch):
    marked = {}

    def decorator(kind):
        return lambda split: lambda function: marked.setdefault(kind, function)

    kinds = ("tasks_config", "setup_task", "solve_task", "evaluate_task")
    monkeypatch.setitem(sys.modules, "cua_bench", SimpleNamespace(Task=dict, **{k: decorator(k) for k in kinds}))
    assert deskproof.export("cua-bench", ["IR-02", "MAIL-01"], [12, 3], out=tmp_path / "out") == 4
    (tmp_path / "out").rename(tmp_path / "moved")
    assert sorted(path.name for path in (tmp_path / "moved").iterdir()) == ["ir-02", "mail-01"]
    runpy.run_path(tmp_path / "moved/mail-01/main.py")
    assert [marked[kind].__name__ for kind in kinds] == ["variants", "setup", "solve", "evaluate"]
    assert [(one["task_id"], one["metadata"], one["description"]) for one in marked["tasks_config"]()] == [
        (f"mail-01-{seed}", {"seed": seed}, deskproof.setup("MAIL-01", seed, tmp_path / str(seed)).brief)
        for seed in (12, 3)
    ]


def test_a_paused_clock_is_refused(tmp_path):
    with pytest.raises(DeskproofError, match="Leave out clock=paused"):
        exported(tmp_path, "RT-03", options={"clock": "paused"})


@pytest.mark.parametrize("kind", ["missing", "folder", "text", "other archive", "cut short"])
def test_what_is_not_the_bundle_is_refused_and_nothing_is_written(tmp_path, kind):
    path = fake_bundle(tmp_path, []) if kind == "cut short" else tmp_path / "given"
    if kind == "folder":
        path.mkdir()
    elif kind == "other archive":
        tarfile.open(path, "w:gz").close()
    elif kind != "missing":
        path.write_bytes(b"text" if kind == "text" else path.read_bytes()[:-6])
    with pytest.raises(DeskproofError, match="`make bundle`"):
        exported(tmp_path, bundle=path)
    assert not (tmp_path / "out").exists()


def test_the_solution_scores_1_and_only_the_guest_enters_the_sandbox(started, shell):
    asyncio.run(started.solve(SEED, shell))
    assert [asyncio.run(started.evaluate(SEED, shell)) for _ in range(2)] == [[1.0], [1.0]]
    assert {name.partition("/")[0] for name in shell.sent} == {"guest"}
    assert not shell.place.exists()


def test_doing_nothing_scores_0_and_the_log_says_why(started, shell, capsys):
    assert asyncio.run(started.evaluate(SEED, shell)) == [0.0]
    assert json.loads(capsys.readouterr().out)["checks"][0]["name"] == "setting applied"


@pytest.mark.parametrize("damage", ["rm guest/irtestapp/journal.jsonl", "mv guest x; ln -s x guest", 'rm -r "$PWD"'])
def test_destroyed_evidence_scores_0(started, shell, capsys, damage):
    deskproof.solve(whole := lent(shell, started), via="x11")
    deskproof.stop(whole)
    assert deskproof.check(whole)
    subprocess.run(damage, shell=True, cwd=shell.place, check=True)
    assert asyncio.run(started.evaluate(SEED, shell)) == [0.0]
    assert "evidence left whole" in capsys.readouterr().out


def lent(shell, hooks):
    """Makes the sandbox's folder a whole run, so that a test can solve it."""
    subprocess.run(["cp", "-r", f"{hooks._kept(SEED)}/.", shell.place], check=True)
    return shell.place


def test_filling_the_guest_past_the_limit_scores_0(started, shell, monkeypatch, capsys):
    monkeypatch.setattr(unpacking, "MOST_NAMES", 3)
    assert asyncio.run(started.evaluate(SEED, shell)) == [0.0]
    assert "past the limit" in capsys.readouterr().out


def test_an_unknown_verdict_is_an_error(started, shell, tmp_path):
    file = msgspec.structs.replace(read_task_file(tmp_path / "out/ir-02/seeds/7"), key={})
    file = msgspec.structs.replace(file, digest=file.own_digest())
    (tmp_path / "out/ir-02/seeds/7/task.json").write_bytes(msgspec.json.encode(file))
    with pytest.raises(Ungraded):
        asyncio.run(started.evaluate(SEED, shell))


def test_evidence_that_does_not_arrive_is_an_error_and_not_0(started, shell):
    shell.give("tar", "echo No space left on device >&2; exit 2")
    with pytest.raises(DeskproofError, match=r"could not pack the evidence.*No space"):
        asyncio.run(started.evaluate(SEED, shell))


def test_a_launch_that_fails_is_an_error_and_leaves_nothing(shell, tmp_path):
    shell.give("deskproof-apps", "echo There is no display. >&2; exit 2")
    with pytest.raises(DeskproofError, match=r"could not launch the apps.*no display"):
        asyncio.run(Hooks(exported(tmp_path)).setup(SEED, shell))
    assert not shell.place.exists()


def test_a_sandbox_without_the_apps_is_told_how_to_get_them(shell, tmp_path):
    with pytest.raises(DeskproofError, match="`--bundle`"):
        asyncio.run(Hooks(exported(tmp_path)).setup(SEED, shell))


def fake_bundle(tmp_path, needs):
    (folder := tmp_path / "deskproof-apps").mkdir()
    scripts = {
        "deskproof-apps": f"echo '{msgspec.json.encode(needs).decode()}'",
        "install.sh": f'echo "install $*" >>{tmp_path}/calls',
    }
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    with tarfile.open(tmp_path / "bundle.tar.gz", "w:gz") as archive:
        archive.add(folder, folder.name)
    return tmp_path / "bundle.tar.gz"


NO_CALC = Need(installation("calc").title, OPTIONAL, False, "libreoffice-calc")
NO_LIBRARY = Need("libEGL.so.1", "windows", False, "libegl1")


@pytest.mark.parametrize(
    ("need", "programs", "calls"),
    [
        (NO_CALC, [], ""),
        (NO_CALC, ["gnucash"], ""),
        (NO_CALC, ["calc"], "sudo\ninstall --programs\n"),
        (NO_LIBRARY, [], "sudo\ninstall \n"),
    ],
)
def test_the_bundle_installs_only_if_this_task_lacks_something(shell, tmp_path, need, programs, calls):
    shell.give("id", "echo 1000")
    shell.give("sudo", f'echo sudo >>{tmp_path}/calls; shift; exec "$@"')
    (tmp_path / "calls").touch()
    asyncio.run(Sandbox(shell).prepare(fake_bundle(tmp_path, [need]), programs))
    assert (tmp_path / "calls").read_text() == calls
