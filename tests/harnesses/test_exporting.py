import errno
import os

import pytest

import deskproof
from deskproof.cli import main
from deskproof.harnesses import osworld


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("format", ["harbor", "osworld"])
def test_the_command_and_the_function_write_the_same_bytes(format, tmp_path, capsys):
    assert main(["export", format, "ir-02", "IR-02", "mail-01", "--seeds", "3-4", "--out", f"{tmp_path}/a"]) == 0
    assert capsys.readouterr().out == f"Wrote 4 tasks to {tmp_path}/a.\n"
    assert deskproof.export(format, ["IR-02", "MAIL-01"], [3, 4, 3], out=tmp_path / "b") == 4
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != {}


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("harbour IR-02 --seeds 1", "is not one of 'harbor', 'cua-bench'"),
        ("harbor IR-99 --seeds 1", "The nearest are"),
        ("harbor IR-02", "--seeds 0-99"),
        ("harbor IR-02 --seeds 1-9007199254740992", "from 0 to 9007199254740991"),
        ("harbor IR-02 --seeds 1 --set theme=pink", "light, dark"),
        ("harbor IR-02 --seeds 1 --salt-file nowhere", "cannot be read"),
        ("harbor IR-02 --seeds 1 --python /bin/python", "It takes image"),
        ('harbor IR-02 --seeds 1 --image a"b', "not the name of an image"),
        ("harbor IR-02 --seeds 1 --image localhost/mine", "Give mine,"),
        ("osworld IR-02 --seeds 1 --reward score", "only 0 or 1"),
        ("osworld IR-02 --seeds 1 --python python3", "not a path in the VM"),
        ("osworld IR-02 RT-01 --seeds 1", "Leave out RT-01."),
    ],
)
def test_a_wrong_call_names_the_fix_and_writes_nothing(call, advice, tmp_path, capsys):
    assert main(["export", *call.split(), "--out", f"{tmp_path}/out"]) == 2
    assert advice in capsys.readouterr().err
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(("out", "advice"), [(".", "is not empty"), ("mine", "a file is in the way")])
def test_nothing_is_overwritten(out, advice, tmp_path):
    (tmp_path / "mine").write_text("kept")
    with pytest.raises(deskproof.DeskproofError, match=advice):
        deskproof.export("osworld", "IR-02", [1], out=tmp_path / out)
    assert list(contents(tmp_path).values()) == [b"kept"]


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space"), deskproof.DeskproofError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_an_export_that_is_cut_short_leaves_the_folder_empty(fault, raised, tmp_path, monkeypatch):
    save = osworld._save

    def save_one(*arguments):
        if any(contents(tmp_path).values()):
            raise fault
        save(*arguments)

    monkeypatch.setattr(osworld, "_save", save_one)
    with pytest.raises(raised):
        deskproof.export("osworld", "IR-02", range(3), out=tmp_path)
    assert os.listdir(tmp_path) == []
