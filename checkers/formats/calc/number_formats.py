"""Number formats as codes in one spelling, such as `#,##0.00` or `yyyy-mm-dd`, whatever program wrote the file."""

import re

GENERAL, PERCENT = "", "0.00%"
_LONGEST = 255
"""Excel's own limit."""
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|(?P<looks>[_*].|\[(?![hms]+\])[a-z][^\]]*\])|\[[^\]]*\]|.",
    re.DOTALL | re.IGNORECASE,
)
_SPEAKS_FOR_ITSELF = re.compile(r'[^\w%#?@;"\\*\[\]]*')
_NO_PLACEHOLDER = re.compile(r'"[^"]*"|\[[^\]]*\]')
_SECTIONS = re.compile(r'((?:"[^"]*"|[^";])*);')


def respelt(code: str) -> str:
    """In lower case, with no locale, colour or padding. Literal text is in quotes, unless it is mere signs."""
    pieces: list[str] = []
    for token in _TOKEN.finditer(code[:_LONGEST]):
        if token.lastgroup is None:
            pieces.append(token[0].lower())
        elif token.lastgroup != "looks":
            pieces += map(_literal, token[token.lastgroup])
    spelt = "".join(pieces).replace('""', "")
    # Calc adds the section for text, or drops it, where it says what would be done anyway.
    spelt = spelt.removesuffix(";@") if spelt.count(";") in (1, 3) else spelt
    return GENERAL if spelt == "general" else spelt


def _literal(letter: str) -> str:
    return letter if _SPEAKS_FOR_ITSELF.fullmatch(letter) else '"{}"'.format(letter.replace('"', "'"))


def for_text(code: str) -> str:
    """The part that a cell of text is shown by. Most formats have none."""
    sections = _SECTIONS.findall(f"{code};")
    part = sections[-1] if len(sections) == 4 or "@" in _NO_PLACEHOLDER.sub("", sections[-1]) else "@"
    return GENERAL if part == "@" else code


def misleads(code: str) -> bool:
    """Whether an amount or a count would read as another: as a percentage, in thousands, or not at all."""
    digits = _NO_PLACEHOLDER.sub("", _SECTIONS.findall(f"{code};")[0])
    return code != GENERAL and bool(
        re.search(r"%|[0#?],+(?![0#?,])", digits) or not re.search("[0#?@]|general", digits)
    )
