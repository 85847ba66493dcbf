"""The licence notices of what a bundle holds, found from the files that went into it."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"(licen[cs]e|copying|notice)", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")
_QT = """
Qt, PySide6 and Shiboken6 are copyright The Qt Company Ltd. and others. They are used, unchanged, under the GNU Lesser
General Public License, version 3: https://www.gnu.org/licenses/lgpl-3.0.html. They are separate files under _internal,
which you may replace. Their source is at https://download.qt.io/official_releases/.
Qt holds code of others, such as ICU (copyright Unicode, Inc., https://www.unicode.org/license.txt). Their notices are
at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def write_notices(folder: Path, origins: Iterable[str], own_licence: Path) -> None:
    paths = {os.path.realpath(origin) for origin in origins}
    parts = {"Deskproof": [own_licence], f"Python {sys.version.split()[0]}": _python_licence()}
    for package in (package for package in metadata.distributions() if package.name != "deskproof"):
        files = [Path(os.path.realpath(str(file.locate()))) for file in package.files or ()]
        # PyInstaller's loader is the executable.
        if package.name == "pyinstaller" or not paths.isdisjoint(map(str, files)):
            own = [file for file in files if _LICENCE.match(file.name) and ".dist-info" in str(file)]
            qt = package.name.lower().startswith(("pyside6", "shiboken6"))
            common = [_COMMON / name for name in ("LGPL-3", "GPL-3") if qt and (_COMMON / name).exists()]
            parts[f"{package.name} {package.version}"] = own + common
    parts |= _system_libraries(path for path in paths if re.search(r"/lib(?!python)[^/]*\.so", path))
    lines = ["This bundle holds the parts below. Each one's licence is in the folder of its name.", ""]
    for title, licences in sorted(parts.items(), key=lambda part: part[0].lower()):
        lines.append(f"  {title}" + ("" if licences else " (it ships no licence text)"))
        for licence in licences:
            (folder / title.split()[0]).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(licence, folder / title.split()[0] / licence.name)
    (folder / "NOTICE.txt").write_text("\n".join([*lines, _QT]), encoding="utf-8")


def _python_licence() -> list[Path]:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return [place for place in places if place.exists()][:1]


def _system_libraries(paths: Iterable[str]) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in (path for path in paths if "site-packages" not in path):
        package = _debian_package(path)
        found[package or Path(path).name] = list(Path("/usr/share/doc").glob(f"{package}/copyright")) if package else []
    return found


def _debian_package(path: str) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    # dpkg may know the file under /lib, which is a link to /usr/lib.
    said = subprocess.run(["dpkg-query", "--search", f"*{path.removeprefix('/usr')}"], capture_output=True, text=True)
    return said.stdout.partition(":")[0]
