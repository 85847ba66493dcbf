import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from deskproof.apps.irtestapp.actions import SubmitCode
from deskproof.apps.kit.store import Store
from deskproof.core.folder import Folder
from deskproof.guest.launcher.journal import LauncherJournal

TYPED = '<b>"it\'s"</b> [red] {0} %s \x1b[2J\r\n\x9b\x85\u2028\u202e\x7f é€'


@pytest.fixture
def typed(new_run):
    run = new_run("MB-11")
    guest = Folder(run / "guest")
    with LauncherJournal(guest) as launcher, closing(Store(guest, "irtestapp")) as store:
        launcher.arm(["irtestapp"])
        assert store.dispatch(SubmitCode(TYPED))
    return run


@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize("command", ["check", "inspect"])
def test_typed_text_stays_text_and_cannot_steer_a_terminal(cli, typed, command, flags):
    said = cli(command, typed, *flags)
    assert "</b> [red] {0} %s" in said.out
    assert all(line.isprintable() for line in said.out.split("\n"))


def test_json_gives_typed_text_back_exactly(cli, typed):
    (view,) = cli("inspect", typed, "--json").json
    assert view["entries"][1]["args"]["code"] == view["state"]["attempts"]["a1"]["code"] == TYPED


def command(*arguments, cwd, **how):
    return subprocess.run([sys.executable, "-Pm", "deskproof", *arguments], cwd=cwd, stderr=subprocess.PIPE, **how)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_output_that_is_not_utf_8_gets_the_same_json_and_readable_text(cli, typed, encoding):
    how = {"cwd": typed, "env": os.environ | {"PYTHONIOENCODING": encoding}, "stdout": subprocess.PIPE}
    assert [json.loads(command("check", typed, "--json", **how).stdout)] == cli("check", typed, "--json").json
    done = command("check", typed, **how)
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"no wrong code" in done.stdout


@pytest.mark.parametrize("arguments", [["check", "."], ["--help"], ["check", "--help"]], ids=" ".join)
def test_a_closed_pipe_ends_quietly_and_not_as_a_pass(played, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = command(*arguments, cwd=played(), stdout=pipe)
    assert (done.returncode, done.stderr) == (2, b"")


def test_a_full_disk_under_the_output_is_told(played):
    with open("/dev/full", "wb") as full:
        done = command("check", ".", cwd=played(), stdout=full)
    assert (done.returncode, done.stderr) == (2, b"deskproof: the output cannot be written: No space left on device.\n")


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("new ACME-01 --app mail --dir a --dir b", "--dir"),
        ("setup IR-02 --dir a --seed 1 --seed=2", "--seed"),
        ("run IR-02 --agent true --out a --seeds 0 --timeout 360 --timeout 9", "--timeout"),
        ("report . --html a --html b", "--html"),
    ],
)
def test_a_second_value_for_a_flag_that_takes_one_is_refused(cli, command, flag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = cli(*command.split())
    assert (said.status, f"{flag} is given twice" in said.err, list(tmp_path.iterdir())) == (2, True, [])
