"""Finds the run, or the guest folder, in an archive."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.guest_folder import LAUNCHER_JOURNAL, PLAN
from deskproof.runs.archives import from_tar, from_zip
from deskproof.runs.archives.packed_folder import PackedFolder
from deskproof.runs.archives.tree import MOST_BYTES, BadArchive, Entries, Tree
from deskproof.runs.task_file import ARCHIVES, LITTER, SIGNS, TASK_FILE, is_archive

_OF_A_GUEST = (PLAN, LAUNCHER_JOURNAL, "brief.md")


def evidence_at(path: StrPath) -> AbstractContextManager[Folder]:
    """A run for reading only: a folder, an archive, or a folder whose guest has come back as an archive."""
    run = Folder(path)
    if run.exists(f"guest/{LAUNCHER_JOURNAL}"):
        return nullcontext(run)
    if is_archive(run.root) and not os.path.isdir(run.root):
        return packed_run(run.root)
    if archives := [name for suffix in ARCHIVES if run.exists(name := f"guest{suffix}")]:
        return with_packed_guest(run, archives)
    return nullcontext(run)


@contextmanager
def packed_run(path: str) -> Iterator[Folder]:
    """The run may lie at any depth, since tools differ on how much of its path they keep."""
    with _indexed(*os.path.split(os.path.realpath(path)), label=path) as tree:
        runs, guests, waiting = [], 0, [tree.top]
        while waiting:
            folder = waiting.pop()
            if any(name in folder for name in _OF_A_GUEST):  # First, since an agent can plant a run in its folder.
                guests += 1
            elif any(PackedFolder(folder, path).exists(sign) for sign in SIGNS):
                runs.append(folder)
            else:
                waiting += _folders_in(folder)
        if len(runs) + guests > 1:
            raise tree.bad(f"it holds {len(runs) + guests} runs", "Pack one run in each archive, or unpack it.")
        if guests or (runs and not runs[0].keys() & {TASK_FILE, "start"}):
            suffix = next(suffix for suffix in ARCHIVES if path.lower().endswith(suffix))
            raise tree.bad(
                "it holds only a guest folder, which has no key",
                f"Put it beside the run's {TASK_FILE} as guest{suffix}, and check that folder.",
            )
        if not runs:
            raise tree.bad(f"it is not a run: it has no {TASK_FILE}", "Pack the folder that `deskproof setup` made.")
        yield PackedFolder(runs[0], path)


@contextmanager
def with_packed_guest(run: Folder, archives: list[str]) -> Iterator[Folder]:
    """The run, with the archive beside its task.json in the place of its guest folder."""
    if len(archives) > 1:
        raise DeskproofError(f"{run.root} holds both {' and '.join(archives)}", "Keep the one that is to be graded.")
    with _indexed(*os.path.split(os.path.realpath(run.path(archives[0]))), label=archives[0]) as tree:
        if (folder := _guest_in(tree.top)) is None:
            raise tree.bad("it holds no guest folder", "Pack the folder that was launched.")
        yield _WithGuest(run.root, PackedFolder(folder, archives[0], "guest/"))


def _guest_in(folder: Entries) -> Entries | None:
    """One that has lost every sign is known by its name: that is damage to the evidence, and not to the archive."""
    named = None
    while not any(name in folder for name in _OF_A_GUEST):
        if isinstance(guest := folder.get("guest"), dict):
            folder = named = guest
        elif len(inner := _folders_in(folder)) == 1:
            (folder,) = inner
        else:
            return named
    return folder


class _WithGuest(Folder):
    def __init__(self, root: str, guest: Folder) -> None:
        super().__init__(root)
        self._guest = guest

    def below(self, name: str) -> Folder:
        return self._guest if name == "guest" else super().below(name)


def _folders_in(folder: Entries) -> list[Entries]:
    return [node for name, node in folder.items() if isinstance(node, dict) and name not in LITTER]


@contextmanager
def _indexed(folder: str, name: str, label: str) -> Iterator[Tree]:
    """The content tells the format, since a download may unzip a .tar.gz and leave its name."""
    tree = Tree(label)
    try:
        descriptor = Folder(folder).open(name, os.O_RDONLY)
    except OSError as error:
        raise BadArchive(f"{label} cannot be read: {error.strerror}.") from None
    except Damaged:
        raise BadArchive(f"{label} is not a regular file", "Give the archive itself.") from None
    with open(descriptor, "rb") as file:
        head = file.peek(512)
        if not head:
            raise tree.bad("the file is empty", "Copy it again.")
        if head[257:262] == b"ustar":  # First, since a tar begins with a name, which may read as anything.
            from_tar.index(file, tree, zipped=False)
        elif os.fstat(descriptor).st_size > MOST_BYTES:
            raise tree.too_large()
        elif head.startswith(from_zip.ZIP):
            from_zip.index(file, tree)
        elif head.startswith(from_tar.GZIP):
            from_tar.index(file, tree, zipped=True)
        else:
            raise tree.bad("it is not a tar, a gzipped tar or a zip")
        yield tree
