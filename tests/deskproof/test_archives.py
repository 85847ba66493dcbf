"""A run in an archive gets the verdict of its folder, and a bad archive is `unknown`, never a grade."""

import gzip
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tracemalloc
import warnings
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

import deskproof
from deskproof.runs.archives import from_tar, tree

RECORDED = sorted((Path(__file__).parents[1] / "data/runs").iterdir())
FORMATS = ["tar", "gztar", "zip"]
JOURNAL = "guest/irtestapp/journal.jsonl"


def graded(run):
    return replace(deskproof.check(run), run="")


def refusal(archive):
    verdict = deskproof.check(archive)
    assert (verdict.verdict, verdict.cause, verdict.checks) == ("unknown", "input", ())
    return verdict.notes[0]


def tar_of(run, archive, *more, mode="w", **options):
    """Each of `more` is a name and the fields of its header."""
    with tarfile.open(archive, mode, **options) as tar:
        tar.add(run, "run")
        for name, fields in more:
            member = tarfile.TarInfo(name)
            for field, value in fields.items():
                setattr(member, field, value)
            tar.addfile(member)
    return archive


def zip_of(files, archive, **fields):
    with zipfile.ZipFile(archive, "w") as packed, warnings.catch_warnings(action="ignore"):
        for name, data in files:
            member = zipfile.ZipInfo(name)
            for field, value in {"compress_type": zipfile.ZIP_DEFLATED, **fields}.items():
                setattr(member, field, value)
            packed.writestr(member, data)
    return archive


@pytest.mark.parametrize("run", RECORDED, ids=lambda run: run.name)
def test_each_kind_of_evidence_gets_the_verdict_of_its_folder(run, tmp_path):
    expected = graded(run)
    assert expected.cause != "input"
    for form in FORMATS:
        assert graded(shutil.make_archive(tmp_path / "run", form, run.parent, run.name)) == expected


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("inside", ["guest", "."])
def test_a_guest_comes_back_as_an_archive_beside_its_key(played, new_run, tmp_path, form, inside):
    done, run = played("restarts"), new_run("IR-02")
    archive = shutil.make_archive(run / "guest", form, done / ("guest" if inside == "." else ""), inside)
    assert graded(run) == graded(done)
    shutil.rmtree(run / "guest")
    assert graded(run) == graded(done)
    assert f"beside the run's task.json as {Path(archive).name}" in refusal(archive)


def test_a_guest_of_another_run_or_one_of_two_is_not_graded(played, new_run):
    run = new_run("IR-02", seed=8)
    shutil.make_archive(run / "guest", "zip", played(), "guest")
    assert deskproof.check(run).cause == "evidence"
    shutil.make_archive(run / "guest", "tar", played(), "guest")
    assert "holds both guest.tar and guest.zip" in refusal(run)


@pytest.mark.parametrize("inside", ["guest", "."])
def test_a_run_that_an_agent_planted_in_its_guest_is_not_the_one_graded(played, tmp_path, inside):
    run = played("restarts")
    for place in ("guest", "guest/planted"):
        played(to=run / place)
    assert deskproof.check(shutil.make_archive(tmp_path / "whole", "tar", run)).verdict == "fail"
    guest = shutil.make_archive(tmp_path / "out", "tar", run / ("guest" if inside == "." else ""), inside)
    assert "only a guest folder" in refusal(guest)


