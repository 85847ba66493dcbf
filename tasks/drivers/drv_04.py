"""Change a code in a list whose rows are recycled under the save."""

from deskproof.tasks import NOTHING_ELSE, Screen, mistake, variant
from deskproof.tasks.probes import RegisterPage

from . import drv_01

TASK = variant(drv_01, FAULT="recycles", repeats_the_form=None)


@mistake(caught_by=NOTHING_ELSE)
def presses_the_same_place_again(screen: Screen, brief: drv_01.Brief) -> None:
    before = (page := RegisterPage(screen)).people()
    person, _ = drv_01.try_the_row(page, brief.sender)
    page.save(page.people()[before.index(person)])
