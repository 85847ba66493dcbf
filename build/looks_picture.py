"""Draws one instance in four looks: `python build/looks_picture.py docs/images/looks.png`."""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import deskproof
from deskproof.apps.kit.theme import package_file
from deskproof.core.guest_folder import guest_of
from deskproof.core.layout import SMALLEST_SCREEN
from deskproof.core.looks import FONTS
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.mail import MailPage
from deskproof.tasks.screen import Screen

TASK, SEED = "MAIL-02", 4
SHOWN = ({"look": "standard"}, {"look": "classic"}, {"look": "touch"}, {"look": "contrast", "theme": "dark"})
_GAP, _CAPTION = 20, 40


def window_picture(options: dict[str, str]) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        deskproof.setup(TASK, SEED, folder, options=options)
        with shown_offscreen(guest_of(folder), screen=SMALLEST_SCREEN) as backend:
            page = MailPage(Screen(backend))
            page.open(next(row for row in page.scan() if "attachment" in row.marks))
            picture = backend.picture()
    assert picture is not None
    return Image.frombytes("RGB", (picture.width(), picture.height()), bytes(picture.constBits()), "raw", "BGRX")


def main(file: Path) -> None:
    pictures = [window_picture(options) for options in SHOWN]
    width, height = pictures[0].width + _GAP, pictures[0].height + _CAPTION
    sheet = Image.new("RGB", (2 * width + _GAP, 2 * height + _GAP), "#f4f5f8")
    package, name = FONTS["Inter"]
    font = ImageFont.truetype(package_file(package, "files", name), 22)
    for place, (options, picture) in enumerate(zip(SHOWN, pictures, strict=True)):
        x, y = _GAP + place % 2 * width, place // 2 * height + _CAPTION
        words = "  ".join(f"--set {name}={value}" for name, value in options.items())
        ImageDraw.Draw(sheet).text((x, y - 10), words, "#1b2230", font, "ls")
        sheet.paste(picture, (x, y))
    sheet.save(file, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
