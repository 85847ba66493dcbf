"""A mistake in a task gets one message, with the file, the line and the cause."""

import json

import pytest

import deskproof

# What is added to a whole task, with `# here` on the line to blame, and the cause.
GENERATE = {
    "raises": ("def generate(rng):\n    return {}[rng.below(999)]  # here", "generate at seed 0 raised KeyError"),
    "raises in our code": ("def generate(rng):\n    rng.sample([], 1)  # here", "cannot draw 1 of 0 (from "),
    "exits": ("def generate(rng):\n    raise SystemExit(0)  # here", "raised SystemExit"),
    "no scenario": ("def generate(rng):  # here\n    pass", "must return a Scenario, and not None"),
    "no world": ("def generate(rng):  # here\n    return whole(rng)._replace(worlds=[3])", "one world for each"),
    "no answer": ("def generate(rng):  # here\n    return whole(rng)._replace(answer=3)", "int as the answer"),
    "no JSON": ("def generate(rng):  # here\n    return whole(rng)._replace(key=Key(len, ''))", "cannot be written"),
    "no text": ("class Brief(Brief, frozen=True):\n    def text(self):  # here\n        pass", "must return a string"),
}
CHECK = {
    "check raises": ("def check(key, evidence):\n    yield key.typo  # here", "check raised AttributeError"),
    "check exits": ("def check(key, evidence):\n    raise SystemExit(0)  # here", "check raised SystemExit"),
    "check returns": ("def check(key, evidence):  # here\n    pass", "and not return None"),
    "check yields": ("def check(key, evidence):  # here\n    yield True", "and not a value of the type bool"),
    "allowed raises": ("def allowed(key):\n    yield field(SettingsState, 'typo')  # here", "has no field"),
    "allowed returns": ("def allowed(key):  # here\n    return field(SettingsState, 'settings')", "must yield"),
}
SOLVE = {
    "solve raises": ("def solve(screen, brief):\n    1 / 0  # here", "solve raised ZeroDivisionError"),
    "no control": ("def solve(screen, brief):\n    SettingsPage(screen).press('Go')  # here", "not on the screen"),
}
AUDIT = {
    "fits raises": ("def fits(brief, page):\n    return page.typo  # here", "fits raised AttributeError"),
    "fits returns": ("def fits(brief, page):  # here\n    return 's1'", "must yield each answer"),
    "mistake raises": ("@mistake(caught_by='x')\ndef slips(screen, brief):\n    1 / 0  # here", "mistake slips raised"),
    "no such check": ("@mistake(caught_by='x')  # here\ndef slips(screen, brief):\n    pass", "'x', which is no check"),
}
EVERY = GENERATE | CHECK | SOLVE | AUDIT


@pytest.fixture
def faulty(write, source):
    """Writes the task, and gives a function that says whether an output is the one message."""

    def faulty(kind):
        more, cause = EVERY[kind]
        text = f"{source}\nwhole = generate\n{more}\n"
        write("mine/acme_01.py", text)
        deskproof.add_tasks("mine")
        place = f"acme_01.py, line {text.partition('# here')[0].count(chr(10)) + 1}: "

        def is_told(said):
            assert (said.count(place), cause in said) == (1, True), said
            return not any(words in said for words in ("Traceback", "bug in Deskproof"))

        return is_told

    return faulty


@pytest.mark.parametrize("kind", EVERY)
def test_the_audit_tells_it_once_with_the_seeds(kind, faulty, call):
    is_told = faulty(kind)
    status, out, errors = call("audit ACME-01 --seeds 0-1 --jobs 1 --json")
    (fault,) = json.loads(out)["faults"]
    assert (status, errors, fault.startswith("seeds 0-1: "), is_told(fault)) == (1, "", True, True)


def test_the_audit_names_just_the_seeds_that_have_the_fault(faulty):
    faulty("raises")
    (report,) = deskproof.audit("ACME-01", [0, 1, 2, 7, 9, 10], jobs=2)
    assert [fault.partition(":")[0] for fault in report.faults] == ["seeds 0-2, 7, 9-10"]


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        *((kind, "setup ACME-01 --seed 0 --dir run") for kind in GENERATE),
        ("raises", "export harbor ACME-01 --seeds 0-9 --out out"),
        ("raises", "run ACME-01 --agent true --seeds 0-9 --out out"),
        ("solve raises", "export trajectories ACME-01 --seeds 0-9 --out out"),
    ],
)
def test_a_command_ends_with_the_one_message(kind, command, faulty, call):
    is_told = faulty(kind)
    status, _, errors = call(command)
    assert (status, len(errors.splitlines()), is_told(errors)) == (4, 1, True)


@pytest.mark.parametrize("kind", SOLVE)
def test_solve_tells_it(kind, faulty, call):
    is_told = faulty(kind)
    status, _, errors = call(f"solve {deskproof.setup('ACME-01', 0, 'run').path}")
    assert (status, len(errors.splitlines()), is_told(errors)) == (4, 1, True)


@pytest.mark.parametrize("kind", CHECK)
def test_the_verdict_is_unknown_with_one_note(kind, faulty):
    is_told = faulty(kind)
    deskproof.solve(run := deskproof.setup("ACME-01", 0, "run"))
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.cause, verdict.exit_status, is_told(*verdict.notes)) == ("unknown", "bug", 4, True)
