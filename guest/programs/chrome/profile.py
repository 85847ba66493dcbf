"""What a run's profile needs before Chrome opens it, and what is cleared away after."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from deskproof.core.chain import RECOPY
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import JSON_LIMIT
from deskproof.core.whole import remove, write_whole

_DAY = 24 * 60 * 60 * 1_000_000
_UNIX_EPOCH = 134_774 * _DAY
"""Chrome counts microseconds from 1601."""
_VISIT_TIMES = {"visits": ("visit_time",), "urls": ("last_visit_time",), "downloads": ("start_time", "end_time")}
_COOKIE_TIMES = {"cookies": ("creation_utc", "expires_utc", "last_access_utc", "last_update_utc")}
_RECENT_DAYS = range(-1, 30)
_BLOCKED = ("file://*", "filesystem:*", "data:*", "javascript://*", "view-source:*", "devtools://*")
_DISALLOWED = 2
_SPENT = ("Cache", "shared_proto_db", "Shared Dictionary")


def move_to_present(profile: Folder, unix_microseconds: int) -> None:
    """Chrome purges old visits and expired cookies, which would look like the agent's doing."""
    now = _UNIX_EPOCH + unix_microseconds
    for name, times in (("History", _VISIT_TIMES), ("Cookies", _COOKIE_TIMES), ("Network/Cookies", _COOKIE_TIMES)):
        with _opened(profile, name) as connection:
            if connection:
                _shift(connection, times, now)


def point_downloads_at(profile: Folder, folder: str) -> None:
    """The list of downloads holds whole paths, and the folder has another path at each launch."""
    with _opened(profile, "History") as connection:
        if connection:
            for key, path in connection.execute("SELECT id, CAST(target_path AS TEXT) FROM downloads").fetchall():
                if os.path.basename(os.path.dirname(path)) == os.path.basename(folder):
                    moved = os.path.join(folder, os.path.basename(path))
                    update = "UPDATE downloads SET current_path = ?, target_path = ? WHERE id = ?"
                    connection.execute(update, (moved, moved, key))


def restrict(profile: Folder, downloads: str) -> None:
    """Leaves no way to run a script, to see a page's source, or to open a file that was not downloaded.

    These are the preferences behind the policies of the same names. A policy itself would have to lie in /etc.
    """
    try:
        preferences = msgspec.json.decode(profile.read("Preferences", JSON_LIMIT), type=dict[str, Any])
        preferences.setdefault("devtools", {})["availability"] = _DISALLOWED
        allowed = [Path(downloads).as_uri() + "/"]
        preferences.setdefault("policy", {}).update(url_blocklist=_BLOCKED, url_allowlist=allowed)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Damaged(f"not Chrome's preferences ({error})", RECOPY, file=profile.label("Preferences")) from None
    write_whole(profile, "Preferences", msgspec.json.encode(preferences))


def clear_litter(profile: Folder) -> None:
    """The caches, which Chrome makes again."""
    with suppress(OSError):
        for name in (name for name in os.listdir(profile.root) if any(part in name for part in _SPENT)):
            with suppress(OSError):
                remove(profile.path(name))


def _shift(connection: sqlite3.Connection, times: Mapping[str, tuple[str, ...]], now: int) -> None:
    """By whole days, so that the newest of the first column lies in the last 24 hours, unless it is recent already."""
    table, (column, *_) = next(iter(times.items()))
    (newest,) = connection.execute(f"SELECT CAST(max({column}) AS INTEGER) FROM {table}").fetchone()
    if newest and (days := (now - newest) // _DAY) not in _RECENT_DAYS:
        for table, columns in times.items():
            for column in columns:
                connection.execute(f"UPDATE {table} SET {column} = {column} + ? WHERE {column} > 0", (days * _DAY,))


@contextmanager
def _opened(profile: Folder, name: str) -> Iterator[sqlite3.Connection | None]:
    try:
        os.close(profile.open(name, os.O_RDWR))
    except (FileNotFoundError, NotADirectoryError):
        yield None
        return
    try:
        with closing(sqlite3.connect(profile.path(name))) as connection, connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            yield connection
    except sqlite3.Error as error:
        raise Damaged(f"the database is damaged or in use ({error})", RECOPY, file=profile.label(name)) from None
