import signal

import pytest
from hypothesis import HealthCheck, settings

import deskproof
from deskproof.desktop.isolated import isolated_desktop
from deskproof.screens.offscreen import application

# A shell starts a background job with SIGINT ignored, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