def test_archives_under_a_folder_get_their_lines_in_path_order(cli, played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.make_archive("runs/a", "gztar", played())
    shutil.make_archive("runs/b/logs", "zip", played("restarts", to=tmp_path / "runs/b"), "start")
    os.rename(shutil.make_archive("runs/c/d", "zip", played("restarts")), "runs/c/D.ZIP")
    for name in ("runs/c/lost.tgz", "runs/._a.tar.gz"):
        Path(name).touch()
    found = [(line["run"], line["cause"] or line["verdict"]) for line in cli("check", "runs", "--json").json]
    assert found == [
        ("runs/a.tar.gz", "pass"),
        ("runs/b", "fail"),
        ("runs/c/D.ZIP", "fail"),
        ("runs/c/lost.tgz", "input"),
    ]


@pytest.mark.parametrize("name", [JOURNAL, "guest/irtestapp", "guest", "start/launch.json", "task.json"])
@pytest.mark.parametrize("stand_in", [lambda path: None, os.mkdir, os.mkfifo, lambda path: path.symlink_to("moved")])
def test_what_is_not_the_file_is_refused_in_the_words_used_for_a_folder(played, tmp_path, name, stand_in):
    run = played()
    (run / name).rename((run / name).with_name("moved") if "/" in name else tmp_path / "moved")
    stand_in(run / name)
    archive = tar_of(run, tmp_path / "run.tar")
    expected = graded(run)
    assert expected.verdict == "unknown"
    assert graded(archive) == replace(expected, notes=tuple(n.replace(str(run), str(archive)) for n in expected.notes))


def test_a_link_in_a_zip_is_not_read_as_a_file(played, snapshot, tmp_path):
    archive = zip_of(snapshot(played()).items(), tmp_path / "run.zip", external_attr=0o120777 << 16)
    assert "task.json: a symbolic link" in refusal(archive)


def unsealed(run):
    """As before `stop`, after which a new download would be damage."""
    launcher = run / "guest/launcher.jsonl"
    launcher.write_bytes(b"".join(launcher.read_bytes().splitlines(keepends=True)[:-1]))
    return run


def test_a_profiles_downloads_and_litter_are_seen_as_in_its_folder(played, tmp_path):
    run = unsealed(played(task="WEB-02"))
    (run / "guest/chrome/SingletonLock").symlink_to("/nowhere")
    (run / "guest/downloads/folder").mkdir(parents=True)
    (run / "guest/downloads/Zoë.pdf").touch()
    assert "Zoë.pdf" in graded(run).checks[-1].detail
    assert graded(tar_of(run, tmp_path / "run.tar")) == graded(run)
    (run / "guest/chrome/SingletonLock").unlink()
    data = Path(shutil.make_archive(tmp_path / "run", "zip", run)).read_bytes()
    assert graded(tmp_path / "run.zip") == graded(run)
    # As macOS writes it: UTF-8 with no flag that says so.
    for header in (b"PK\3\4\x14\0", b"PK\1\2\x14\3\x14\0"):
        assert header + b"\0\x08" in data
        data = data.replace(header + b"\0\x08", header + b"\0\0")
    (tmp_path / "run.zip").write_bytes(data)
    assert graded(tmp_path / "run.zip") == graded(run)


def test_the_habits_of_other_tools_change_nothing(played, snapshot, tmp_path, monkeypatch):
    run = played()
    files = snapshot(run)
    windows = zip_of(
        [(name.replace("/", "\\"), data) for name, data in files.items()], tmp_path / "w.zip", create_system=0
    )
    finder = zip_of(
        [*((f"run/{n}", data) for n, data in files.items()), ("__MACOSX/run/task.json", "")], tmp_path / "f.zip"
    )
    (run / "start/irtestapp/world.json").unlink()
    os.link(run / "guest/irtestapp/world.json", run / "start/irtestapp/world.json")
    unzipped = tar_of(run, tmp_path / "downloaded.tar.gz", format=tarfile.GNU_FORMAT)
    disk = tar_of(run, tmp_path / "disk.tar")
    os.truncate(disk, 2 * tree.MOST_BYTES)
    monkeypatch.setattr(from_tar, "_KEPT_BYTES", 1000)
    for archive in (windows, finder, unzipped, disk, tar_of(run, tmp_path / "large.tgz", mode="w:gz")):
        assert graded(archive) == graded(run)


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        (f"./run//{JOURNAL}", {}, "twice"),
        (f"run/{JOURNAL}", {"type": tarfile.DIRTYPE}, "twice"),
        ("run/guest", {"type": tarfile.SYMTYPE, "linkname": "start"}, "twice"),
        ("run/task.json/below", {}, "lies below a file or a link"),
        ("run/../../outside", {}, "leads out of the archive"),
        ("/outside", {}, "leads out of the archive"),
        ("run/second", {"type": tarfile.LNKTYPE, "linkname": "../outside"}, "leads out of the archive"),
        ("run/second", {"type": tarfile.LNKTYPE, "linkname": "run/second"}, "which is no file before it"),
        ("n" * 2000, {}, "past the limit of 1,024 characters"),
        ("n" * 100_000, {}, "its index of names is too large"),
        ("other/task.json", {}, "it holds 2 runs"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_name_that_is_ambiguous_or_escapes_refuses_the_archive(played, tmp_path, name, fields, cause):
    assert cause in refusal(tar_of(played(), tmp_path / "run.tar", (name, fields)))


def test_a_zip_is_held_to_the_same_rules_and_to_one_method(played, snapshot, tmp_path):
    files, archive = list(snapshot(played()).items()), tmp_path / "run.zip"
    assert "twice" in refusal(zip_of([*files, (JOURNAL, "")], archive))
    assert "leads out" in refusal(zip_of([*files, ("..\\outside", "")], archive, create_system=0))
    assert "another method" in refusal(zip_of(files, archive, compress_type=zipfile.ZIP_BZIP2))
    assert "no task.json" in refusal(zip_of([("notes.txt", "")], archive))
    archive.write_bytes(zip_of(files, archive).read_bytes().replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1"))
    assert "is encrypted" in refusal(archive)


def test_too_many_names_are_refused(played, tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "MOST_NAMES", 50)
    assert "limit of 50 files" in refusal(tar_of(played(), tmp_path / "run.tar", ("a/" * 50 + "b", {})))


def test_bombs_are_refused_or_passed_over_in_little_memory(played, snapshot, tmp_path):
    run, zeros = played(), bytes(48 << 20)
    huge = tarfile.TarInfo("huge")
    huge.size = tree.MOST_BYTES + 1
    (tmp_path / "claims.tgz").write_bytes(gzip.compress(huge.tobuf()))
    files = snapshot(run)
    zip_of((files | {"task.json": zeros}).items(), tmp_path / "large.zip")
    data = zip_of((files | {JOURNAL: zeros}).items(), tmp_path / "lies.zip").read_bytes()
    (tmp_path / "lies.zip").write_bytes(data.replace(len(zeros).to_bytes(4, "little"), b"\x09\0\0\0"))
    with tarfile.open(tmp_path / "junk.tgz", "w:gz", compresslevel=1) as tar:
        junk = tarfile.TarInfo("guest/junk")
        junk.size = len(zeros)
        tar.addfile(junk, io.BytesIO(zeros))
        tar.add(run, ".")
    tracemalloc.start()
    try:
        assert "past the limit of 2,048 MiB" in refusal(tmp_path / "claims.tgz")
        assert "past the limit of 32 MiB" in refusal(tmp_path / "large.zip")
        assert "truncated or damaged" in refusal(tmp_path / "lies.zip")
        assert deskproof.check(tmp_path / "junk.tgz")
        assert tracemalloc.get_traced_memory()[1] < 8 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("filler", [b"", b"x" * 512, bytes(512)], ids=["cut", "garbled", "blank"])
def test_a_tar_that_breaks_off_between_two_files_is_damaged_and_not_merely_short(played, tmp_path, filler):
    archive = tar_of(played(), tmp_path / "run.tar", ("run/guest/last", {}))
    data = archive.read_bytes()
    at = data.index(b"run/guest/last")
    archive.write_bytes(data[:at] + (filler and filler + data[at:]))
    assert "truncated or damaged" in refusal(archive)


@pytest.mark.parametrize("form", FORMATS)
def test_no_damage_to_an_archive_changes_a_grade_or_is_a_bug(played, tmp_path, form):
    archive = Path(shutil.make_archive(tmp_path / "run", form, played("restarts")))
    whole, expected = archive.read_bytes(), graded(archive)

    @settings(max_examples=150)
    @given(st.integers(0, len(whole) - 1), st.binary(min_size=1, max_size=4), st.booleans())
    def attempt(at, new, cut):
        archive.write_bytes(whole[:at] if cut else whole[:at] + new + whole[at + len(new) :])
        verdict = graded(archive)
        assert verdict.cause in ("input", "evidence") or verdict.checks == expected.checks
        assert verdict.verdict != "pass"

    attempt()


def test_nothing_is_written_to_disk(tmp_path):
    runs = [run for run in RECORDED if run.name.startswith(("WEB", "GNC", "CALC"))]
    archives = [
        shutil.make_archive(tmp_path / run.name, form, run) for run, form in zip(runs, FORMATS * 9, strict=False)
    ]
    source = """
import os, sys, deskproof
def watch(event, arguments):
    if event in ("os.mkdir", "tempfile.mkstemp") or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        print(event, arguments)
sys.addaudithook(watch)
sys.exit(not all(deskproof.check_all(*sys.argv[1:])))
"""
    done = subprocess.run([sys.executable, "-PB", "-c", source, *archives], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.fixture
def stray_download(played, snapshot, tmp_path):
    """A zip of a run whose only fault is its last member, which no seal covers. Also where that is in its index."""
    files = snapshot(unsealed(played(task="WEB-02")))
    assert deskproof.check(zip_of(files.items(), tmp_path / "run.zip"))
    archive = zip_of([*files.items(), ("guest/downloads/stray.pdf", "%PDF")], tmp_path / "run.zip")
    assert graded(archive).verdict == "fail"
    return archive, archive.read_bytes().rindex(b"PK\1\2")


def test_a_zip_whose_index_has_swallowed_a_name_is_damaged(stray_download):
    archive, last = stray_download
    data = bytearray(archive.read_bytes())
    data[data.rindex(b"PK\1\2", 0, last) + 33] ^= 1  # The length of the comment before it.
    archive.write_bytes(data)
    assert "truncated or damaged" in refusal(archive)


def test_a_file_in_a_zip_cannot_hide_under_the_mode_of_a_folder(stray_download):
    archive, last = stray_download
    data = bytearray(archive.read_bytes())
    data[last + 41] |= 0x40
    archive.write_bytes(data)
    assert graded(archive).verdict == "fail"


@pytest.mark.parametrize("form", FORMATS)
def test_a_guest_that_the_agent_emptied_is_lost_evidence_and_no_fault_of_the_archive(played, form):
    run = played()
    for name in ("launch.json", "launcher.jsonl", "brief.md"):
        (run / "guest" / name).unlink()
    expected = graded(run)
    assert expected.cause == "evidence"
    shutil.make_archive(run / "guest", form, run, "guest")
    shutil.rmtree(run / "guest")
    assert graded(run) == expected


@pytest.mark.parametrize("linked", ["chrome/Default", "chrome/Default/Sessions"])
def test_a_profile_that_the_agent_turned_into_a_link_fails_in_an_archive_too(played, tmp_path, linked):
    run = unsealed(played(task="WEB-02"))
    (run / "guest" / linked).symlink_to((run / "guest" / linked).rename(tmp_path / "moved"))
    deskproof.stop(run)
    assert graded(run).verdict == "fail"
    assert graded(tar_of(run, tmp_path / "run.tar")) == graded(run)


def test_an_archive_that_a_link_also_names_is_graded_once_by_its_own_name(played, tmp_path):
    archive = shutil.make_archive(tmp_path / "runs/z", "tar", played())
    (tmp_path / "runs/latest.tar").symlink_to(archive)
    os.link(archive, tmp_path / "runs/twin.tar")
    assert [Path(one.run).name for one in deskproof.check_all(tmp_path / "runs")] == ["twin.tar", "z.tar"]
