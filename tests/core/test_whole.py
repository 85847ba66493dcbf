import os
import subprocess
import sys
import threading

import pytest

from deskproof import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.whole import whole_folder, write_output, write_whole
from deskproof.runs.batch import find_runs


def cut_short():
    yield b"half"
    raise KeyboardInterrupt


def test_a_write_that_is_cut_short_leaves_the_earlier_file_and_nothing_else(tmp_path):
    (tmp_path / "file").write_text("good")
    with pytest.raises(KeyboardInterrupt):
        write_output(tmp_path / "file", cut_short())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


def test_a_new_file_follows_the_umask_and_an_earlier_one_keeps_its_mode(tmp_path):
    (tmp_path / "usual").touch()
    (tmp_path / "private").touch(0o600)
    for name in ("new", "private"):
        write_output(tmp_path / name, b"text")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode
    assert (tmp_path / "private").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("there", [True, False])
def test_a_link_that_the_user_names_stays_and_its_target_is_written(tmp_path, there):
    if there:
        (tmp_path / "target").write_text("old")
    (tmp_path / "link").symlink_to("target")
    write_output(tmp_path / "link", b"new")
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "target").read_text()) == (True, "new")


def test_a_link_inside_a_run_leads_no_write_out_of_it(tmp_path):
    (run := tmp_path / "run").mkdir()
    (tmp_path / "precious").write_text("kept")
    (run / "file").symlink_to(tmp_path / "precious")
    (run / "folder").symlink_to(tmp_path)
    write_whole(Folder(run), "file", b"new")
    with pytest.raises(DeskproofError, match="folder: a symbolic link"):
        write_whole(Folder(run), "folder/deeper/file", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {"run", "precious"}
    assert ((tmp_path / "precious").read_text(), (run / "file").read_text()) == ("kept", "new")


def test_a_pipe_or_a_device_is_written_into_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_output, args=(pipe, [b"one ", b"two"]))
    writer.start()
    assert (pipe.read_bytes(), pipe.is_fifo()) == (b"one two", True)
    writer.join()


def test_standard_output_keeps_what_comes_before_and_after_where_it_is_a_file(capfd):
    os.write(1, b"before ")
    write_output("/dev/stdout", b"report")
    os.write(1, b" after")
    assert capfd.readouterr().out == "before report after"


@pytest.mark.parametrize(("name", "cause"), [(".", "Is a directory"), ("file/below", "a file is in the way")])
def test_a_path_that_cannot_be_a_file_is_named_with_the_cause(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(DeskproofError, match=f"^{tmp_path / name} cannot be written: {cause}"):
        write_output(tmp_path / name, b"text")


def test_a_new_folder_is_not_there_until_it_is_whole(tmp_path):
    with whole_folder(f"{tmp_path}/a/b/") as folder:
        write_whole(folder, "c/file", b"text")
        assert not (tmp_path / "a/b").exists()
    assert (os.listdir(tmp_path / "a"), (tmp_path / "a/b/c/file").read_text()) == (["b"], "text")


def test_a_folder_that_exists_is_filled_and_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with whole_folder(".") as folder:
        write_whole(folder, "file", b"text")
    assert os.listdir() == ["file"]


def test_an_interruption_among_the_last_moves_takes_them_back(tmp_path, monkeypatch):
    rename = os.rename

    def interrupted(source, target):
        if target == str(tmp_path / "b"):
            raise KeyboardInterrupt
        rename(source, target)

    def fill():
        with whole_folder(tmp_path) as folder:
            for name in "ab":
                write_whole(folder, name, b"text")

    monkeypatch.setattr(os, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fill()
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("name", ["", "new"])
def test_a_writer_keeps_others_out_and_once_it_is_killed_blocks_nobody(tmp_path, name):
    source = (
        "import sys; from deskproof.core.whole import *\n"
        "with whole_folder(sys.argv[1]) as folder: write_whole(folder, 'task.json', b''); print(flush=True); input()"
    )
    out, pipe = tmp_path / name, subprocess.PIPE
    with subprocess.Popen([sys.executable, "-P", "-c", source, out], stdin=pipe, stdout=pipe) as writer:
        writer.stdout.readline()
        with pytest.raises(DeskproofError, match="Another command is writing"), whole_folder(out):
            pass
        writer.kill()
    assert find_runs([tmp_path]) == [str(tmp_path)]
    with whole_folder(out) as folder:
        write_whole(folder, "file", b"text")
    assert [path for path in tmp_path.rglob("*") if path != out] == [out / "file"]
