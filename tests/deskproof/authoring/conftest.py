import os
import sys
from importlib import invalidate_caches
from importlib.resources import files

import pytest

from deskproof.cli import main
from deskproof.core.task_folders import using_folders


@pytest.fixture(autouse=True)
def only_its_own_tasks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    with using_folders(()):
        yield
    for name in [name for name in sys.modules if name.startswith(("acme", "other"))]:
        del sys.modules[name]


@pytest.fixture
def source():
    """A whole task, and the quickest to play."""
    return files("deskproof.authoring.templates").joinpath("irtestapp.py").read_text(encoding="utf-8")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def install(write, tmp_path):
    """`install("acme", "acme.tasks")` makes `site/` a place of installed packages, with an entry point."""

    def install(name, target):
        write(f"site/{name}-1.0.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        write(f"site/{name}-1.0.dist-info/entry_points.txt", f"[deskproof.tasks]\n{name} = {target}\n")
        sys.path.append(os.fspath(tmp_path / "site"))
        invalidate_caches()

    return install


@pytest.fixture
def call(capsys):
    """Gives the exit status, the output and the errors."""
    return lambda line: (main(line.split()), *capsys.readouterr())
