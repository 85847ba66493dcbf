import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, strategies as st

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome import read_path
from deskproof.checkers.formats.chrome.recovery import rolled_back, with_log

# With a cache this small, SQLite must write pages of an open transaction to the disk.
UNFINISHED = """
PRAGMA cache_size = 1;
BEGIN;
UPDATE urls SET title = 'unfinished';
DELETE FROM visits WHERE id > 3;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 300)
INSERT INTO urls (url, title, last_visit_time) SELECT i, hex(zeroblob(500)), 0 FROM n;
"""


@pytest.fixture
def in_use(profile):
    with closing(sqlite3.connect(profile / "History", isolation_level=None)) as database:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        yield database


@pytest.mark.parametrize("sync", ["FULL", "OFF"])
def test_an_unfinished_transaction_is_rolled_back(profile, seeded, in_use, sync):
    before = (profile / "History").read_bytes()
    in_use.executescript(f"PRAGMA synchronous = {sync}; {UNFINISHED}")
    during = (profile / "History").read_bytes()
    assert b"unfinished" in during
    assert rolled_back(during, (profile / "History-journal").read_bytes(), "journal") == before
    assert read_path(profile) == seeded.value


def test_a_journal_that_is_kept_after_its_commit_undoes_nothing(profile, in_use):
    in_use.executescript(f"PRAGMA journal_mode = PERSIST; {UNFINISHED} COMMIT;")
    assert (profile / "History-journal").stat().st_size > 4096
    assert [page.title for page in read_path(profile).history] == ["unfinished"] * 3


def test_a_write_ahead_log_counts_up_to_its_last_commit(profile, seeded, in_use):
    in_use.executescript(f"PRAGMA journal_mode = WAL; UPDATE urls SET title = 'committed'; {UNFINISHED}")
    assert b"committed" not in (profile / "History").read_bytes()
    assert b"unfinished" in (profile / "History-wal").read_bytes()
    assert [page.title for page in read_path(profile).history] == ["committed"] * len(seeded.value.history)


def test_frames_from_before_a_checkpoint_are_ignored(profile, in_use):
    in_use.executescript(
        f"PRAGMA journal_mode = WAL; {UNFINISHED} COMMIT; PRAGMA wal_checkpoint(RESTART); UPDATE urls SET title = 'new'"
        " WHERE id < 4"
    )
    assert [page.title for page in read_path(profile).history] == ["new"] * 3


def test_a_torn_frame_ends_the_log(profile, in_use):
    in_use.executescript("PRAGMA journal_mode = WAL; UPDATE urls SET title = 'one'; UPDATE urls SET title = 'two'")
    log = (profile / "History-wal").read_bytes()
    (profile / "History-wal").write_bytes(log[:-1] + bytes([log[-1] ^ 1]))
    assert {page.title for page in read_path(profile).history} == {"one"}


def test_a_journal_that_claims_a_huge_database_is_refused(profile, in_use):
    in_use.executescript(UNFINISHED)
    journal = (profile / "History-journal").read_bytes()
    with pytest.raises(Unreadable, match=r"journal: .*limit of 512 MiB"):
        rolled_back(b"", journal[:16] + b"\xff" * 4 + journal[20:], "journal")


@pytest.mark.parametrize(("mode", "side", "recover"), [("DELETE", "journal", rolled_back), ("WAL", "wal", with_log)])
def test_a_changed_or_shortened_side_file_gives_whole_pages_or_is_refused(profile, in_use, mode, side, recover):
    in_use.executescript(f"PRAGMA journal_mode = {mode}; UPDATE urls SET title = 'one'; {UNFINISHED}")
    data, beside = (profile / "History").read_bytes(), (profile / f"History-{side}").read_bytes()[:30_000]

    @given(st.integers(0, 60), st.binary(min_size=1, max_size=2), st.integers(0, len(beside)))
    def attempt(at, new, length):
        with suppress(Unreadable):
            assert len(recover(data, (beside[:at] + new + beside[at + len(new) :])[:length], side)) % 512 == 0

    attempt()
