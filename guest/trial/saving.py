"""Writes `guest/trial/`, whatever the agent has put in its way."""

import os
from collections.abc import Mapping

from msgspec.structs import replace

from deskproof.core.canonical import pretty
from deskproof.core.documents import file_digest
from deskproof.core.folder import Folder
from deskproof.core.whole import remove, write_whole, writing
from deskproof.guest.trial.records import FOLDER, RECORD, REPORT, Record


def prepare(guest: Folder) -> None:
    with writing(guest.label(FOLDER)):
        remove(guest.path(FOLDER))
        os.makedirs(guest.path(f"{FOLDER}/screens"))


def save(guest: Folder, record: Record, files: Mapping[str, bytes]) -> Record:
    record = replace(record, sealed={name: file_digest(data) for name, data in files.items()})
    with writing(guest.label(FOLDER)):
        for folder in (guest.root, guest.path(FOLDER)):
            if not os.path.isdir(folder) or (folder != guest.root and os.path.islink(folder)):
                remove(folder)
                os.makedirs(folder)
            os.chmod(folder, os.stat(folder).st_mode | 0o700)
        remove(guest.path(REPORT))
        for name, data in (*files.items(), (RECORD, pretty(record))):
            remove(guest.path(name))
            write_whole(guest, name, data)
    return record
