import tarfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def version_1(tmp_path_factory):
    """A folder with a run of each task at seed 7, by its id, as release 0.1.0 set it up and solved it."""
    folder = tmp_path_factory.mktemp("version-1")
    with tarfile.open(Path(__file__).parents[1] / "data" / "solutions-v1.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder
