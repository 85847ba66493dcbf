"""Documents made of sections: a page of the handbook, or of an attachment."""

from deskproof.core.language import fields_of, tr_pattern, untranslated
from deskproof.core.sections import Section
from deskproof.tasks.screen import Control, Screen

_PARTS = "Section", "Heading", "Bullet"


def read_sections(within: Control) -> list[Section]:
    """Those of the one document that shows there."""
    sections: list[list[tuple[str, str]]] = []
    kind = ""
    for role, name in within.find("Sections", "other").outline():
        name = untranslated(name, _PARTS) if role == "other" else name
        if (role, name) == ("other", "Section"):
            sections.append([])
        elif role in ("other", "table"):
            kind = name if role == "other" else ""
        else:
            sections[-1].append((kind or role, name))
            kind = ""
    return [_section(parts) for parts in sections]


def read_attachment(screen: Screen, file: str) -> list[list[Section]]:
    """Each page of a file of the open message. It waits for the virus check, and closes the viewer again."""
    window = screen.app("mail")
    window.find("Reading pane").find(f"Preview {file}").click()
    viewer = window.find("Attachment preview")
    check = viewer.find("Checking this file for viruses…")
    viewer.await_until(viewer.exists, "open")
    screen.wait_until(lambda: not check.exists(), f"the virus check of {file}")
    first = viewer.find(tr_pattern("Page {page} of {count}", page="1", count=r"\d+"), "label")
    count = int(fields_of("Page {page} of {count}", first.name)["count"])
    pages = [read_sections(viewer)]
    for page in range(2, count + 1):
        viewer.find("Next page", "button").click()
        viewer.await_until(viewer.find(f"Page {page} of {count}").exists, f"turn to page {page}")
        pages.append(read_sections(viewer))
    viewer.find("Close", "button").click()
    return pages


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
