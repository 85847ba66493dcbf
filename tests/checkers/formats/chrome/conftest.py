import pytest

from deskproof.fixtures.chrome.browser import browser, web
from deskproof.fixtures.rng import Rng


@pytest.fixture(scope="session")
def seeded():
    sites = web(Rng("profile"))
    return browser(Rng("profile"), sites, [sites.wiki.url(), sites.status.url()])


@pytest.fixture
def profile(seeded, tmp_path):
    """The `Default` folder of a seeded user-data-dir."""
    for name, data in seeded.files().items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return tmp_path / "chrome" / "Default"
