"""What happens to a run on its way to the grader changes nothing, and grading changes nothing in the run."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

import deskproof

JOURNAL = "guest/irtestapp/journal.jsonl"


def graded(run):
    return replace(deskproof.check(run), run="")


@pytest.fixture(params=[None, "restarts"], ids=["pass", "fail"])
def run(played, request):
    return played(request.param)


@pytest.mark.parametrize("sides", [["guest"], ["start"], [""]], ids=["guest", "start", "all"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n" + data.replace(b"\n", b"\n \t\n\r\n"),
        lambda data: data.rstrip(),
    ],
    ids=["CRLF", "BOM", "blank lines", "no last line end"],
)
def test_an_editors_habits_change_nothing(run, sides, edit):
    before = graded(run)
    for path in (run / sides[0]).rglob("*.json*"):
        path.write_bytes(edit(path.read_bytes()))
    assert graded(run) == before


def test_json_written_again_in_another_style_changes_nothing(run):
    before = graded(run)
    for path in (run / "guest").rglob("*.json"):
        path.write_text(json.dumps(dict(reversed(json.loads(path.read_bytes()).items()))))
    for path in run.rglob("*.jsonl"):
        entries = map(json.loads, path.read_bytes().splitlines())
        path.write_text("".join(json.dumps(entry, sort_keys=True) + "\n" for entry in entries))
    assert graded(run) == before


@pytest.mark.parametrize("name", [JOURNAL, "guest/launcher.jsonl"])
@pytest.mark.parametrize("torn", [b'{"seq":4,"t":9,"args":{"text":"\xc3', b"\0" * 512], ids=["cut", "zeros"])
def test_a_torn_line_after_the_last_entry_adds_only_a_note(run, name, torn):
    before, data = graded(run), (run / name).read_bytes()
    (run / name).write_bytes(data + torn)
    note = f"{name}, line {len(data.splitlines()) + 1}: dropped a torn last line, which never showed."
    assert graded(run) == replace(before, notes=(note,))


def test_a_trip_through_git_on_windows_changes_nothing(run, tmp_path):
    before = graded(run)
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    settings = ["-c", "core.autocrlf=true", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "A run"], ["clone", ".", tmp_path / "clone"]):
        subprocess.run(["git", *settings, *command], cwd=run, env=env, check=True, capture_output=True)
    assert b"\r\n" in (tmp_path / "clone" / JOURNAL).read_bytes()
    assert graded(tmp_path / "clone") == before


def test_a_trip_through_a_zip_to_an_awkward_folder_changes_nothing(run, tmp_path):
    before, moved = graded(run), tmp_path / "Zoë's runs [1]"
    shutil.unpack_archive(shutil.make_archive(tmp_path / "run", "zip", run), moved)
    shutil.rmtree(run)
    assert graded(moved) == before


def test_litter_locks_logs_and_the_brief_are_not_evidence(run):
    before = graded(run)
    for folder in [run, *(path for path in run.rglob("*") if path.is_dir())]:
        for name in (".DS_Store", "._world.json", "._journal.jsonl", "Thumbs.db", "app.log", "app.lock", "brief.md"):
            (folder / name).write_bytes(b"\0\5\x16\7")
        (folder / "empty").mkdir()
    (run / "guest/clock.lock").unlink()
    assert graded(run) == before


WATCHED_CHECK = """
import os, sys
from deskproof.cli import main

def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
    if writes or event.startswith(("subprocess.", "socket.", "os.fork", "os.posix_spawn", "os.mkdir", "os.remove")):
        print(event, arguments, file=sys.stderr)

sys.addaudithook(watch)
status = main(["check", "--json", sys.argv[1]])
print(*{name.partition(".")[0] for name in sys.modules})
sys.exit(status)
"""


def test_check_writes_nothing_starts_nothing_and_imports_nothing_heavy(played, snapshot, tmp_path):
    run = played()
    before = snapshot(run)
    for path in [run, *run.rglob("*")]:
        path.chmod(0o555 if path.is_dir() else 0o444)
    done = subprocess.run([sys.executable, "-PBc", WATCHED_CHECK, run], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    packages = set(done.stdout.splitlines()[1].split())
    assert "msgspec" in packages
    assert not packages & {"PySide6", "shiboken6", "Xlib", "jeepney", "jsonschema", "rich", "multiprocessing"}
    assert not packages & {"formualizer", "chardet", "jinja2"}
    assert snapshot(run) == before
