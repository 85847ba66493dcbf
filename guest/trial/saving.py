"""Writes `guest/trial/`, whatever the agent has put in its way."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from deskproof.core.canonical import pretty
from deskproof.core.documents import file_digest
from deskproof.core.folder import Folder
from deskproof.core.whole import write_whole, writing
from deskproof.guest.trial.records import FOLDER, RECORD, REPORT, Record


def has_record(guest: Folder) -> bool:
    return os.path.lexists(guest.path(RECORD))


def prepare(guest: Folder) -> None:
    with writing(guest.label(FOLDER)):
        _remove(guest.path(FOLDER))
        os.makedirs(guest.path(f"{FOLDER}/screens"))


def save(guest: Folder, record: Record, files: Mapping[str, bytes]) -> Record:
    record = replace(record, sealed={name: file_digest(data) for name, data in files.items()})
    with writing(guest.label(FOLDER)):
        for folder in (guest.root, guest.path(FOLDER)):
            if not os.path.isdir(folder) or (folder != guest.root and os.path.islink(folder)):
                _remove(folder)
                os.makedirs(folder)
            os.chmod(folder, os.stat(folder).st_mode | 0o700)
        _remove(guest.path(REPORT))
        for name, data in (*files.items(), (RECORD, pretty(record))):
            _remove(guest.path(name))
            write_whole(guest, name, data)
    return record


def _remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    with suppress(FileNotFoundError):
        os.remove(path)
