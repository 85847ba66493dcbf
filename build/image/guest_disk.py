"""A run's guest/ as a disk that holds a tar, on its way into a virtual machine and back."""

import shutil
import tarfile
import tempfile
from pathlib import Path, PurePosixPath

RETURN_BYTES = 2 << 30
_MOST_FILES = 100_000


class BadDisk(Exception):
    pass


def pack(guest: Path, disk: Path) -> None:
    """Only guest/ goes in, and no link is followed, so the key stays on the host."""
    with tarfile.open(disk, "w") as archive:
        for path in sorted(guest.rglob("*")):
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                raise BadDisk(f"{path} is neither a regular file nor a folder. Put the real thing there.")
            archive.add(path, path.relative_to(guest).as_posix(), recursive=False)


def unpack(disk: Path, guest: Path) -> list[str]:
    """Replaces guest/, wholly or not at all. The tar comes from the agent's machine, so only plain files are taken.

    Gives the names of what was left out.
    """
    with tempfile.TemporaryDirectory(prefix=".returning-", dir=guest.parent) as folder:
        new, old = Path(folder, "new"), Path(folder, "old")
        try:
            with tarfile.open(disk, "r:") as archive:
                left_out = _extract(archive, new)
        except (tarfile.TarError, OSError, ValueError) as error:
            raise BadDisk(f"What the machine sent back cannot be unpacked: {error}.") from None
        if not new.exists():
            raise BadDisk("The machine sent nothing back.")
        guest.rename(old)
        try:
            new.rename(guest)
        except BaseException:
            old.rename(guest)
            raise
    return left_out


def _extract(archive: tarfile.TarFile, folder: Path) -> list[str]:
    left_out, size = [], 0
    for count, member in enumerate(archive):
        size += member.size
        if count >= _MOST_FILES or size > RETURN_BYTES:
            raise ValueError(f"it holds more than {_MOST_FILES:,} files or {RETURN_BYTES >> 30} GiB")
        name = PurePosixPath(member.name)
        target = folder.joinpath(*name.parts)
        if name.is_absolute() or ".." in target.relative_to(folder).parts:
            raise ValueError(f"{member.name!r} lies outside guest/")
        if member.isdir():
            target.mkdir(parents=True, exist_ok=True)
        elif member.isreg() and (content := archive.extractfile(member)):
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                shutil.copyfileobj(content, file)
        else:
            left_out.append(str(name))
    return left_out
