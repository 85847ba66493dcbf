"""Each app in Chinese. The worlds' own letters are swapped for ideographs, so any English that shows is the app's."""

import re
from contextlib import ExitStack

import msgspec
import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QAccessible, QInputMethodEvent, QTextLayout
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from deskproof.apps.chat.queries import mentions
from deskproof.apps.kit import theme
from deskproof.apps.kit.application import top_widgets
from deskproof.core.catalogues import catalogue
from deskproof.core.guest_folder import guest_of
from deskproof.core.language import speaking
from deskproof.core.office import Person, emails_in
from deskproof.core.text import sortable
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.screens.offscreen import shown_offscreen
from deskproof.screens.qt_tree import QtNode
from deskproof.tasks.catalog import find_task
from deskproof.tasks.screen import Screen

TEXTS = re.compile(
    "name|title|subject|body|quoted|text|role|firm|sender_name|to|cc|topic|description|notes|labels|chapter|heading|"
    "paragraphs|columns|rows|place|speaker|meeting|customer|due|label|hint|choices|chosen|applied|export|teams|"
    "sessions|request|reason|purpose|site"
)
ADDRESS = r"[\w.'-]+@[\w.-]+"
KEPT = re.compile(rf"{ADDRESS}|Harbour|Cookie|CS-|[kM]B|(Ctrl|Alt|Shift)\+[\w+]*|Del|Enter")
ROW = re.compile(".")
# Each step is a name to click, or that of a list or table with the row to click, or keys.
TOURS = {
    "MAIL-02": [
        *[("Messages", ROW), "File menu", "Escape", "View menu", "Escape", "Message menu", "Escape"],
        *["Ctrl+M", "New folder…", "Create and move", "Cancel", "Report phishing", "Cancel", "Reply all", "Attach"],
        *["Escape", "Send", "Ctrl+N", "Send"],
    ],
    "CHAT-01": [
        *["View menu", "Escape", "Channel menu", "Members", "Done", "Channel settings", "Cancel", "New channel"],
        *["Create", "Cancel", "F6", "Message menu", "Add reaction", "Escape", "Ctrl+T", "Ctrl+Shift+M", "Ctrl+N"],
    ],
    "CASE-01": [
        *["View menu", "Escape", "Ctrl+A", "Case menu", "Escape", "Edit fields", "Cancel", "Layout: Board"],
        *["Layout: List", ("Cases", re.compile("^CS-")), "Activity: History", "Add link", "Link", "Cancel", "Ctrl+N"],
    ],
    "CAL-02": [
        *["Edit menu", "Escape", "Ctrl+2", "Ctrl+4", ("Invitations received", ROW), "Ctrl+3", ("Agenda", ROW)],
        *["Ctrl+G", "Pick Date", "Escape", "Cancel", "New event", "Save"],
    ],
    "LIVE-05": [("Agenda items", ROW), "View menu", "Escape", "Side panel: Chat", "Send"],
    "LIVE-06": ["View menu"],
    "LIVE-07": ["Game menu"],
    "LIVE-08": ["Game menu"],
    "LIVE-09": ["Game menu"],
    "LIVE-10": ["Game menu"],
    "LEARN-04": ["Playback menu"],
    "RT-03": [("Services", ROW)],
    "WORK-01": ["Go menu", "Escape", "Next page"],
    **{task: [] for task in ("MB-09", "MB-10", "MB-11", "IR-01", "IR-02", "IR-03", "IR-04")},
}


