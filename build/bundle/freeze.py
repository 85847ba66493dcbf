"""`make bundle`: freezes the apps into dist/deskproof-apps/, with an archive and its checksum beside it.

python build/bundle/freeze.py [OUTPUT_FOLDER]
"""

import os
import platform
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
from hashlib import file_digest, sha256
from importlib import import_module, metadata
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from notices import write_notices

from deskproof.core.catalog import APP_GROUP, built_in
from deskproof.core.installed import entry_points
from deskproof.guest.needs import OPTIONAL, guest_needs, remedy

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
NAME = "deskproof-apps"
ARCHIVE = f"{NAME}-{sys.platform}-{platform.machine().lower()}.{'zip' if sys.platform == 'win32' else 'tar.gz'}"
_STAMP = "inputs.sha256"
_OF_A_GUEST = ("state", "rules", "window", "launcher", "digests")


def sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def other_apps() -> list[metadata.EntryPoint]:
    return [entry for entry in entry_points(APP_GROUP) if entry.name not in built_in()]


def packages() -> dict[str, Path]:
    """The guest's parts of Deskproof, and the package of every other app that is installed."""
    tops = {entry.module.partition(".")[0] for entry in other_apps()}
    others = {top: Path(str(import_module(top).__file__)).parent for top in sorted(tops)}
    return {f"deskproof/{part}": TOP / part for part in ("core", "apps", "guest")} | others


def inputs_digest() -> str:
    versions = sorted({(package.name, package.version) for package in metadata.distributions()})
    digest = sha256(repr((sys.version, versions)).encode())
    folders = (*packages().values(), HERE)
    for path in (*chain(*map(sources, folders)), TOP / "pyproject.toml", TOP / "build/apt.sh", TOP / "LICENSE"):
        digest.update(os.fsencode(path) + sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def require_tools() -> None:
    if find_spec("PyInstaller") is None:
        sys.exit("PyInstaller is missing. Run: python -m pip install --constraint build/constraints.txt pyinstaller")
    if sys.platform == "linux" and not (shutil.which("objdump") and shutil.which("strip")):
        sys.exit("objdump or strip is missing. On Debian or Ubuntu, run: sudo apt-get install binutils")
    # PyInstaller leaves out, with only a warning, the parts of Qt that it cannot load.
    if fix := remedy(need for need in guest_needs() if need.use != OPTIONAL):
        sys.exit(f"Qt cannot be loaded here. Run: {fix}")


def stage(source: Path) -> None:
    """PyInstaller does not know `package-dir`. And what is not in this tree cannot get into the bundle."""
    for name, folder in packages().items():
        shutil.copytree(folder, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    (source / "deskproof/__init__.py").touch()
    for package in built_in().values():  # Each is found by its folder, and a bundle keeps only those that hold data.
        (source / package.replace(".", "/") / "built-in").touch()
    entries = other_apps()
    (record := source / "deskproof_apps.dist-info").mkdir()
    lines = (f"[{APP_GROUP}]", *(f"{entry.name} = {entry.value}" for entry in entries))
    (record / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    # Of somebody's package only these go in, with what they import. So its tasks and their solutions stay out.
    parts = (getattr(entry.load(), name, None) for entry in entries for name in _OF_A_GUEST)
    modules = [*(entry.module for entry in entries), *(part.path.partition(":")[0] for part in parts if part)]
    (source / "modules.txt").write_text("\n".join(modules), encoding="utf-8")


def freeze(work: Path) -> Path:
    source, bundle = work / "source", work / NAME
    stage(source)
    places = ("--distpath", work, "--workpath", work / "parts")
    command = [sys.executable, "-P", "-m", "PyInstaller", "--log-level=ERROR", *places, HERE / f"{NAME}.spec"]
    if subprocess.run([*command, "--", source], cwd=work).returncode:
        sys.exit("PyInstaller failed; its messages are above. Nothing was written.")
    write_notices(bundle / "licenses", (source / "origins.txt").read_text("utf-8").splitlines(), TOP / "LICENSE")
    if sys.platform == "linux":
        strip_python(bundle)
        add_installer(bundle)
    return bundle


def strip_python(bundle: Path) -> None:
    """A Python built from source has 25 MB of debug symbols. Not the wheels' files: `strip` can break those."""
    files = [*bundle.glob("_internal/libpython*"), *bundle.glob("_internal/**/lib-dynload/*.so")]
    if files:
        subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def add_installer(bundle: Path) -> None:
    shutil.copy(HERE / "install.sh", bundle)
    (bundle / "packages").mkdir()
    shutil.copy(TOP / "build/apt.sh", bundle / "packages")
    for name, optional in (("libraries.txt", False), ("programs.txt", True)):
        packages = sorted({need.package for need in guest_needs() if (need.use == OPTIONAL) == optional})
        (bundle / "packages" / name).write_text("\n".join(" ".join(packages).split()) + "\n", encoding="utf-8")


def pack(bundle: Path) -> None:
    archive = bundle.with_name(ARCHIVE)
    if archive.suffix == ".zip":
        shutil.make_archive(str(archive.with_suffix("")), "zip", bundle.parent, NAME)
    else:
        with tarfile.open(archive, "w:gz", compresslevel=3) as packed:
            packed.add(bundle, NAME, filter=owned_by_root)
    with archive.open("rb") as file:
        line = f"{file_digest(file, 'sha256').hexdigest()}  {ARCHIVE}\n"
    archive.with_name(f"{ARCHIVE}.sha256").write_bytes(line.encode())


def owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def main(dist: Path) -> None:
    results, digest = (ARCHIVE, f"{ARCHIVE}.sha256", NAME), inputs_digest()
    stamp = dist / NAME / _STAMP
    if all((dist / name).exists() for name in results) and stamp.exists() and stamp.read_text("ascii") == digest:
        print(f"{dist / NAME} is up to date.")
        return
    require_tools()
    os.umask(0o022)  # Root installs it, and an ordinary user runs it.
    dist.mkdir(parents=True, exist_ok=True)
    # Inside `dist`, so that each result arrives whole, by a rename.
    with tempfile.TemporaryDirectory(prefix=f".{NAME}.partial-", dir=dist) as folder:
        work = Path(folder)
        bundle = freeze(work)
        (bundle / _STAMP).write_text(digest, "ascii")
        pack(bundle)
        if (dist / NAME).exists():
            (dist / NAME).rename(work / "replaced")
        for name in results:
            (work / name).replace(dist / name)
    size = sum(path.lstat().st_size for path in sources(dist / NAME))
    print(f"{dist / NAME}: {size / 1e6:.0f} MB. {ARCHIVE}: {(dist / ARCHIVE).stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main(Path(sys.argv[1]).absolute() if sys.argv[1:] else TOP / "dist")
    except KeyboardInterrupt:
        sys.exit(130)
