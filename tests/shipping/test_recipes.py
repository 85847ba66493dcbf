"""What the scripts that build and boot images do with bad input. images/ holds the trials of real images."""

import io
import runpy
import shutil
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

BUILD = Path(__file__).parents[2] / "build"
guest_disk = SimpleNamespace(**runpy.run_path(str(BUILD / "image/guest_disk.py")))


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tar_of(path, *members):
    with tarfile.open(path, "w") as archive:
        for name, kind in members:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, "../task.json"
            archive.addfile(member, io.BytesIO())
    return path


def test_only_the_guest_folder_goes_in_and_it_comes_back_the_same(new_run, tmp_path):
    run = new_run("IR-02")
    before = contents(run)
    guest_disk.pack(run / "guest", tmp_path / "disk")
    assert b'"key"' in before["task.json"]
    assert b'"key"' not in (tmp_path / "disk").read_bytes()
    (run / "guest/stale").touch()
    assert guest_disk.unpack(tmp_path / "disk", run / "guest") == []
    assert contents(run) == before


def test_a_link_to_the_key_is_refused(new_run, tmp_path):
    run = new_run("IR-02")
    (run / "guest/notes").symlink_to(run / "task.json")
    with pytest.raises(guest_disk.BadDisk, match="notes is neither a regular file nor a folder"):
        guest_disk.pack(run / "guest", tmp_path / "disk")


def test_only_plain_files_come_back(new_run, tmp_path):
    run = new_run("IR-02")
    odd = [("link", tarfile.SYMTYPE), ("twin", tarfile.LNKTYPE), ("pipe", tarfile.FIFOTYPE)]
    disk = tar_of(tmp_path / "disk", ("./plain", tarfile.REGTYPE), *odd)
    assert guest_disk.unpack(disk, run / "guest") == ["link", "twin", "pipe"]
    assert [path.name for path in (run / "guest").iterdir()] == ["plain"]


@pytest.mark.parametrize("harm", ["climbs", "absolute", "cut short", "blank"])
def test_a_bad_return_leaves_the_run_as_it_was(harm, new_run, tmp_path):
    run, disk = new_run("IR-02"), tmp_path / "disk"
    before = contents(run)
    guest_disk.pack(run / "guest", disk)
    if harm in ("cut short", "blank"):
        data = disk.read_bytes()
        disk.write_bytes(data[: data.index(b'"settings"')] if harm == "cut short" else bytes(len(data)))
    else:
        tar_of(disk, ("../../extra" if harm == "climbs" else str(run / "extra"), tarfile.REGTYPE))
    with pytest.raises(guest_disk.BadDisk):
        guest_disk.unpack(disk, run / "guest")
    assert contents(run) == before
    assert sorted(path.name for path in run.iterdir()) == ["guest", "start", "task.json"]


def test_boot_names_what_it_lacks(call, new_run, tmp_path):
    boot, run, image = (sys.executable, BUILD / "image/boot.py"), new_run("IR-02"), tmp_path / "image"
    assert "is not a run" in call(*boot, tmp_path, status=2)
    assert "`make image`" in call(*boot, run, "--image", image, status=2)
    image.touch()
    assert "from 5900" in call(*boot, run, "--image", image, "--vnc", "80", status=2)
    assert "install qemu-system-x86" in call(*boot, run, "--image", image, status=2, env={"PATH": str(tmp_path)})


def test_a_missing_tool_is_named_with_its_package(call):
    script = f". {BUILD}/image/steps.sh; require sh:dash nonesuch:none-such /no/file:no-file"
    said = call("sh", "-c", script, status=2)
    assert "missing: nonesuch /no/file." in said
    assert said.endswith("apt-get install none-such no-file\n")


@pytest.mark.parametrize("kind", ["image", "container"])
def test_a_wrong_flavour_is_refused_before_anything_is_written(kind, call, tmp_path):
    assert "full|small" in call(BUILD / kind / "build.sh", "tiny", tmp_path / "out", status=2)
    assert list(tmp_path.iterdir()) == []


def test_the_installer_refuses_what_is_no_debian_root(bundle, call, tmp_path):
    assert "not the root of a Debian or Ubuntu" in call(bundle / "install.sh", "--root", tmp_path, status=2)
    assert "--root needs a folder" in call(bundle / "install.sh", "--root", status=2)
    assert "not in a bundle" in call(BUILD / "bundle/install.sh", status=2)
    assert list(tmp_path.iterdir()) == []


def test_freezing_names_a_missing_tool_and_writes_nothing(call, tmp_path):
    assert shutil.which("objdump")
    said = call(sys.executable, BUILD / "bundle/freeze.py", tmp_path / "dist", status=1, env={"PATH": str(tmp_path)})
    assert "apt-get install binutils" in said
    assert list(tmp_path.iterdir()) == []
