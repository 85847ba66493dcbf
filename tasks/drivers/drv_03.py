"""Change a code in a field that takes only pasted text."""

from deskproof.tasks import Screen, variant
from deskproof.tasks.probes import RegisterPage

from . import drv_01

TASK = variant(drv_01, FAULT="paste_only", background=False)


def solve(screen: Screen, brief: drv_01.Brief) -> None:
    person, code = drv_01.asked(page := RegisterPage(screen), brief.sender)
    page.enter(person, code)
    if page.shown(person) != code:
        page.paste(person, code)
    page.save(person)
