import re
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PyInstaller.archive.readers import CArchiveReader

from deskproof.core.catalog import built_in
from deskproof.guest.needs import guest_needs

TOP = Path(__file__).parents[2]


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]


@pytest.fixture(scope="module")
def modules(bundle):
    """The name of all the code in the executable and in the archive of the standard library."""
    executable = CArchiveReader(str(bundle / "deskproof-apps"))
    with zipfile.ZipFile(bundle / "_internal/base_library.zip") as library:
        base = {name.removesuffix(".pyc").replace("/", ".") for name in library.namelist()}
    return {*executable.toc, *executable.open_embedded_archive("PYZ.pyz").toc, *base}


def test_it_holds_all_that_a_guest_runs_and_nothing_else_of_deskproof(bundle, modules):
    sources = [path.relative_to(TOP) for part in ("core", "apps", "guest") for path in files(TOP / part)]
    code = {".".join(("deskproof", *path.with_suffix("").parts)) for path in sources if path.suffix == ".py"}
    assert "deskproof.apps.calendar.window" in code
    ours = {name for name in modules if name.partition(".")[0] == "deskproof"}
    assert ours == {"deskproof", *(name.removesuffix(".__init__") for name in code)}
    assert {name.partition(".")[0] for name in modules}.isdisjoint(("apps", "checkers", "fixtures", "tasks"))
    data = bundle / "_internal/deskproof"
    marks = {Path(*package.split(".")[1:], "built-in") for package in built_in().values()}
    wanted = marks | {path for path in sources if path.suffix != ".py"}
    assert {path.relative_to(data) for path in files(data)} == wanted
    assert [path.name for path in files(bundle) if path.suffix in (".py", ".pyc") or path.name == "task.json"] == []


def test_the_calendar_app_does_not_take_the_place_of_the_standard_module(bundle):
    code = CArchiveReader(str(bundle / "deskproof-apps")).open_embedded_archive("PYZ.pyz").extract("calendar")
    assert "timegm" in code.co_names


def test_it_is_at_most_120_megabytes(bundle):
    assert sum(path.stat().st_size for path in files(bundle)) <= 120_000_000


def test_it_can_show_all_that_is_translated_into_chinese(bundle):
    font = TTFont(bundle / "_internal/noto_cjk_sans_otc/NotoSansCJK-Regular.ttc", lazy=True)
    with font:
        assert font["name"].getBestFamilyName() == "Noto Sans CJK SC"
        letters = set(map(chr, font.getBestCmap()))
    catalogues = "".join(path.read_text("utf-8") for path in bundle.rglob("zh/*.po"))
    assert "收件箱" in catalogues
    assert {letter for letter in catalogues if letter >= "\u2e80"} <= letters
    assert (bundle / "_internal/PySide6/Qt/translations/qtbase_zh_CN.qm").exists()


def test_each_package_in_it_has_its_licence(bundle, modules):
    homes = metadata.packages_distributions()
    packages = {home for name in modules for home in homes.get(name.partition(".")[0], ())}
    assert {"PySide6_Essentials", "fontpkg-inter", "lucide", "msgspec", "python-xlib"} < packages
    notice = (bundle / "licenses/NOTICE.txt").read_text()
    for package in packages - {"deskproof"} | {"Deskproof", "Python", "pyinstaller"}:
        assert f"  {package}" in notice
        assert files(bundle / "licenses" / package), package
    assert "no licence text" not in notice


def test_doctor_checks_every_library_that_the_guest_must_have(bundle, call):
    binaries = [path for path in files(bundle) if re.search(r"\.so(\.\d+)*$", path.name)]
    needed = set(re.findall(r"NEEDED +(\S+)", call("objdump", "--private-headers", *binaries)))
    places = dict(re.findall(r"\t(\S+) \(.*64.*\) => (\S+)", call("/sbin/ldconfig", "--print-cache")))
    # Loading a library loads those that it needs. Whatever apt needs is on every Debian and Ubuntu.
    checked = {need.name for need in guest_needs() if need.name in places}
    checked |= set(re.findall(r"([\w.+-]+\.so[.\d]*) ", call("ldd", "/usr/bin/apt-get", *map(places.get, checked))))
    c_library = {"libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1"}
    assert needed - {path.name for path in binaries} - checked - c_library == set()
