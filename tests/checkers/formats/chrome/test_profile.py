import json
import shutil
import sqlite3
from contextlib import closing, suppress
from hashlib import pbkdf2_hmac, sha256

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from hypothesis import given, settings, strategies as st

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome import as_json, as_lines, may_be, read_path
from deskproof.checkers.formats.chrome.values import host_of
from deskproof.fixtures.chrome.writer import FIRST_SESSION

FILES = ["Bookmarks", "Preferences", "History", "Cookies", f"Sessions/{FIRST_SESSION}"]


def execute(path, script, *values):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(script, values) if values else database.executescript(script)


def sealed(plain, password=b"peanuts", version=b"v10"):
    padding = 16 - len(plain) % 16
    cipher = Cipher(algorithms.AES(pbkdf2_hmac("sha1", password, b"saltysalt", 1, 16)), modes.CBC(b" " * 16))
    return version + cipher.encryptor().update(plain + bytes([padding]) * padding)


def only_cookie(profile, encrypted):
    execute(profile / "Cookies", "DELETE FROM cookies WHERE rowid > 1")
    execute(profile / "Cookies", "UPDATE cookies SET host_key = 'a.test', value = '', encrypted_value = ?", encrypted)
    return read_path(profile)


def test_the_user_data_dir_and_the_profile_itself_read_alike(profile, seeded):
    assert read_path(profile) == read_path(profile.parent) == seeded.value
    assert may_be(str(profile), b"")
    assert may_be(str(profile.parent), b"")
    assert not may_be(str(profile.parent.parent), b"")


def test_without_a_default_the_only_profile_is_read_and_several_are_named(profile, seeded):
    first = profile.rename(profile.with_name("Profile 1"))
    assert read_path(first.parent) == seeded.value
    shutil.copytree(first, first.with_name("Profile 2"))
    with pytest.raises(Unreadable, match=r"several profiles.*Profile 1, Profile 2"):
        read_path(first.parent)


@pytest.mark.parametrize(("name", "cause"), [("portal", "not a Chrome profile"), ("nowhere", "does not exist")])
def test_another_folder_is_refused_by_name(profile, name, cause):
    with pytest.raises(Unreadable, match=f"{name}: .*{cause}"):
        read_path(profile.parent.parent / name)


def test_files_that_chrome_has_not_made_yet_are_empty(profile):
    for name in set(FILES) - {"Preferences"}:
        (profile / name).unlink()
    found = as_json(read_path(profile))
    assert [key for key, value in found.items() if value] == ["preferences"]


def test_reading_leaves_every_byte_alone(profile):
    def snapshot():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in profile.rglob("*") if path.is_file()}

    before = snapshot()
    read_path(profile)
    assert snapshot() == before


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: b"v10" + sha256(data).digest() * 9, "not "),
    ],
    ids=["empty", "truncated", "encrypted"],
)
def test_a_damaged_file_is_named_with_the_cause(profile, name, damage, cause):
    (profile / name).write_bytes(damage((profile / name).read_bytes()))
    with pytest.raises(Unreadable, match=f"{name}: .*{cause}"):
        read_path(profile)


def test_a_link_out_of_the_profile_is_refused(profile, tmp_path):
    (profile / "History").symlink_to((profile / "History").rename(tmp_path / "elsewhere"))
    with pytest.raises(Unreadable, match="History: a symbolic link"):
        read_path(profile)


@pytest.mark.parametrize("depth", [201, 100_000])
def test_json_nested_past_the_limit_is_refused(profile, depth):
    (profile / "Preferences").write_text('{"a":' * depth + "1" + "}" * depth)
    with pytest.raises(Unreadable, match="limit of 200"):
        read_path(profile)


def test_json_with_a_bom_and_crlf_reads_the_same(profile, seeded):
    for name in ("Bookmarks", "Preferences"):
        (profile / name).write_bytes(b"\xef\xbb\xbf" + (profile / name).read_bytes().replace(b"\n", b"\r\n"))
    assert read_path(profile) == seeded.value


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE urls SET hidden = 1 WHERE id = 1",
        "UPDATE visits SET transition = 0x10000001 WHERE url = 1",
        "UPDATE visits SET transition = 0x30000004 WHERE url = 1",
        "DELETE FROM visits WHERE url = 1",
    ],
    ids=["hidden", "start of a redirect", "frame", "kept only for a bookmark"],
)
def test_the_history_leaves_out_what_chrome_does_not_list(profile, seeded, change):
    execute(profile / "History", change)
    assert read_path(profile).history == seeded.value.history[:-1]


def test_a_download_has_its_final_address_and_its_base_name(profile):
    with closing(sqlite3.connect(profile / "History")) as database, database:
        columns = [row[1] for row in database.execute("PRAGMA table_info(downloads)")]
        paths = ["/home/a/x\\y.txt", "C:\\Users\\a\\b.csv", "", "/home/a/own.bin"]
        for key, path in enumerate(paths):
            row = dict.fromkeys(columns, 0) | {"id": key, "target_path": path, "state": key + 1, "transient": key == 3}
            database.execute(f"INSERT INTO downloads VALUES ({', '.join('?' * len(row))})", list(row.values()))
            chain = [(key, 1, f"http://cdn.test/{key}"), (key, 0, "http://a.test/")]
            database.executemany("INSERT INTO downloads_url_chains VALUES (?, ?, ?)", chain)
    assert [(one.url, one.file, one.state) for one in read_path(profile).downloads] == [
        ("http://cdn.test/0", "x\\y.txt", "complete"),
        ("http://cdn.test/1", "b.csv", "cancelled"),
    ]


