import os
import subprocess

import pytest

from deskproof.checkers.formats import calc
from deskproof.guest.needs import installation


@pytest.fixture(scope="session")
def saved_by_calc(tmp_path_factory):
    """Opens each file, given by name, in the real Calc, and reads what that saves in this format."""
    home = tmp_path_factory.mktemp("calc")

    def save(kind, files):
        folder = tmp_path_factory.mktemp("books")
        for name, data in files.items():
            (folder / name).write_bytes(data)
        command = [installation("calc").find(), f"-env:UserInstallation={(home / 'profile').as_uri()}", "--headless"]
        command += ["--convert-to", kind, "--outdir", "saved", *files]
        subprocess.run(
            command, cwd=folder, env={"HOME": str(home), "PATH": os.environ["PATH"]}, check=True, timeout=300
        )
        return [calc.read_path((folder / "saved" / name).with_suffix(f".{kind}")) for name in files]

    return save
