"""The JSON that Deskproof stores: no floats, bounded integers and nesting, and one canonical form (RFC 8785)."""

from hashlib import sha256
from typing import Any, NoReturn

import msgspec

MAX_DEPTH = 64
MAX_INTEGER = 2**53 - 1
BOM = b"\xef\xbb\xbf"

_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_LONG_NUMBER = b"0" * len(str(MAX_INTEGER))


class BadJson(ValueError):
    """Says what is wrong; the caller knows where."""


def _refuse_float(text: str) -> NoReturn:
    raise BadJson(f"{text[:40]} is not a whole number")


_decode = msgspec.json.Decoder(float_hook=_refuse_float).decode
canonical = msgspec.json.Encoder(order="sorted").encode


def digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()


def pretty(value: object) -> bytes:
    """The stored form of a whole file: canonical, but indented for people."""
    return msgspec.json.format(canonical(value), indent=1) + b"\n"


def parse(data: bytes) -> Any:
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH and _too_deep(data):
        raise BadJson(f"nested past the limit of {MAX_DEPTH} levels")
    try:
        value = _decode(data)
    except UnicodeDecodeError:
        raise BadJson("not UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadJson(f"not valid JSON ({error})") from None
    if _LONG_NUMBER in data.translate(_DIGITS):
        _refuse_large_integers(value)
    return value


def _too_deep(data: bytes) -> bool:
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(unescaped.translate(_BRACKETS, _NOT_STRUCTURE).split(b'"')[::2])
    if b"[" * (MAX_DEPTH + 1) in brackets:
        return True
    for _ in range(MAX_DEPTH):  # Each pass takes away the innermost level.
        if b"[]" not in brackets:
            return False
        brackets = brackets.replace(b"[]", b"")
    return b"[]" in brackets


def _refuse_large_integers(value: object) -> None:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _refuse_large_integers(item)
    elif isinstance(value, int) and abs(value) > MAX_INTEGER:
        raise BadJson("an integer lies outside ±(2^53−1)")
