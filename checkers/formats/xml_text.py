"""For readers that take a file's plainest records from its text, and leave the rest to the parser.

Their patterns must admit nothing that is not well-formed, since the parser does not see those records.
"""

import re
from collections.abc import Mapping

WORD = r"[-+./:0-9A-Z_a-z]{0,255}+"
TEXT = r'[^<>"\x00-\x1f\ufffe\uffff]{0,32767}+'
"""Of an element or an attribute. It must then go through `unescaped`."""
GAP = r"[ \n]*+"

_ROOT = re.compile(
    rb"""(?:<\?xml version=["']1\.0["'] encoding=["'](?i:utf-8)["'](?: standalone=["']yes["'])? ?\?>\s*)?"""
    rb'<[\w:-]+(?:\s+[\w:-]+="[^"]*")*+>'
)
_ENTITY = re.compile("&(?:[a-z]+;)?")
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}


def is_utf8(data: bytes) -> bool:
    """False also where its start is spelt in an unusual way."""
    return _ROOT.match(data) is not None


def is_usual(data: bytes, spaces: Mapping[str, str]) -> bool:
    """Whether it is UTF-8, and these prefixes stand for these namespaces from its start to its end."""
    if not (root := _ROOT.match(data)) or data.find(b"xmlns", root.end()) >= 0:
        return False
    return all(f' xmlns:{prefix}="{space}"'.encode() in root[0] for prefix, space in spaces.items())


def unescaped(text: str) -> str:
    """Raises KeyError for any `&` but those of XML's five entities."""
    return _ENTITY.sub(lambda entity: _ENTITIES[entity[0]], text) if "&" in text else text
