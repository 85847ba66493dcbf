"""The JSON that Deskproof stores: no floats, bounded integers and nesting, and one canonical form (RFC 8785)."""

import re
from hashlib import sha256
from json import loads
from typing import Any, NoReturn

import msgspec

MAX_DEPTH = 64
MAX_INTEGER = 2**53 - 1
BOM = b"\xef\xbb\xbf"
UTF16_BOMS = (b"\xff\xfe", b"\xfe\xff")

_ESCAPED = re.compile(rb'\\[\\"]')
_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DIGITS = bytes.maketrans(b"123456789{", b"000000000[")
_LONG_NUMBER = b"0" * len(str(MAX_INTEGER))


class BadJson(ValueError):
    """Says what is wrong, and at which byte if that is known; the caller knows in which file."""

    def __init__(self, cause: str, offset: int | None = None) -> None:
        super().__init__(cause)
        self.offset = offset


def refuse_float(text: str) -> NoReturn:
    raise BadJson(f"{text[:40]} is not a whole number")


_decode = msgspec.json.Decoder(float_hook=refuse_float).decode
_encode = msgspec.json.Encoder().encode
canonical = msgspec.json.Encoder(order="sorted").encode


def digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()


def pretty(value: object) -> bytes:
    """The stored form of a whole file: canonical, but indented for people."""
    return _indented(canonical(value))


def stored(value: object) -> tuple[bytes, str]:
    """What `pretty` and `digest` give for the value as a reader gets it. Raises BadJson if none would accept it."""
    text = canonical(parse(_encode(value)))
    return _indented(text), sha256(text).hexdigest()


def _indented(text: bytes) -> bytes:
    return msgspec.json.format(text, indent=1) + b"\n"


def parse(data: bytes) -> Any:
    if _too_deep(data):
        raise BadJson(f"nested past the limit of {MAX_DEPTH} levels")
    try:
        value = _decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _explained(data, error) from None
    if _LONG_NUMBER in data.translate(_DIGITS):
        _refuse_large_integers(value)
    # A key that was given twice takes its quotes with it, so counting them clears nearly every text.
    if (again := _encode(value)) != data and (data.count(b'"') != again.count(b'"') or b"\\u0022" in data):
        loads(data, object_pairs_hook=_refuse_repeated_keys)
    return value


def is_far_from_limits(data: bytes) -> bool:
    """Whether it has too few brackets to be nested too deep, and no figures enough for too large an integer."""
    alike = data.translate(_DIGITS)
    return alike.count(b"[") <= MAX_DEPTH and _LONG_NUMBER not in alike


def known_text(data: bytes, known: str | None) -> bytes | None:
    """The canonical text that has the digest `known`, if only blanks part `data` from it.

    The digest must be of a value that `parse` gave. A text that has it can then hold nothing that `parse` refuses.
    """
    try:
        text = msgspec.json.format(data, indent=-1)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return text if sha256(text).hexdigest() == known else None


def _explained(data: bytes, error: Exception) -> BadJson:
    if data.startswith(UTF16_BOMS):
        return BadJson("saved as UTF-16, not UTF-8")
    try:
        data.decode()
    except UnicodeDecodeError as undecodable:
        return BadJson("not UTF-8", undecodable.start)
    if isinstance(error, msgspec.ValidationError):  # A number that JSON allows and this format does not.
        return BadJson(str(error).partition(" - at ")[0])
    byte = str(error).rpartition("(byte ")[2].removesuffix(")")
    offset = int(byte) if byte.isdecimal() else len(data.rstrip()) if "truncated" in byte else None
    return BadJson(f"not valid JSON ({error})", offset)


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    """The hash covers only the value that this reader keeps, and another reader may keep the other."""
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise BadJson(f"the key {key[:40]!r} is given twice")
        seen.add(key)


def _too_deep(data: bytes) -> bool:
    structure = _ESCAPED.sub(b"", data).translate(_BRACKETS, _NOT_STRUCTURE)
    if structure.count(b"[") <= MAX_DEPTH:
        return False
    brackets = b"".join(structure.replace(b'""', b"").split(b'"')[::2])  # Most strings hold no bracket.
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
