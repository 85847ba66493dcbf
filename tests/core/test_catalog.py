"""Built-in apps and programs are found by their folders."""

import importlib
import sys

import pytest

from deskproof.core import catalog
from deskproof.core.errors import DeskproofError

SKETCH = """
from msgspec.structs import replace
from deskproof.guest.programs.calc import SPEC
SPEC = replace(SPEC, name="sketch")
"""


@pytest.fixture
def programs_folder(tmp_path, monkeypatch):
    """It comes before the real one, and alone is listed."""

    def forget():
        for cached in (catalog._folders, catalog._built_in, catalog.spec_of):
            cached.cache_clear()

    home = importlib.import_module("deskproof.guest.programs")
    monkeypatch.setattr(home, "__path__", [str(tmp_path), *home.__path__])
    forget()
    yield tmp_path
    forget()
    for folder in tmp_path.iterdir():
        sys.modules.pop(f"{home.__name__}.{folder.name}", None)


def test_a_package_with_a_spec_is_a_program_and_nothing_else_there_is(programs_folder):
    for name, source in {"sketch": SKETCH, "shared": ""}.items():
        (programs_folder / name).mkdir()
        (programs_folder / name / "__init__.py").write_text(source)
    (programs_folder / "deleted/__pycache__").mkdir(parents=True)
    (programs_folder / "script.py").write_text("raise SystemExit")
    assert catalog.programs() == ["sketch"]
    for name in ("shared", "deleted", "script", "Sketch", "kit", "mail.state", ""):
        with pytest.raises(DeskproofError, match="There is no app"):
            catalog.spec_of(name)


def test_a_spec_must_have_the_name_of_its_folder(programs_folder):
    (programs_folder / "draw").mkdir()
    (programs_folder / "draw/__init__.py").write_text(SKETCH)
    with pytest.raises(DeskproofError, match="draw has the name 'sketch'"):
        catalog.app_names()
