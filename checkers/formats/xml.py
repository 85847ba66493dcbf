"""Parses XML that anybody may have written: no entities, no network, and limits on size and nesting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any, TypeAlias

from lxml import etree

from deskproof.checkers.formats import Unreadable, reading
from deskproof.core.folder import MIB

Element: TypeAlias = etree._Element

MOST_BYTES = 256 * MIB
MOST_NODES = 12_000_000
"""Tags and attributes. Each costs far more memory than the few bytes that spell it."""
MOST_DEPTH = 256
"""The parser's own limit, while `huge_tree` is off."""

_CHUNK = 4096
_SAVE_AGAIN = "Save it again from its program."
_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
}


def parse(data: bytes, name: str) -> Element:
    """The root of the whole tree, without comments and processing instructions."""
    _admit(data, name, MOST_NODES)
    with _parsing(name):
        return etree.fromstring(data, etree.XMLParser(**_SAFE))


def elements(data: bytes, name: str, tags: Sequence[str]) -> Iterator[Element]:
    """Each element with one of these `{namespace}tag`s, as it ends. `clear` it when done, to keep memory low."""
    _admit(data, name, MOST_NODES)
    with _parsing(name):
        for _, element in etree.iterparse(BytesIO(data), tag=tags, **_SAFE):
            yield element


def feed(data: bytes, name: str, target: Any) -> None:
    """Builds no tree, but calls the target's `start(tag, attributes)`, `data(text)`, `end(tag)` and `close()`."""
    _admit(data, name, 2 * MOST_NODES)  # They take no memory here, and a sheet at the limit of cells has this many.
    with _parsing(name):
        etree.fromstring(data, etree.XMLParser(target=target, **_SAFE))


def root_tag(data: bytes, name: str) -> str:
    """As `{namespace}tag`. It reads no further than that, and refuses a DOCTYPE, where entities are declared."""
    if not data:
        raise Unreadable("the file is empty", _SAVE_AGAIN, file=name)
    parser = etree.XMLParser(target=_Prolog(), **_SAFE)  # type: ignore[arg-type]
    try:
        with _parsing(name):
            for at in range(0, len(data), _CHUNK):
                parser.feed(data[at : at + _CHUNK])
            parser.close()
    except _RootFound as found:
        return str(found)
    raise Unreadable("the XML has no root element", _SAVE_AGAIN, file=name)


class _RootFound(Exception):
    pass


class _Prolog:
    def doctype(self, *declared: object) -> None:
        raise Unreadable("the XML has a DOCTYPE, which can declare entities, and none is expanded", _SAVE_AGAIN)

    def start(self, tag: str, attributes: object) -> None:
        raise _RootFound(tag)

    def close(self) -> None:
        pass


def _admit(data: bytes, name: str, most: int) -> None:
    if len(data) > MOST_BYTES:
        raise Unreadable(
            f"{len(data):,} bytes of XML is past the limit of {MOST_BYTES // MIB} MiB", "Split it.", file=name
        )
    if len(data) > most and data.count(b"<") + data.count(b"=") > most:
        raise Unreadable(f"the XML is past the limit of {most:,} tags and attributes", "Split it.", file=name)
    root_tag(data, name)


@contextmanager
def _parsing(name: str) -> Iterator[None]:
    with reading(name):
        try:
            yield
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                cause = f"the XML's nesting is past the limit of {MOST_DEPTH} levels"
                raise Unreadable(cause, "Save it again.") from None
            cause = "".join(letter for letter in str(error.msg)[:200] if letter.isprintable())
            raise Unreadable(f"the XML is truncated or damaged ({cause})", "Copy or save it again.") from None
