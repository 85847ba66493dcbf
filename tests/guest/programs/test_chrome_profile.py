import sqlite3
from contextlib import closing

import pytest

import deskproof
from deskproof.checkers.chrome import differences
from deskproof.checkers.formats.chrome import read_path
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.guest.programs.chrome.profile import clear_litter, move_to_present, point_downloads_at

DAY = 86_400_000_000
FROM_1601_TO_1970 = 11_644_473_600_000_000


@pytest.mark.parametrize("year", [2024, 2040])
def test_visits_and_cookies_move_by_whole_days_to_just_before_the_present(new_run, year):
    profile = new_run("WEB-04") / "guest" / "chrome" / "Default"
    before, unix = read_path(profile), (year - 1970) * 365 * DAY
    move_to_present(Folder(profile), unix)
    after, now = read_path(profile), unix + FROM_1601_TO_1970
    (shift,) = {new.last_visit - old.last_visit for old, new in zip(before.history, after.history, strict=True)}
    assert shift % DAY == 0
    assert now - DAY < after.history[0].last_visit <= now
    assert all(now - DAY < one.created <= now < one.expires for one in after.cookies)
    assert list(differences(before, after)) == []


def test_a_damaged_database_is_named(new_run):
    profile = new_run("WEB-04") / "guest" / "chrome" / "Default"
    (profile / "History").write_bytes(b"not a database" * 20)
    with pytest.raises(Damaged, match="History: the database is damaged"):
        move_to_present(Folder(profile), 0)


def test_earlier_downloads_are_found_in_the_folder_of_this_launch(new_run):
    deskproof.solve(run := new_run("WEB-02"))
    profile = run / "guest" / "chrome" / "Default"
    (download,) = read_path(profile).downloads
    point_downloads_at(Folder(profile), "/new/home/Downloads")
    with closing(sqlite3.connect(profile / "History")) as database:
        assert database.execute("SELECT target_path FROM downloads").fetchall() == [
            (f"/new/home/Downloads/{download.file}",)
        ]


def test_caches_are_cleared_and_no_link_is_followed(tmp_path):
    profile, outside = tmp_path / "Default", tmp_path / "outside"
    kept = ["History", "Sessions/Session_1", "EncryptedBookmarks2"]
    for name in [*kept, "Code Cache/a", "../outside/a"]:
        (profile / name).parent.mkdir(parents=True, exist_ok=True)
        (profile / name).touch()
    (profile / "GPUCache").symlink_to(outside)
    clear_litter(Folder(profile))
    left = {path.relative_to(profile).as_posix() for path in profile.rglob("*") if path.is_symlink() or path.is_file()}
    assert left == set(kept)
    assert (outside / "a").exists()