@pytest.mark.parametrize("value", ["", "é" * 8, "x" * 100])
def test_a_cookie_is_decrypted(profile, value):
    assert only_cookie(profile, sealed(sha256(b"a.test").digest() + value.encode())).cookies[0].value == value


def test_an_older_database_has_no_hash_before_the_value_and_no_partitions(profile):
    older = "UPDATE meta SET value = 12; DROP INDEX cookies_unique_index; ALTER TABLE cookies DROP top_frame_site_key"
    execute(profile / "Cookies", older)
    assert only_cookie(profile, sealed(b"v" * 40)).cookies[0].value == "v" * 40


@pytest.mark.parametrize(
    "encrypted",
    [
        sealed(sha256(b"a.test").digest() + b"1", b"from the keyring", b"v11"),
        sealed(sha256(b"a.test").digest() + b"1", b"from the keychain"),
        sealed(sha256(b"b.test").digest() + b"1"),
        b"v20" + bytes(61),
        b"v10",
    ],
    ids=["keyring", "macOS", "another host", "Windows", "no body"],
)
def test_a_cookie_that_cannot_be_decrypted_is_reported_as_such(profile, encrypted):
    found = only_cookie(profile, encrypted)
    (cookie,) = as_json(found)["cookies"]
    assert (cookie["value"], cookie["undecryptable"]) == (None, True)
    assert "  a.test  visitor  (cannot be decrypted)" in as_lines(found)


def test_cookies_in_the_network_folder_come_before_a_stale_file(profile, seeded):
    (profile / "Network").mkdir()
    shutil.copy(profile / "Cookies", profile / "Network")
    execute(profile / "Cookies", "DELETE FROM cookies")
    assert read_path(profile).cookies == seeded.value.cookies


def test_the_table_spells_out_control_characters(profile):
    execute(profile / "History", "UPDATE urls SET title = ?", "\x1b[2J")
    text = "\n".join(as_lines(read_path(profile)))
    assert "\\x1b[2J" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("http://a.test/", "a.test"),
        ("https://me:x@a.test:8443/b.test@c", "a.test"),
        ("http://[::1]/", "[::1]"),
        ("http://[::1]:80/", "[::1]"),
        ("about:blank", ""),
    ],
)
def test_the_host_of_an_address(url, host):
    assert host_of(url) == host


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=60)
@given(changes=st.lists(st.tuples(st.randoms(use_true_random=False), st.binary(min_size=1, max_size=4)), max_size=6))
def test_changed_bytes_are_read_or_refused(profile, seeded, name, changes):
    data = bytearray(seeded.files()[f"chrome/Default/{name}"])
    used = [at for at, byte in enumerate(data) if byte]
    for random, new in changes:
        at = random.choice(used)
        data[at : at + len(new)] = new
    (profile / name).write_bytes(data)
    with suppress(Unreadable):
        found = read_path(profile)
        assert json.loads(json.dumps(as_json(found)))["open_tabs"] == [tab.url for tab in found.tabs]
        assert all(line.isprintable() for line in as_lines(found))


def test_a_signed_in_accounts_bookmarks_come_first_in_each_root(profile, seeded):
    (profile / "AccountBookmarks").write_text('{"roots": {}, "version": 1}')
    assert read_path(profile) == seeded.value
    mark = {"type": "url", "name": "Synced", "url": "http://a.test/"}
    roots = {"other": {"type": "folder", "name": "Other bookmarks", "children": [mark]}}
    (profile / "AccountBookmarks").write_text(json.dumps({"roots": roots}))
    bar, other, mobile = read_path(profile).bookmarks
    assert (bar, mobile) == seeded.value.bookmarks[::2]
    assert [one.title for one in other.children] == ["Synced", seeded.value.bookmarks[1].children[0].title]
    (profile / "Bookmarks").unlink()
    assert as_json(read_path(profile))["bookmarks"] == [
        {"folder": "Other bookmarks", "title": "Synced", "url": mark["url"]}
    ]


def test_a_cookie_that_outlasts_the_year_9999_is_no_session_cookie(profile):
    execute(profile / "Cookies", "UPDATE cookies SET expires_utc = ?", 2**63 - 1)
    assert {one["expires"] for one in as_json(read_path(profile))["cookies"]} == {"9999-12-31T23:59:59Z"}


def test_encrypted_twins_are_passed_over_until_they_are_all_that_chrome_writes(profile, seeded):
    (profile / "EncryptedBookmarks2").write_bytes(sealed((profile / "Bookmarks").read_bytes()))
    (profile / "Sessions_Encrypted").mkdir()
    (profile / "Sessions_Encrypted" / f"{FIRST_SESSION[:-3]}773").write_bytes(b"SNSS\5\0\0\0")
    assert read_path(profile) == seeded.value
    shutil.rmtree(profile / "Sessions")
    with pytest.raises(Unreadable, match=r"Session_\d+: this Chrome keeps its open tabs only encrypted"):
        read_path(profile)
    (profile / "Bookmarks").unlink()
    with pytest.raises(Unreadable, match="EncryptedBookmarks2: this Chrome keeps its bookmarks only encrypted"):
        read_path(profile)
