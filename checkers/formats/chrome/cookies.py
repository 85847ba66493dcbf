"""`Cookies`, decrypted where Chrome had no keyring to keep its key in."""

from functools import cache
from hashlib import pbkdf2_hmac, sha256

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from deskproof.checkers.formats.chrome.values import Cookie
from deskproof.checkers.formats.sqlite import database

_BLOCK = 16
_HASHED_SINCE = 24
"""From this version of the database on, the plain text starts with the SHA-256 of the host."""
# The empty password is what some versions used when the keyring gave them none.
_PASSWORDS = {b"v10": (b"peanuts", b""), b"v11": (b"",)}
_COOKIES = """
SELECT CAST(ifnull(host_key, '') AS TEXT), CAST(ifnull(name, '') AS TEXT), CAST(ifnull(value, '') AS TEXT),
    CAST(ifnull(encrypted_value, '') AS BLOB), CAST(ifnull(creation_utc, 0) AS INTEGER),
    CAST(CASE WHEN has_expires THEN expires_utc END AS INTEGER), CAST(ifnull(path, '') AS TEXT),
    CAST(ifnull({partition}, '') AS TEXT)
FROM cookies
"""


def read_cookies(data: bytes, name: str) -> tuple[Cookie, ...]:
    with database(data, name) as connection:
        version = "SELECT 1 FROM meta WHERE key = 'version' AND CAST(value AS INTEGER) >= ?"
        hashed = bool(connection.execute(version, (_HASHED_SINCE,)).fetchone())
        columns = {row[1] for row in connection.execute("PRAGMA table_info(cookies)")}
        partition = "top_frame_site_key" if "top_frame_site_key" in columns else "''"
        rows = connection.execute(_COOKIES.format(partition=partition)).fetchall()
    cookies = []
    for host, title, plain, sealed, *rest in rows:
        value = _decrypted(sealed, sha256(host.encode()).digest() if hashed else b"") if sealed else plain
        cookies.append(Cookie(host, title, value, *rest))
    return tuple(sorted(cookies, key=lambda one: (one.host, one.name, one.path, one.partition)))


def _decrypted(sealed: bytes, prefix: bytes) -> str | None:
    body = sealed[3:]
    if not body or len(body) % _BLOCK:
        return None
    for password in _PASSWORDS.get(sealed[:3], ()):
        plain = Cipher(algorithms.AES(_key(password)), modes.CBC(b" " * _BLOCK)).decryptor().update(body)
        padding = plain[-1]
        if 1 <= padding <= _BLOCK and plain.endswith(bytes([padding]) * padding) and plain.startswith(prefix):
            text = plain[len(prefix) : -padding].decode(errors="replace")
            # One wrong key in 256 gives good padding. With no hash to go by, only the look of the text can tell.
            if prefix or (text.isprintable() and "\ufffd" not in text):
                return text
    return None


@cache
def _key(password: bytes) -> bytes:
    return pbkdf2_hmac("sha1", password, b"saltysalt", 1, _BLOCK)
