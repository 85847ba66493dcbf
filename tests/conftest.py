import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pydantic.fields  # noqa: F401  pytest-qt has loaded PySide, whose look at each import breaks some orders of loading it.
import pytest
from hypothesis import HealthCheck, settings
from model_server import Answer, ModelServer

import deskproof
from deskproof.core.language import speaking
from deskproof.core.task_folders import FOLDERS
from deskproof.desktop.isolated import isolated_desktop
from deskproof.screens.offscreen import application

# A shell starts a background job with SIGINT ignored, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

NO_CORPUS = "NO CORPUS"


def pytest_generate_tests(metafunc):
    """A test marked `corpus(pattern)` gets each file of the corpus that fits it as `corpus_file`."""
    if marker := metafunc.definition.get_closest_marker("corpus"):
        folder = os.environ.get("DESKPROOF_CORPUS")
        found = sorted(Path(folder).glob(marker.args[0])) if folder else []
        metafunc.parametrize("corpus_file", found or [None], ids=lambda path: path and path.name, indirect=True)


@pytest.fixture
def corpus_file(request):
    if request.param is None:
        pattern = request.node.get_closest_marker("corpus").args[0]
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{NO_CORPUS}: no real program's file was read. Set DESKPROOF_CORPUS to a folder that has {pattern}.")
    return request.param


def pytest_terminal_summary(terminalreporter):
    """From the reports, since with xdist this process collects nothing."""
    reasons = {report.longrepr[2].removeprefix("Skipped: ") for report in terminalreporter.stats.get("skipped", ())}
    for reason in sorted(reason for reason in reasons if reason.startswith(NO_CORPUS)):
        terminalreporter.write_line(reason, red=True, bold=True)


@pytest.fixture(autouse=True)
def english():
    """An app's store leaves its run's language in force."""
    with speaking("en"):
        yield


@pytest.fixture(scope="session", autouse=True)
def qapp():
    """pytest-qt's application is the offscreen one that `solve` uses. Made first, it leaves Qt's warnings to pytest."""
    return application()


@pytest.fixture(scope="session")
def desktop():
    """The environment of one isolated desktop, for `deskproof.launch(run, env=desktop)`."""
    with isolated_desktop() as env:
        yield env


@pytest.fixture
def new_run(tmp_path_factory):
    """`new_run("IR-02", seed=7, theme="dark")` sets a run up and gives its path. What was launched is stopped after."""
    made = []

    def make(task, seed=7, **options):
        made.append(tmp_path_factory.mktemp("run"))
        deskproof.setup(task, seed, made[-1], options=options)
        return made[-1]

    yield make
    for run in made:
        if any(run.glob("guest/*/app.log")):
            deskproof.stop(run)


@pytest.fixture
def program_run(monkeypatch, new_run, tmp_path_factory):
    """`program_run("calc")` is a new run of that program's example, since no built-in task need open it alone."""

    def make(program):
        deskproof.new_task(task := f"ONLY-{program.upper()}", [program], folder := tmp_path_factory.mktemp("tasks"))
        monkeypatch.setenv(FOLDERS, str(folder))
        return new_run(task)

    return make


@pytest.fixture
def stand_in_claude(monkeypatch):
    """Commands that name an Anthropic model get one on loopback, which says at once that it is done.

    Name it before `follow`, which takes the environment.
    """
    with ModelServer(lambda _: Answer("It is done.")) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
        yield server


@pytest.fixture
def follow(tmp_path):
    """`follow(text)` does what a part of a guide says, in `tmp_path / "home"`, and gives the last command's output.

    A block of sh is run, and a block of text must be what the one before printed. Any other block is a file: one to
    write, after "Put this in `NAME`:", or one to compare, after "… wrote into `NAME`:".
    """
    (home := tmp_path / "home").mkdir()
    site = os.fspath(tmp_path / "site")
    # pip is to install beside the test, with what is here already. It reads the last variable the wrong way round.
    pip = {"PIP_TARGET": site, "PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    path = os.pathsep.join((os.path.dirname(sys.executable), os.environ["PATH"]))
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    env |= pip | {"PATH": path, "PYTHONPATH": site, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}

    def do(text):
        blocks = re.findall(
            r"^([^\n]*)\n\n```(\w+)\n(.*?)^```$", text.replace("```\n\n```", "```\n\n\n```"), re.M | re.S
        )
        assert len(blocks) * 2 == text.count("```") > 0
        output = ""
        for before, language, code in blocks:
            if put := re.search(r"Put this in `(.+)`:$", before):
                (home / put[1]).write_text(code, encoding="utf-8")
            elif language == "sh":
                done = subprocess.run(["sh", "-ec", code], cwd=home, env=env, capture_output=True, encoding="utf-8")
                assert done.returncode == 0, code + done.stdout + done.stderr
                output = done.stdout
            elif language == "text":
                assert output == code
            else:
                (name,) = re.findall(r"wrote into `(.+)`:$", before)
                assert (home / name).read_text(encoding="utf-8") == code
        return output

    return do