def swapped(value, field=""):
    if isinstance(value, dict) and field != "game":
        return {key: swapped(item, key) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [swapped(item, field) for item in value]
    if isinstance(value, str) and TEXTS.fullmatch(field):
        return re.sub(f"{ADDRESS}|[A-Za-z]", lambda one: one[0] if one[0][1:] else chr(0x5B00 + ord(one[0])), value)
    return value


@pytest.fixture
def opened(qapp, tmp_path, monkeypatch):
    with speaking("en"), ExitStack() as stack:

        def open_app(name):
            task = find_task(name)
            app = "handbook" if "handbook" in task.about.apps else task.about.apps[0]
            scenario = task.generate(0, b"", task.settled({}))
            worlds = [msgspec.convert(swapped(msgspec.to_builtins(one)), type(one)) for one in scenario.worlds]
            monkeypatch.setattr(task, "generate", lambda *arguments: scenario._replace(worlds=worlds))
            monkeypatch.setattr(task, "brief_text", lambda *arguments: "")
            monkeypatch.setitem(task.options, "language", ("en", "zh"))
            write_run(instance(task, 0, Salt(), {"language": "zh"}), tmp_path)
            backend = stack.enter_context(shown_offscreen(guest_of(tmp_path)))
            catalogue("zh").missed.clear()
            return Screen(backend).app(app), backend.shown[app]

        yield open_app


def english_in(node):
    yield from re.findall("[A-Za-z]{2,}", KEPT.sub("", f"{node.name} {node.description}"))
    for child in node.children:
        yield from english_in(child)


def take(window, step):
    if isinstance(step, tuple):
        window.find(step[0], "table" if step[0] == "Cases" else "list").all(step[1])[0].click()
    elif re.match(r"Ctrl\+|Escape|F\d", step):
        window.press(step)
    else:
        window.all(step, "radio" if ": " in step else "button")[0].click()


@pytest.mark.parametrize("task", TOURS)
def test_no_english_shows(opened, task):
    window, _ = opened(task)
    found = set()
    for step in (None, *TOURS[task]):
        if step:
            take(window, step)
        for top in (top for top in top_widgets() if top.isVisible()):
            found |= set(english_in(QtNode(QAccessible.queryAccessibleInterface(top))))
    assert found == set()
    assert catalogue("zh").missed == set()


def test_every_field_takes_keys_and_an_input_method(opened):
    window, widget = opened("MAIL-02")
    widget.setUpdatesEnabled(True)
    window.press("Ctrl+N")
    for name in ("To", "Subject", "Message"):
        window.find(name, "field").fill("王雨")
        field, commit = widget.focusWidget(), QInputMethodEvent()
        assert isinstance(field, QLineEdit | QPlainTextEdit)
        before = field.grab().toImage()
        QApplication.sendEvent(field, QInputMethodEvent("tong", []))
        assert field.grab().toImage() != before
        commit.setCommitString("桐，")
        QApplication.sendEvent(field, commit)
        assert window.find(name, "field").text == "王雨桐，"
    assert window.find("Remove 王雨桐 from To", "button").exists()


def test_the_font_and_qts_own_words_come_and_go_with_the_language(qapp):
    with speaking("zh"):
        theme.use("light")
        layout = QTextLayout("收件箱，。（）A", theme.font(13, 600))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        assert {run.rawFont().familyName() for run in layout.glyphRuns()} == {"Inter", "Noto Sans CJK SC"}
        assert QCoreApplication.translate("QLineEdit", "&Paste") == "粘贴(&P)"
        assert [QCoreApplication.translate("", text) for text in ("Inbox", "Unheard of")] == ["收件箱", "Unheard of"]
    with speaking("en"):
        theme.use("light")
        assert theme.font().families() == ["Inter"]
        assert QCoreApplication.translate("QLineEdit", "&Paste") == "&Paste"


def test_names_need_no_spaces_round_them(opened):
    people = {"p1": Person("王雨桐", "w@a.example", "", ""), "p2": Person("李志强", "l@a.example", "", "")}
    assert emails_in("王雨桐，李志强、ｘ＠a.example；", people) == ("w@a.example", "l@a.example", "x@a.example")
    assert sorted(["王", "张", "李", "陈"], key=sortable) == ["陈", "李", "王", "张"]
    state = msgspec.structs.replace(opened("CHAT-01")[1].store.state, people=people, me="p1")
    assert list(mentions(state, "请@李志强和@雨桐看一下")) == [(1, 5, False), (6, 9, True)]
