"""The built-in tasks, the examples and the app's template use only what any author may."""

import ast
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

import msgspec
import pytest

from deskproof.authoring.public import public_names
from deskproof.core.catalog import app_names

TOP = Path(__file__).parents[3]
PUBLIC = public_names()
PACKAGES = [
    f"deskproof.{name}"
    for name in ("tasks", "checkers", "fixtures", "tasks.days", *(f"tasks.{app}" for app in app_names()))
]
TEMPLATE = "deskproof.authoring.app_template"
FILES = [
    *(path for path in TOP.glob("tasks/*/[!_]*.py") if path.parent.name not in ("arcade", "days", "pages")),
    *TOP.glob("tasks/errands/_[!_]*.py"),
    *TOP.glob("deskproof/authoring/*/*.py"),
]
# What the docs of earlier releases showed. Nothing is ever taken out of this.
PROMISED = """
tasks.protocol About Answer Scenario mistake
tasks.screen Screen Control ScreenError
tasks.timeline Timeline
fixtures.rng Rng
fixtures.company company
fixtures.document Document
fixtures.own own_workbook own_book
checkers.checks Check Finding goal guard all_of finding
checkers.evidence Evidence Window
checkers.changes Change NOTHING_ELSE field added watched
checkers.state changed_to never exactly compared
checkers.text tidied folded
checkers.phrases Phrase
checkers.slots AMOUNT NUMBER DAY TIME REFERENCE WORDS list_of Slot
checkers.timed Missed in_time held_at picked_up
apps.kit.office.text dollars
apps.irtestapp.state SettingsState
fixtures.irtestapp EXPORTS settings
tasks.pages.irtestapp SettingsPage
apps.mail.state Mailbox
fixtures.mail.builder Mailroom
checkers.mail one_sent sent_only_to addressed replies_to titled same_subject says carries new_folder_holds newly_marked
checkers.mail one_sent_to keeps
tasks.pages.mail MailPage
apps.chat.state State
fixtures.chat.builder ChatBuilder
checkers.chat posted_once replied_once pinned channel_created channel_members edited
tasks.pages.chat ChatPage
apps.calendar.state State Span
fixtures.calendar.planner Planner span
checkers.calendar Wanted created replied replying Rescheduling rescheduled alone_changed rescheduling
tasks.pages.calendar CalendarPage
apps.casetracker.state State
fixtures.casetracker.builder Desk tracker
checkers.casetracker Wanted cases_have filed_as filed_at_most_once linked filed_cases
tasks.pages.casetracker Tracker
checkers.formats.calc Workbook Sheet Cell read_path
checkers.formats.calc.cells text count money day formula
checkers.formats.calc.tables table
fixtures.calc.builder Column table_sheet text_sheet workbook
checkers.calc cell_is cells_are formulas_give OtherInputs ORDINARY_FUNCTIONS has_row rows_reordered shown_plainly
tasks.pages.calc CalcPage
checkers.formats.gnucash Book Account Transaction Split read_path
fixtures.gnucash.books CHECKING past_company company_book site_costs transfer cents_in document
checkers.gnucash Booking entered has_splits account_added balance_is no_imbalance
tasks.pages.gnucash BookPage
checkers.formats.chrome.values Profile BAR
fixtures.chrome.browser web browser
checkers.chrome bookmarked downloaded tabs_open no_other_tabs site_forgotten optional_cookies_refused never_consented
checkers.chrome other_history_kept
tasks.pages.chrome ChromePage
checkers.formats.chrome read_path
checkers.bookings booked_in_time booking
fixtures.calendar.offers free_times room_slots sessions
tasks.pages.bookings BookingPage
fixtures.casetracker.incidents incident
apps.casetracker.actions_script ColleagueEdits ColleagueSaves
checkers.casetracker_figures figures_are
checkers.casetracker_colleagues colleagues_work_kept
apps.mail.actions_script Arrive
checkers.mail_timed sent_in_time
apps.chat.actions_script Arrive Typing StopTyping Revise
checkers.chat_timed first_reply reacted_in_time reacted_to_others stayed_for
core.rules Scripted
"""


def private_names(source):
    """Each name of Deskproof that is imported, or taken from an imported module, and is not public."""
    nodes, used, modules = list(ast.walk(ast.parse(source))), set(), {}
    for node in nodes:
        if isinstance(node, ast.Import):
            used |= {(alias.name, "*") for alias in node.names if alias.name.startswith("deskproof.")}
        elif isinstance(node, ast.ImportFrom) and node.level > 1:
            used.add(("..", node.module))
        elif isinstance(node, ast.ImportFrom) and not node.level and node.module.startswith("deskproof."):
            for alias in () if node.module.startswith(TEMPLATE) else node.names:
                found = getattr(__import__(node.module, fromlist=[alias.name]), alias.name)
                if isinstance(found, ModuleType) and found.__name__ in (*PUBLIC, *PACKAGES):
                    modules[alias.asname or alias.name] = found.__name__
                elif not (node.module in PACKAGES and alias.name in import_module(node.module).__all__):
                    used.add((node.module, alias.name))
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            used.add((modules[node.value.id], node.attr))
    public = PUBLIC | {package: import_module(package).__all__ for package in PACKAGES}
    return sorted(f"{module}.{name}" for module, name in used if name not in public.get(module, ()))


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_task_or_template_uses_only_public_names(path):
    assert private_names(path.read_text(encoding="utf-8")) == []


def test_the_guides_and_the_task_for_several_apps_use_only_public_names():
    guides = "".join(
        (TOP / f"docs/guides/{name}.md").read_text("utf-8")
        for name in ("write-a-task", "write-an-errand", "add-an-app")
    )
    examples = re.findall(r"```python\n(.*?)```", guides, re.S)
    template = (TOP / "deskproof/authoring/templates/several_apps.py.j2").read_text("utf-8")
    examples += re.findall(r"^from deskproof.+", template, re.M)
    assert len(examples) > 5
    assert [name for source in examples for name in private_names(source)] == []


@pytest.mark.parametrize(
    "source",
    [
        "from deskproof.tasks.task import Task",
        "from deskproof.tasks import catalog",
        "import deskproof.tasks.task",
        "from ..pages import chrome_edits",
        "from deskproof.tasks.gnucash import books\nbooks.guid",
    ],
)
def test_a_private_name_is_found(source):
    assert private_names(source)


def test_every_public_name_is_there():
    missing = [(one, name) for one, names in PUBLIC.items() for name in names if not hasattr(import_module(one), name)]
    assert missing == []


def test_every_name_that_the_docs_ever_showed_is_public():
    for module, *names in map(str.split, PROMISED.strip().splitlines()):
        assert set(names) - set(PUBLIC[f"deskproof.{module}"]) == set(), module


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_exports_only_public_names(package):
    for name in import_module(package).__all__:
        found = getattr(import_module(package), name)
        homes = [getattr(import_module(module), name) for module, names in PUBLIC.items() if name in names]
        assert any(found is one for one in (*homes, msgspec.Struct)) or found.__name__ in PUBLIC, name
