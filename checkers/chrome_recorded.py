"""Reads Chrome's part of a run: the profile, the folder of downloads and the portal's journal."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome.profile import missing_part, read_profile
from deskproof.checkers.formats.chrome.values import Download, Profile, SavedFile
from deskproof.core.chain import RECOPY, Chain
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import JSON_LIMIT, arguments, read_journal, read_world
from deskproof.core.records import Ready, Stopped
from deskproof.guest.portal.journal import submissions_in
from deskproof.guest.portal.state import BROWSER_CLOSED, CONSENT, PORTAL_JOURNAL, Consent, page_of, read_portal
from deskproof.guest.programs.chrome.files import DOWNLOADS, covers_portal, saved_files


def read(folder: Folder, document: str) -> Profile:
    own = folder.below(document).below("Default")
    profile = read_profile(own)
    # Setup writes every part and Chrome deletes none, so here a lost file must not read as an empty one.
    if part := missing_part(own):
        raise Unreadable("missing", "Copy the profile from the guest again.", file=own.label(part))
    files = _files(folder)
    unlisted = (file for file in files if not any(_is_file_of(one, file) for one in profile.downloads))
    profile = replace(profile, unlisted_files=tuple(unlisted))
    if not folder.exists(PORTAL_JOURNAL):  # Nothing has been launched, or release 0.1 made the run.
        return profile
    journal = read_journal(folder, PORTAL_JOURNAL, read_world(folder, "portal").digest)
    if not journal.entries:
        raise Damaged("the journal is empty", RECOPY, file=journal.name)
    return replace(
        profile,
        consents=tuple(arguments(journal, entry, Consent) for entry in journal.entries if entry.action == CONSENT),
        submissions=submissions_in(journal),
        downloads=tuple(replace(one, state="removed") if _is_removed(one, files) else one for one in profile.downloads),
        # The session keeps the tabs of the last window, to restore them.
        tabs=() if journal.entries[-1].action == BROWSER_CLOSED else profile.tabs,
    )


def as_left(profile: Profile, guest: Folder, launcher: Chain, stopped: Stopped | None) -> Profile:
    """With what only the launcher's journal tells."""
    launches = (arguments(launcher, entry, Ready) for entry in launcher.entries if entry.action == "ready")
    real = [one for one in launches if one.app == Profile.app and not one.stand_in]
    if not real or guest.exists(PORTAL_JOURNAL):
        return profile
    if any(covers_portal(one.files) for one in real):
        raise Damaged("the file is missing", "Copy it from the guest again.", file=guest.label(PORTAL_JOURNAL))
    # A run of release 0.1. Until Chrome has ended in good order, its `exit_type` is "Crashed".
    closed = stopped and Profile.app not in stopped.left_open and profile.preference("profile.exit_type") == "Normal"
    return replace(profile, tabs=()) if closed else profile


class _Preferences(msgspec.Struct):
    devtools: dict[str, object] = {}


def tools_were_opened(guest: Folder, document: str) -> bool:
    """Docked developer tools make no window, but Chrome notes them in its preferences."""
    name = f"{document}/Default/Preferences"
    try:
        noted = msgspec.json.decode(guest.read(name, JSON_LIMIT), type=_Preferences).devtools
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(f"cannot be read ({error})", file=guest.label(name)) from None
    return bool(noted.keys() & {"last_open_timestamp", "preferences"})


def _files(folder: Folder) -> list[SavedFile]:
    try:
        names = saved_files(folder)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}", file=folder.label(DOWNLOADS)) from None
    sites = read_portal(folder).sites if names else ()
    served = {site.url(path): text.encode() for site in sites for path, text in site.files.items()}
    longest, files = max(map(len, served.values()), default=0), []
    for name in names:
        data = None
        with suppress(Damaged):  # It is longer than all that is served, or no regular file.
            data = folder.read(f"{DOWNLOADS}/{name}", 2 * longest).replace(b"\r\n", b"\n")
        files.append(SavedFile(name, tuple(url for url in served if served[url].replace(b"\r\n", b"\n") == data)))
    return files


def _is_file_of(download: Download, file: SavedFile) -> bool:
    same_name = file.name.rpartition("/")[2] == download.file
    return same_name and (not file.sources or page_of(download.url) in file.sources)


def _is_removed(download: Download, files: list[SavedFile]) -> bool:
    """Nothing is known of a file that was saved in another folder."""
    due = download.state == "complete" and download.folder.lower() == DOWNLOADS
    return due and not any(_is_file_of(download, file) for file in files)
