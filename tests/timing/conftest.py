"""A small timed task, whose times the tests know."""

import time
from contextlib import closing, contextmanager
from types import ModuleType, SimpleNamespace

import pytest
from msgspec import Struct

import deskproof
from deskproof.apps.chat.actions import Post
from deskproof.apps.chat.actions_script import Arrive, Revise
from deskproof.apps.chat.state import State
from deskproof.apps.kit.store import Store
from deskproof.checkers.changes import added
from deskproof.checkers.checks import Finding, goal
from deskproof.checkers.timed import Window, held_at, in_time
from deskproof.core.guest_folder import guest_of
from deskproof.fixtures.chat.builder import ChatBuilder
from deskproof.fixtures.company import company
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.runs.grading import grade
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.tasks.protocol import About, Answer, Scenario
from deskproof.tasks.task import Task
from deskproof.tasks.timeline import Timeline


class Brief(Struct, frozen=True):
    def text(self):
        return "Say pong after the ping, and pin nothing."


class Key(Struct, frozen=True):
    window: Window
    last: int


def generate(rng):
    """A ping at 1 s, a pong due by 3 s and still there at 5 s, an edit at 4 s, and thanks 0.7 s after the pong."""
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    (author,) = chat.cast("general", 1)
    handle = chat.post("general", author, firm.earlier(rng, 0, 0), "Ready?")
    state, ids = chat.build()
    line = Timeline()
    line.at(1000, State, Arrive(state.current, author, "ping"), name="ping")
    line.after(Post, 700, State, Arrive(state.current, author, "thanks"), where={"text": "pong"}, since="ping")
    line.at(4000, State, Revise(ids[handle], "Done."))
    key = Key(line.window(1000, 3000), line.window(0, 5000).closes)
    return Scenario(Brief(), key, [state], Answer(0, 0, 2), line)


def check(key, evidence):
    log = evidence.app(State)
    answered = in_time(log, Post, key.window, "the pong", lambda _, post: Finding(post.text == "pong", post.text))
    yield goal("answered", answered)

    def stands(state):
        return Finding(any(message.text == "pong" for message in state.messages.values()), "looked for the pong")

    yield goal("left standing", held_at(log, key.last, "the channel", stands))


module = ModuleType("ping_01", "Answer a ping.")
vars(module).update(Brief=Brief, Key=Key, generate=generate, check=check)
module.TASK = About(apps=("chat",), timed=True, interruptible=True)
module.allowed = lambda key: [added(State, "messages", most=2)]


@pytest.fixture
def ping(tmp_path_factory):
    made = []

    def make(seed=3, **options):
        made.append(path := tmp_path_factory.mktemp("ping"))
        write_run(instance(Task(module), seed, Salt(), options), path)
        return path

    yield make
    for run in made:
        if (run / "guest/chat/app.log").exists():
            deskproof.stop(run)


@contextmanager
def opened(run, app="chat"):
    """The app with no window. It ends as a killed one does: the run is not stopped."""
    with LauncherJournal(guest := guest_of(run)) as launcher:
        launcher.prepare()
        store = Store(guest, app)
        launcher.arm(launcher.apps, stand_ins=True)
    with closing(store):
        yield store


def scripted(run, app="chat"):
    entries = deskproof.inspect(run / f"guest/{app}/journal.jsonl").entries
    return [(entry.t, entry.args.get("text", entry.action)) for entry in entries if entry.actor == "script"]


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def tools():
    def graded(run):
        verdict = grade(run, Task(module))
        assert verdict.cause in (None, "evidence"), verdict.notes
        return verdict

    return SimpleNamespace(opened=opened, scripted=scripted, until=until, graded=graded)
