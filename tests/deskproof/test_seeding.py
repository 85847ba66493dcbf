import json
import os
import subprocess
import sys

import pytest

import deskproof
from deskproof import DeskproofError

EVERY_TASK = """
import deskproof, locale
from contextlib import suppress
with suppress(locale.Error):
    locale.setlocale(locale.LC_ALL, "")
for task in deskproof.list_tasks():
    options = {name: values[-1] for name, values in task.options.items()}
    deskproof.setup(task.id, 5, task.id, options=options | ({"clock": "realtime"} if "pace" in options else {}))
"""


def test_setup_gives_the_same_bytes_in_any_folder_zone_locale_and_hash_order(tmp_path, snapshot):
    machines = {
        "a": {"TZ": "AAA-14", "LC_ALL": "C", "PYTHONHASHSEED": "1", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        "b c/é": {"TZ": "BBB+11", "LC_ALL": "C.UTF-8", "LANG": "tr_TR.UTF-8", "PYTHONHASHSEED": "2"},
    }
    for name, env in machines.items():
        (tmp_path / name).mkdir(parents=True)
        subprocess.run([sys.executable, "-Pc", EVERY_TASK], cwd=tmp_path / name, env=os.environ | env, check=True)
    first, second = (snapshot(tmp_path / name) for name in machines)
    assert {name.partition("/")[0] for name in first} == {task.id for task in deskproof.list_tasks()}
    assert first == second


def test_the_guest_is_a_copy_of_start_and_holds_neither_key_nor_seed(tmp_path, snapshot):
    run = deskproof.setup("ir-02", 987654321, tmp_path)
    guest = snapshot(tmp_path / "guest")
    assert guest == snapshot(tmp_path / "start")
    assert sorted(guest) == ["brief.md", "irtestapp/world.json", "launch.json"]
    assert guest["brief.md"].decode() == run.brief + "\n"
    assert not any(b"987654321" in data or b'"key"' in data for data in guest.values())
    assert (run.task, run.seed, os.fspath(run)) == ("IR-02", 987654321, str(tmp_path))


def test_options_are_recorded_and_do_not_change_what_is_drawn(new_run):
    runs = new_run("IR-03"), new_run("IR-03", theme="dark", dialogs="inline")
    plain, dark = (json.loads((run / "guest/irtestapp/world.json").read_bytes()) for run in runs)
    assert plain["state"] == dark["state"]
    assert dark["options"] == deskproof.check(runs[1]).options == {"theme": "dark", "dialogs": "inline"}


@pytest.fixture
def salted(tmp_path_factory, snapshot):
    def files(salt):
        folder = tmp_path_factory.mktemp("salted")
        (folder / "salt").write_bytes(salt)
        deskproof.setup("MB-11", 7, folder / "run", salt_file=folder / "salt")
        return snapshot(folder / "run")

    return files


def test_a_salt_makes_another_instance_and_only_its_fingerprint_is_stored(salted, new_run, snapshot):
    runs = [salted(b"correct horse"), salted(b"correct horse!"), snapshot(new_run("MB-11"))]
    assert len({files["guest/irtestapp/world.json"] for files in runs}) == 3
    one, other, none = (json.loads(files["task.json"])["salt_id"] for files in runs)
    assert (one, none) == ("0646b3762fafcfef", None)
    assert other not in (one, None)
    assert not any(b"horse" in data for data in runs[0].values())


@pytest.mark.parametrize("salt", [b"one\ntwo\n", b"\xef\xbb\xbf one\ntwo\t\n\n", b"one\r\ntwo\r\n", b"one\rtwo"])
def test_how_an_editor_saved_the_salt_does_not_matter(salted, salt):
    assert salted(salt) == salted(b"one\ntwo")


@pytest.mark.parametrize(
    ("salt", "cause"),
    [(b"", "is empty"), (b"\xef\xbb\xbf\r\n", "is empty"), (b"x" * 2**21, "1 MiB"), ("x".encode("utf-16"), "UTF-16")],
    ids=["empty", "blank", "huge", "UTF-16"],
)
def test_a_salt_that_cannot_be_meant_is_refused(salted, salt, cause):
    with pytest.raises(DeskproofError, match=cause):
        salted(salt)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"seed": seed}, "not a whole number from 0 to 9007199254740991") for seed in (-1, 2**53, True, 7.0, "7")),
        ({"task": "IR02"}, "The nearest are IR-02"),
        ({"options": {"colour": "red"}}, "no option 'colour'. It has theme, dialogs"),
        ({"options": {"theme": "red"}}, "Use one of light, dark"),
        ({"salt_file": "no such salt"}, "no such salt cannot be read"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_written(tmp_path, arguments, cause):
    with pytest.raises(DeskproofError, match=cause):
        deskproof.setup(**{"task": "IR-02", "seed": 7, "dir": tmp_path / "run"} | arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "cause"), [(".", "is not empty"), ("mine", "in the way"), ("mine/run", "be used")])
def test_setup_overwrites_nothing(tmp_path, snapshot, name, cause):
    (tmp_path / "mine").write_bytes(b"precious")
    with pytest.raises(DeskproofError, match=cause):
        deskproof.setup("IR-02", 7, tmp_path / name)
    assert snapshot(tmp_path) == {"mine": b"precious"}
