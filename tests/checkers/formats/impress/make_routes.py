"""Makes tests/data/impress/ in Impress 7.4: one slide by several routes, and some that only look like it.

python tests/checkers/formats/impress/make_routes.py [FOLDER]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.guest.needs import installation
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks import Screen
from deskproof.tasks.impress import ELLIPSE, RECTANGLE, ImpressPage, shape

CARD, TAG = shape(RECTANGLE, (3, 2, 8, 5), "#f7b267", "Goals"), shape(ELLIPSE, (6, 6, 5, 3), "#7ad3e0", "Risks")
BOTH = 3000, 2000, 8000, 7000
CONVERTED = {"pptx": ["typed", "group-stretched", "turned", "upside-down", "picture"], "fodp": ["typed"]}


def routes(page, window):
    """Yields a name whenever the slide is to be saved under it."""

    def select_all():
        window.press("Escape", "Escape", "Ctrl+A")

    def start(*shapes):
        select_all()
        window.press("Delete")
        for one in shapes:
            page.draw(one)

    start(CARD, TAG)
    yield "typed"
    select_all()
    window.press("Ctrl+X", "Ctrl+V")
    yield "cut-and-pasted"
    page.place(2, (5500, *TAG.box[1:]))
    window.press(*["Right"] * 5)
    yield "nudged"

    start(shape(ELLIPSE, (12, 8, 10, 6), TAG.fill, TAG.text), shape(RECTANGLE, (6, 0, 16, 10), "#123456", "Gaols"))
    page.fill(2, CARD.fill)
    page.write(2, CARD.text)
    page.bring_to_front(1)
    select_all()
    window.press("Ctrl+Shift+G")
    page._type_box(BOTH)
    yield "group-stretched"
    window.press("Ctrl+Alt+Shift+G")
    yield "ungrouped"

    for name, command in (("upside-down", "Vertically"), ("curves", "To Curve"), ("picture", "To Bitmap")):
        select_all()
        page._command(command)
        yield name
        window.press("Ctrl+Z")
    window.press("Escape", "Escape", "Tab", "F4")
    dialog = window.find("Position and Size")
    dialog.press("Ctrl+PageDown", "Alt+A", "Ctrl+A")
    dialog.type("30\n")
    dialog.await_gone()
    yield "turned"


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        deskproof.new_task("ROUTES-01", "impress", work)
        deskproof.add_tasks(work)
        deskproof.setup("ROUTES-01", 0, run := Path(work, "run"))
        (file,) = run.glob("guest/documents/*")
        with shown_on_x11(guest_of(run)) as backend:
            window, saved = (screen := Screen(backend)).app("impress"), file.read_bytes()
            for name in routes(ImpressPage(screen), window):
                window.press("Ctrl+S")
                window.await_until(lambda before=saved: file.read_bytes() != before, f"save {name}")
                saved = Path(shutil.copyfile(file, folder / f"{name}.odp")).read_bytes()
        for kind, names in CONVERTED.items():
            command = [installation("impress").find(), f"-env:UserInstallation={Path(work, 'profile').as_uri()}"]
            sources = [folder / f"{name}.odp" for name in names]
            subprocess.run([*command, "--headless", "--convert-to", kind, "--outdir", folder, *sources], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[3] / "data/impress")
