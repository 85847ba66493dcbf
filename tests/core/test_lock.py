import errno
import fcntl
import time
from contextlib import closing

import pytest

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import Busy, Lock, is_held, last_owner


def test_a_lock_has_one_owner_at_a_time(tmp_path):
    folder = Folder(tmp_path)
    assert not is_held(folder, "a.lock")
    with closing(Lock(folder, "a.lock", "taken")) as lock:
        lock.note(window=7)
        with pytest.raises(Busy, match="taken"):
            Lock(folder, "a.lock", "taken")
        assert is_held(folder, "a.lock")
        assert last_owner(folder, "a.lock").window == 7
    assert not is_held(folder, "a.lock")


def test_one_who_only_looks_is_not_taken_for_the_owner(tmp_path, monkeypatch):
    folder = Folder(tmp_path)
    with open(tmp_path / "a.lock", "w") as looker:
        fcntl.flock(looker, fcntl.LOCK_SH)
        assert not is_held(folder, "a.lock")
        monkeypatch.setattr(time, "sleep", lambda seconds: fcntl.flock(looker, fcntl.LOCK_UN))
        with closing(Lock(folder, "a.lock", "taken")):
            assert is_held(folder, "a.lock")


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b'{"pid": "x"}'])
def test_a_damaged_lock_file_names_no_owner(tmp_path, content):
    (tmp_path / "a.lock").write_bytes(content)
    assert last_owner(Folder(tmp_path), "a.lock").pid == 0


def test_a_file_system_with_no_locks_is_named(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    with pytest.raises(DeskproofError, match="cannot be locked: No locks available"):
        Lock(Folder(tmp_path), "a.lock", "taken")
