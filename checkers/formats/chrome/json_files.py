"""`Bookmarks` and `Preferences`, which are JSON."""

from typing import Any, Literal

import msgspec

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome.values import ROOTS, Bookmark, BookmarkFolder
from deskproof.core.canonical import BOM

DEEPEST = 200
"""Chrome's own parser stops here too."""
_FIX = "Copy the profile again."


class _Node(msgspec.Struct):
    type: Literal["url", "folder"]
    name: str = ""
    url: str = ""
    children: "list[_Node]" = []


def read_bookmarks(data: bytes, name: str, *, of_account: bool = False) -> dict[str, BookmarkFolder]:
    """The roots, by their keys. An account's file has none until somebody signs in."""
    roots = read_object(data, name).get("roots")
    if not isinstance(roots, dict) or not ("bookmark_bar" in roots or of_account):
        raise Unreadable("JSON, but with no bookmarks bar, so not Chrome's bookmarks", _FIX, file=name)
    try:
        return {key: _folder(msgspec.convert(roots[key], _Node)) for key in ROOTS if key in roots}
    except msgspec.ValidationError as error:
        raise Unreadable(f"a bookmark is damaged ({error})", _FIX, file=name) from None


def _folder(node: _Node) -> BookmarkFolder:
    children = [Bookmark(one.name, one.url) if one.type == "url" else _folder(one) for one in node.children]
    return BookmarkFolder(node.name, tuple(children))


def read_object(data: bytes, name: str) -> dict[str, Any]:
    if not data.strip():
        raise Unreadable("the file is empty", _FIX, file=name)
    too_deep = Unreadable(f"nested past the limit of {DEEPEST} levels, so Chrome did not write it", file=name)
    try:
        value = msgspec.json.decode(data.removeprefix(BOM), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(f"truncated, encrypted or not Chrome's JSON ({error})", _FIX, file=name) from None
    except RecursionError:
        raise too_deep from None
    level: list[Any] = [value]
    for _ in range(DEEPEST):
        inside = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        if not (level := [item for item in inside if isinstance(item, dict | list)]):
            return value
    raise too_deep
