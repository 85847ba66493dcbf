"""Documents made of sections: a page of the handbook, or of an attachment."""

from deskproof.core.sections import Section
from deskproof.tasks.screen import Control


def read_sections(within: Control) -> list[Section]:
    """Those of the one document that shows there."""
    sections: list[list[tuple[str, str]]] = []
    kind = ""
    for role, name in within.find("Sections", "other").outline():
        if (role, name) == ("other", "Section"):
            sections.append([])
        elif role in ("other", "table"):
            kind = name if role == "other" else ""
        else:
            sections[-1].append((kind or role, name))
            kind = ""
    return [_section(parts) for parts in sections]


def _section(parts: list[tuple[str, str]]) -> Section:
    heading, columns, cells = (
        tuple(name for kind, name in parts if kind == one) for one in ("Heading", "header", "cell")
    )
    return Section(
        heading="".join(heading),
        paragraphs=tuple(
            f"- {name}" if kind == "Bullet" else name for kind, name in parts if kind in ("Bullet", "label")
        ),
        columns=columns if any(columns) else (),
        rows=tuple(cells[at : at + len(columns)] for at in range(0, len(cells), len(columns) or 1)),
    )
