"""Reads Chrome's part of a run: the profile, the folder of downloads and the portal's journal."""

from contextlib import suppress

from msgspec.structs import replace

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.chain import RECOPY, Chain
from deskproof.apps.journal.documents import DOWNLOADS, PORTAL_JOURNAL, covers_portal, saved_files
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.guest import arguments, read_journal, read_world
from deskproof.apps.journal.records import Ready, Stopped
from deskproof.apps.portal.state import BROWSER_CLOSED, CONSENT, Consent, page_of, read_portal
from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome.values import Download, Profile, SavedFile


def read(folder: Folder, document: str) -> Profile:
    from deskproof.checkers.formats.chrome.profile import missing_part, read_profile

    own = folder.below(document).below("Default")
    profile = read_profile(own)
    # Setup writes every part and Chrome deletes none, so here a lost file must not read as an empty one.
    if part := missing_part(own):
        raise Unreadable(f"{own.label(part)}: missing. Copy the profile from the guest again.")
    files = _files(folder)
    unlisted = (file for file in files if not any(_is_file_of(one, file) for one in profile.downloads))
    profile = replace(profile, unlisted_files=tuple(unlisted))
    if not folder.exists(PORTAL_JOURNAL):  # Nothing has been launched, or release 0.1 made the run.
        return profile
    journal = read_journal(folder, PORTAL_JOURNAL, read_world(folder, "portal").digest)
    if not journal.entries:
        raise Damaged(f"{journal.name}: the journal is empty. {RECOPY}")
    return replace(
        profile,
        consents=tuple(arguments(journal, entry, Consent) for entry in journal.entries if entry.action == CONSENT),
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
        raise Damaged(f"{guest.label(PORTAL_JOURNAL)}: the file is missing. Copy it from the guest again.")
    # A run of release 0.1. Until Chrome has ended in good order, its `exit_type` is "Crashed".
    closed = stopped and Profile.app not in stopped.left_open and profile.preference("profile.exit_type") == "Normal"
    return replace(profile, tabs=()) if closed else profile


def _files(folder: Folder) -> list[SavedFile]:
    try:
        names = saved_files(folder)
    except OSError as error:
        raise Unreadable(f"{folder.label(DOWNLOADS)}: cannot be read: {error.strerror}.") from None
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
