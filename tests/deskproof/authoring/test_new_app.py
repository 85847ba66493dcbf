"""Somebody's app. Its install needs no index: a .pth file brings in the test environment, with Deskproof."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from PyInstaller.archive.readers import CArchiveReader

import deskproof
from deskproof.core import catalog

EPISODE = r"""
import re, gymnasium
with gymnasium.make("deskproof.gym:Deskproof-v0", task="TO-DO-01") as env:
    for clicks in (0, 1):
        seen, info = env.reset(seed=3)
        label = re.search("“(.+)”", seen["brief"])[1]
        x, y, width, height = map(int, re.search(rf'"{label}" .([0-9,]+)', seen["tree"])[1].split(","))
        for _ in range(clicks):
            env.step({"kind": "click", "x": x + width // 2, "y": y + height // 2})
        print(env.step({"kind": "done"})[1])
"""


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    """`call("-m", "deskproof", ...)` runs the Python of a fresh environment that has the app `to-do`."""
    top = tmp_path_factory.mktemp("new-app")
    assert deskproof.new_app("to-do", top / "package") == "TO-DO-01"
    venv.create(top / "venv", symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": top / "venv"}))
    (site / "tested.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})")

    def run(*words, status=0):
        done = subprocess.run([top / "venv/bin/python", *map(str, words)], cwd=top, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    run("-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "./package")
    return run


def test_its_task_is_listed_and_passes_the_audit(call):
    assert "TO-DO-01" in call("-m", "deskproof", "list")
    assert "no fault in 3 seeds" in call("-m", "deskproof", "audit", "TO-DO-01", "--seeds", "0-2")


def test_a_trial_in_its_real_window_is_a_full_pass(call):
    said = call("-m", "deskproof", "run", "TO-DO-01", "--seeds", 1, "--agent", "reference", "--out", "out", "--json")
    assert json.loads(said)["full_pass"]
    assert "tick item=" in call("-m", "deskproof", "inspect", "out/TO-DO-01-seed1-0")


def test_an_episode_pays_for_the_click_and_not_for_idling(call):
    assert call("-c", EPISODE).split() == ["0.0", "1.0"]


@pytest.mark.parametrize(("task", "more"), [("ACME-01", ()), ("ACME-02", ("--app", "irtestapp"))])
def test_new_starts_another_task_on_it(call, task, more):
    call("-m", "deskproof", "new", task, "--app", "to-do", *more, "--dir", "mine")
    assert "no fault" in call("-m", "deskproof", "audit", task, "--seeds", 0, "--tasks-from", "mine")


def test_the_bundle_takes_its_window_and_leaves_its_task_out(call, desktop, tmp_path):
    site = call("-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    freeze = [sys.executable, Path(__file__).parents[3] / "build/bundle/freeze.py", tmp_path / "dist"]
    subprocess.run(freeze, env=os.environ | {"PYTHONPATH": site}, check=True)
    call("-m", "deskproof", "setup", "TO-DO-01", "--seed", 1, "--dir", tmp_path / "run")
    frozen = tmp_path / "dist/deskproof-apps/deskproof-apps"
    for verb, words in (("launch", "to-do is ready"), ("stop", "Stopped to-do")):
        assert words in subprocess.check_output([frozen, verb, tmp_path / "run"], env=desktop, text=True)
    modules = CArchiveReader(str(frozen)).open_embedded_archive("PYZ.pyz").toc
    assert {name.partition(".")[2] for name in modules if "to_do" in name} == {"", "state", "actions", "window"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("mail", "already"), ("1st", "cannot be"), ("a/b", "cannot be"), ("documents", "cannot be"), ("ir", "built-in")],
)
def test_a_wrong_name_writes_nothing(tmp_path, name, cause):
    with pytest.raises(deskproof.DeskproofError, match=cause):
        deskproof.new_app(name, tmp_path / "package")
    assert list(tmp_path.iterdir()) == []


def test_a_package_cannot_replace_an_app_and_a_broken_one_spoils_no_other(tmp_path, monkeypatch, new_run):
    (record := tmp_path / "acme-1.dist-info").mkdir()
    (record / "entry_points.txt").write_text("[deskproof.apps]\nirtestapp = acme:SPEC\nbroken = acme:SPEC\n")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    catalog.spec_of.cache_clear()
    deskproof.solve(run := new_run("IR-02"))
    assert deskproof.check(run)
    with pytest.raises(deskproof.DeskproofError, match="broken cannot be loaded from acme:SPEC: ModuleNotFoundError"):
        catalog.spec_of("broken")


def test_the_audit_says_that_an_action_with_no_rule_was_refused(call):
    script = (
        "import deskproof, deskproof_to_do.actions as actions\n"
        "actions.RULES = actions.Rules()\n"
        "print(*deskproof.audit('TO-DO-01', [0], jobs=1)[0].faults)"
    )
    assert "to-do refused `tick`: That is not possible here." in call("-c", script)
