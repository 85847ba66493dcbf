"""Files and folders that appear whole or not at all. Each is written under another name, and then renamed."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from zlib import crc32

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath, is_partial, partial_name
from deskproof.core.lock import try_lock
from deskproof.core.writer import Unwritable

Content = bytes | Iterable[bytes]


def write_whole(folder: Folder, name: str, data: Content, *, executable: bool = False) -> None:
    """Makes the folders on the way, and follows no link inside `folder`. An earlier file keeps its mode and owner."""
    above = name.rpartition("/")[0]
    with writing(folder.label(name)):
        _replace((folder.below(above) if above else folder).root, folder.path(name), data, executable)


def write_output(path: StrPath, data: Content) -> None:
    """For a path that the user chose. A link is followed, and a pipe, a device or /dev/stdout is written into."""
    with writing(path := os.fspath(path)):
        if (stream := _stream(path)) is not None:
            with open(stream, "wb") as file:
                file.writelines(_parts(data))
            return
        if os.path.exists(real := os.path.realpath(path)):
            os.close(os.open(real, os.O_WRONLY))  # A rename would not ask whether the file is read-only.
        _replace(os.path.dirname(real), real, data, executable=False)


@contextmanager
def whole_folder(path: StrPath) -> Iterator[Folder]:
    """Gives a folder to fill, whose content then becomes that of `path`, which must be new or empty.

    One that exists may be a mount point or the working folder. So it is not replaced: what it gets is moved into it,
    in the order of the names.
    """
    out = os.fspath(path)
    with _claimed(out) as (staging, inside), writing(out):
        shutil.rmtree(work := os.path.join(staging, "work"), ignore_errors=True)
        try:
            os.mkdir(work)
            yield Folder(os.path.realpath(work), os.path.join(out, ""))
            _move_all(work, out) if inside else os.rename(work, out)
        finally:
            shutil.rmtree(work, ignore_errors=True)


def remove(path: str) -> None:
    """Whatever is there, if anything. A link is not followed."""
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    with suppress(FileNotFoundError):
        os.remove(path)


@contextmanager
def writing(label: str) -> Iterator[None]:
    """Turns the system's refusal into an error that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise Unwritable(f"{label} cannot be written: {_cause(error)}.") from None


def _cause(error: OSError) -> str:
    return "a file is in the way" if isinstance(error, FileExistsError) else error.strerror or str(error)


def _parts(data: Content) -> Iterable[bytes]:
    return (data,) if isinstance(data, bytes) else data


def _replace(above: str, path: str, data: Content, executable: bool) -> None:
    if above and not os.path.isdir(above):
        os.makedirs(above, exist_ok=True)
    earlier = os.lstat(path) if os.path.lexists(path) else None
    partial = os.path.join(above, partial_name(os.urandom(4).hex()))
    try:
        with open(partial, "xb", opener=lambda at, flags: os.open(at, flags, 0o777 if executable else 0o666)) as file:
            if earlier and stat.S_ISREG(earlier.st_mode):
                _inherit(partial, earlier)
            file.writelines(_parts(data))
            if earlier:  # Some file systems tell of a full disk only now.
                file.flush()
                os.fsync(file.fileno())
        os.replace(partial, path)
    except BaseException:
        with suppress(OSError):
            os.remove(partial)
        raise


def _inherit(path: str, earlier: os.stat_result) -> None:
    with suppress(OSError):  # Not every file system has modes, and only root gives a file away.
        os.chmod(path, earlier.st_mode & 0o777)
        if hasattr(os, "chown"):
            os.chown(path, earlier.st_uid, earlier.st_gid)


def _stream(path: str) -> int | None:
    """A descriptor, unless the path is for a regular file of its own. Opening /dev/stdout anew would lose its place."""
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    for number in (1, 2, *([int(own)] if (own := path.removeprefix("/dev/fd/")) != path and own.isdecimal() else [])):
        with suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(number)):
                return os.dup(number)
    return None if stat.S_ISREG(status.st_mode) else os.open(path, os.O_WRONLY)


@contextmanager
def _claimed(out: str) -> Iterator[tuple[str, bool]]:
    """A locked place to work, and whether that is inside `out`. The lock tells a writer from what a killed one left."""
    fix = "Give a new or empty folder."
    try:
        if inside := os.path.lexists(out) or not out:
            os.makedirs(out, exist_ok=True)
            _require_empty(out)
        above, name = (out, "") if inside else os.path.split(out.rstrip(os.sep + (os.altsep or "")))
        os.makedirs(staging := os.path.join(above, partial_name(f"{crc32(os.fsencode(name)):08x}")), exist_ok=True)
    except OSError as error:
        raise Unwritable(f"The folder {out} cannot be used: {_cause(error)}", fix) from None
    lock, busy = os.path.join(staging, "lock"), False
    try:
        with writing(out), open(lock, "ab") as held:
            if busy := not try_lock(held.fileno()):
                raise DeskproofError(f"Another command is writing to {out}", fix)
            if inside:
                _require_empty(out)  # Another may have finished meanwhile.
            yield staging, inside
    finally:
        if not busy:
            with suppress(OSError):
                remove(lock)
                os.rmdir(staging)


def _require_empty(out: str) -> None:
    if not all(map(is_partial, os.listdir(out))):
        raise DeskproofError(f"{out} is not empty", "Give a new or empty folder; nothing is overwritten.")


def _move_all(source: str, target: str) -> None:
    names = sorted(os.listdir(source))
    try:
        for name in names:
            os.rename(os.path.join(source, name), os.path.join(target, name))
    except BaseException:
        for name in set(names) - set(os.listdir(source)):
            os.rename(os.path.join(target, name), os.path.join(source, name))
        raise
