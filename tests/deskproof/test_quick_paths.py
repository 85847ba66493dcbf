"""Grading has quick ways for files that are as they were written. They must never be told from the careful ways."""

import json
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings, strategies as st

import deskproof
from deskproof.checkers import recorded
from deskproof.core import chain
from deskproof.core.canonical import MAX_DEPTH, MAX_INTEGER
from deskproof.core.errors import DeskproofError
from deskproof.runs.task_file import open_run

RECORDED = Path(__file__).parents[1] / "data/runs"
RUNS = {
    "irtestapp": "IR-02-v1-7-solution",
    "mail": "MAIL-01-v1-7-replies_to_all",
    "chat": "CHAT-01-v1-7-solution",
    "calendar": "CAL-02-v1-7-solution",
    "casetracker": "CASE-02-v1-7-solution",
}
PIECES = [b"", b" ", b"\n", b"\r\n", b"0", b"-", b".0", b",", b'"', b"\\u0061", b"\xff", b"[", b'"a":1,', b'"t":0,']
VALUES = st.sampled_from([None, True, 0, 1, "", "é", [], ["m1"], {}, {"a": {}}, MAX_INTEGER, -MAX_INTEGER - 1, 0.5])


@contextmanager
def carefully():
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(recorded, "known_text", lambda *_: None)
        yield


def seen(run, app):
    """The verdict, and the states as text, which shows the order of their tables too."""
    states = None
    with suppress(DeskproofError):
        opened = open_run(run)
        states = msgspec.json.encode(recorded.RunReader(opened.folder, opened.file.start).recording(app))
    verdict = deskproof.check(run)
    return (verdict.cause, verdict.notes[0].splitlines()[-1]) if verdict.cause == "bug" else verdict, states


def same_both_ways(run, app):
    quick = seen(run, app)
    with carefully():
        assert seen(run, app) == quick
    return quick[0]


@pytest.fixture(params=RUNS)
def app(request):
    return request.param


@pytest.fixture
def run(app, tmp_path):
    return shutil.copytree(RECORDED / RUNS[app], tmp_path / "run")


@pytest.fixture
def forge(run, app):
    """Edits the entries, and writes them as the app would, with a valid chain. The run is left unstopped."""
    journal, launcher = run / f"guest/{app}/journal.jsonl", run / "guest/launcher.jsonl"
    launcher.write_bytes(b"".join(launcher.read_bytes().splitlines(keepends=True)[:-1]))
    lines, anchor = journal.read_bytes().splitlines(), open_run(run).file.start[f"{app}/world.json"]

    def write(edit):
        entries, previous = [json.loads(line) for line in lines], anchor
        edit(entries)
        for entry in entries:
            entry["hash"] = previous = chain.link(previous, {key: entry[key] for key in entry if key != "hash"})
        journal.write_bytes(b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries))

    return write


def added(entries, patch=(), **fields):
    entries.append(entries[-1] | {"seq": len(entries), "action": "other", "args": {}, "patch": list(patch)} | fields)


def places(value, path=""):
    yield path, value
    if isinstance(value, dict | list):
        for key in list(value if isinstance(value, dict) else range(len(value)))[: 2 if path else None]:
            yield from places(value[key], f"{path}/{key}")


def test_a_sound_run_takes_only_the_quick_ways(run, app, monkeypatch):
    expected = same_both_ways(run, app)
    assert expected.cause is None
    monkeypatch.delattr(recorded.RunReader, "_unchanged")
    assert deskproof.check(run) == expected


def test_damaged_bytes_get_the_same_verdict_and_words(run, app):
    world, plan = f"{app}/world.json", "launch.json"
    groups = [[f"guest/{app}/journal.jsonl"], ["guest/launcher.jsonl"], [f"guest/{world}"], [f"start/{world}"]]
    groups += [[f"start/{name}", f"guest/{name}"] for name in (world, plan)]

    @settings(max_examples=60)
    @given(st.sampled_from(groups), st.randoms(use_true_random=False), st.sampled_from(PIECES), st.integers(0, 2))
    def attempt(names, rng, piece, dropped):
        whole = (run / names[0]).read_bytes()
        at = rng.randrange(len(whole))
        at = rng.choice([at, whole.find(b"{", at) + 1, whole.find(b"\n", at)])
        for name in names:
            (run / name).write_bytes(whole[:at] + piece + whole[at + dropped :])
        try:
            same_both_ways(run, app)
        finally:
            for name in names:
                (run / name).write_bytes(whole)

    attempt()


def test_any_patches_under_a_valid_chain_get_the_same_states_verdict_and_words(run, app, forge):
    known = list(places(json.loads((run / f"start/{app}/world.json").read_bytes())["state"]))

    @st.composite
    def steps(draw):
        path, value = draw(st.sampled_from(known))
        sibling = f"{path.rpartition('/')[0]}/new"
        anything = {"op": draw(st.sampled_from(["add", "replace"])), "path": path, "value": draw(VALUES)}
        gone, back = {"op": "remove", "path": path}, {"op": "add", "path": path, "value": value}
        twin, no_twin = back | {"path": sibling}, gone | {"path": sibling}
        return draw(st.sampled_from([[gone], [gone, back], [back], [twin], [twin, no_twin], [anything]]))

    @settings(max_examples=80)
    @given(st.lists(steps(), min_size=1, max_size=3))
    def attempt(patches):
        forge(lambda entries: [added(entries, patch) for patch in patches])
        same_both_ways(run, app)

    attempt()


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


@pytest.mark.parametrize("app", ["irtestapp"])
@pytest.mark.parametrize(
    ("fields", "sound"),
    [
        ({"args": {"a": MAX_INTEGER, "b": ":" + "9" * 20}}, True),
        ({"args": {"a": [MAX_INTEGER + 1]}}, False),
        ({"args": {"a": [0, -MAX_INTEGER - 1]}}, False),
        ({"t": MAX_INTEGER + 1}, False),
        ({"args": {"a": 1.0}}, False),
        ({"args": {"": nested(MAX_DEPTH - 2)}, "action": "", "actor": "app"}, True),
        ({"args": {"": nested(MAX_DEPTH - 1)}, "action": "", "actor": "app"}, False),
        ({"args": {"a": "[" * 999}}, True),
        ({"args": {"a": "x" * chain.LINE_LIMIT}}, False),
        ({"args": {"hash": "0" * 64, "z": "\n"}}, True),
        ({"later_field": 1}, True),
        ({"seq": 99}, False),
        ({"t": 0}, False),
        ({"refused": "no", "patch": [{"op": "remove", "path": "/interruption"}]}, False),
        ({"patch": [{"op": "replace", "path": "/page", "value": "notes"}]}, False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_rule_of_an_entry_is_kept_under_a_valid_chain(run, app, forge, fields, sound):
    forge(lambda entries: added(entries, **fields))
    assert same_both_ways(run, app).verdict == ("pass" if sound else "unknown")


@pytest.mark.parametrize("app", ["irtestapp"])
def test_a_long_journal_is_one_chain_that_begins_with_ready(run, app, forge):
    def lengthen(entries):
        for _ in range(1000):
            added(entries)

    forge(lengthen)
    assert same_both_ways(run, app)
    for number, change in ((0, {"action": "other"}), (900, {"t": 0}), (900, {"seq": 0})):
        forge(lambda entries: lengthen(entries) or entries[number].update(change))  # noqa: B023
        assert f"line {number + 1}: " in same_both_ways(run, app).notes[0]
