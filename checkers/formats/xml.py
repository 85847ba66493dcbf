"""Parses XML that anybody may have written: no entities, no network, and limits on size and nesting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import Any, TypeAlias
from xml.etree import ElementTree

from lxml import etree

from deskproof.checkers.formats import Unreadable, reading
from deskproof.core.folder import MIB

Element: TypeAlias = etree._Element
PlainElement: TypeAlias = ElementTree.Element

MOST_BYTES = 256 * MIB
MOST_NODES = 12_000_000
"""Tags and attributes. Each costs far more memory than the few bytes that spell it."""
MOST_DEPTH = 256
"""The parser's own limit, while `huge_tree` is off."""

_CHUNK, _BATCH = 4096, 32_768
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


def branches(data: bytes, name: str, within: str) -> Iterator[PlainElement]:
    """Each child of the root, whole, but of a child with the tag `within` each of its children. None is kept.

    They are the standard library's elements, whose parts Python reads several times as fast as lxml's.
    """
    _admit(data, name, 2 * MOST_NODES)  # Few are held at once, and a sheet at the limit of cells has this many.
    builder = ElementTree.TreeBuilder()
    above, parser = builder.start("", {}), ElementTree.XMLParser(target=builder)
    at, size, held = 0, _BATCH, 0
    while at < len(data):
        chunk = data[at : at + size]
        if size > _BATCH:
            _require_nodes(held := held + _nodes(chunk), MOST_NODES, name)
        with reading(name):
            try:
                parser.feed(chunk)
                if ended := (at := at + size) >= len(data):
                    parser.close()
            except (ElementTree.ParseError, LookupError, ValueError) as error:  # The last two are about encodings.
                raise _damaged(str(error)) from None
            whole = [one for root in above for one in _taken(root, within, ended)]
        # expat reads an unfinished tag from its start again, so chunks of one size could take quadratic time.
        size, held = (_BATCH, 0) if whole else (2 * size, held)
        yield from whole


def _taken(parent: PlainElement, within: str | None, ended: bool) -> Iterator[PlainElement]:
    """Until the parent has ended, its last child may still grow."""
    children = parent[:]
    del parent[: None if ended else -1]
    for child in children:
        is_whole = ended or child is not children[-1]
        if child.tag == within:
            yield from _taken(child, None, is_whole)
        elif is_whole:
            _require_depth(child, MOST_DEPTH - (1 if within else 2))
            yield child


def _require_depth(element: PlainElement, most: int) -> None:
    if next(islice(element.iter(), most, None), None) is not None:
        level = [element]
        for _ in range(most):
            level = [child for one in level for child in one[:]]
        if level:
            raise _too_deep()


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
    if len(data) > most:
        _require_nodes(_nodes(data), most, name)
    root_tag(data, name)


def _nodes(data: bytes) -> int:
    return data.count(b"<") + data.count(b"=")


def _require_nodes(count: int, most: int, name: str) -> None:
    if count > most:
        raise Unreadable(f"the XML is past the limit of {most:,} tags and attributes", "Split it.", file=name)


def _too_deep() -> Unreadable:
    return Unreadable(f"the XML's nesting is past the limit of {MOST_DEPTH} levels", "Save it again.")


def _damaged(words: str) -> Unreadable:
    cause = "".join(letter for letter in words[:200] if letter.isprintable())
    return Unreadable(f"the XML is truncated or damaged ({cause})", "Copy or save it again.")


@contextmanager
def _parsing(name: str) -> Iterator[None]:
    with reading(name):
        try:
            yield
        except etree.XMLSyntaxError as error:
            raise (_too_deep() if "depth" in str(error) else _damaged(str(error.msg))) from None
