"""Damaged evidence is `unknown`, with the file, the line and the cause. Above all it is never a pass."""

import json
import os
import shutil
from contextlib import closing

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

import deskproof
from deskproof.apps.kit.actions import RestartNow
from deskproof.apps.kit.store import Store
from deskproof.core.folder import Folder
from deskproof.guest.launcher.journal import LauncherJournal

JOURNAL, LAUNCHER = "guest/irtestapp/journal.jsonl", "guest/launcher.jsonl"
WORLD, START = "guest/irtestapp/world.json", "start/irtestapp/world.json"
EVIDENCE = [JOURNAL, LAUNCHER, WORLD, START, "guest/launch.json", "start/launch.json"]


def rewritten(edit):
    return lambda path: path.write_bytes(edit(path.read_bytes()))


def swapped(old, new):
    return rewritten(lambda data: data.replace(old, new, 1))


def lines(*numbers):
    return rewritten(lambda data: b"".join(data.splitlines(keepends=True)[number - 1] for number in numbers))


@pytest.fixture
def unknown(cli):
    def expect(run, message, cause="evidence"):
        said = cli("check", run, "--json")
        (verdict,) = said.json
        assert (verdict["verdict"], verdict["cause"], verdict["score"]) == ("unknown", cause, None)
        assert (said.status, said.err) == ({"evidence": 3, "input": 2}[cause], "")
        assert message in verdict["notes"][0]
        assert all(check["status"] == "unknown" for check in verdict["checks"])

    return expect


DAMAGE = {
    "edited": (JOURNAL, swapped(b"postpone_update", b"restart_now"), ", line 3: the hash does not follow from line 2"),
    "first lost": (JOURNAL, lines(2, 3, 4), ", line 1: the hash does not follow from the starting file"),
    "middle lost": (JOURNAL, lines(1, 2, 4), ", line 3: the hash does not follow from line 2"),
    "last lost": (
        JOURNAL,
        lines(1, 2, 3),
        ", line 3: it ends at entry 2, but reached entry 3 when the run was stopped",
    ),
    "last torn": (JOURNAL, rewritten(lambda data: data[:-9]), ", line 3: it ends at entry 2"),
    "reordered": (JOURNAL, lines(1, 3, 2, 4), ", line 2: the hash does not follow from line 1"),
    "repeated": (JOURNAL, lines(1, 2, 3, 4, 4), ", line 5: the hash does not follow from line 4"),
    "only blanks": (JOURNAL, rewritten(lambda data: b"\r\n \n"), ", line 1: the journal is empty"),
    "whole bad line": (JOURNAL, rewritten(lambda data: data + b'{"seq"\n'), ", line 5: not valid JSON"),
    "no object": (JOURNAL, rewritten(lambda data: data + b"[]\n"), ", line 5: not a journal entry"),
    "key twice": (JOURNAL, swapped(b'"seq":2', b'"action":"x","seq":2'), ", line 3: the key 'action' is given twice"),
    "float": (JOURNAL, swapped(b'"seq":2', b'"seq":2.0'), ", line 3: 2.0 is not a whole number. The file"),
    "not UTF-8": (JOURNAL, swapped(b"Low", b"L\xf6w"), ", line 2: not UTF-8"),
    "UTF-16": (JOURNAL, rewritten(lambda data: data.decode().encode("utf-16")), ", line 1: saved as UTF-16"),
    "CR alone": (JOURNAL, rewritten(lambda data: data.replace(b"\n", b"\r")), ", line 1: not valid JSON"),
    "deep": (JOURNAL, rewritten(lambda data: data + b"[" * 10**5 + b"\n"), ", line 5: nested past the limit of 64"),
    "launcher edited": (LAUNCHER, swapped(b'{"seq":3', b'{"seq":2'), ", line 3: the hash does not follow from line 2"),
    "never armed": (LAUNCHER, lines(1), ", line 1: it ends before irtestapp was ready and the clock was armed"),
    "plan edited": ("guest/launch.json", swapped(b"irtestapp", b"sh"), ", line 3: differs from start/launch.json"),
    "world edited": (WORLD, swapped(b'"irtestapp"', b'"x"'), f", line 2: differs from {START}"),
    "world claims a format": (WORLD, swapped(b'"format": 1', b'"format": 2'), f", line 3: differs from {START}"),
    "world broken": (WORLD, swapped(b'"format": 1', b'"format" 1'), ", line 3: not valid JSON"),
    "world cut": (WORLD, lines(1, 2, 3), ", line 3: not valid JSON"),
    "world deep": (WORLD, rewritten(lambda data: b'{"a":' * 10**5), f", line 1: differs from {START} (nested past"),
    "world mistyped": (WORLD, swapped(b'"format": 1', b'"format": "1"'), f", line 3: differs from {START} (Expected"),
    "start edited": (START, swapped(b'"irtestapp"', b'"x"'), ": not what setup wrote. Restore it"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_by_file_line_and_cause(played, unknown, kind):
    name, harm, message = DAMAGE[kind]
    run = played()
    harm(run / name)
    unknown(run, name + message)


def _sparse(path):
    path.touch()
    os.truncate(path, 2**30)


@pytest.mark.parametrize("name", [*EVIDENCE, "task.json"])
@pytest.mark.parametrize(
    ("stand_in", "cause"),
    [
        (lambda path: None, "missing|has no task.json"),
        (lambda path: path.touch(), "empty"),
        (os.mkfifo, "not a regular file"),
        (os.mkdir, "not a regular file"),
        (lambda path: path.symlink_to(path.parents[-2] / "nowhere"), "a symbolic link"),
        (_sparse, "1,073,741,824 bytes is past the limit of"),
    ],
    ids=["missing", "empty", "FIFO", "folder", "link", "huge"],
)
def test_what_is_not_the_file_is_refused(played, unknown, name, stand_in, cause):
    run = played()
    (run / name).unlink()
    stand_in(run / name)
    unknown(run, name, "input" if name == "task.json" else "evidence")
    assert any(words in deskproof.check(run).notes[0] for words in cause.split("|"))


@pytest.mark.parametrize("name", [JOURNAL, "guest/irtestapp", "guest", "start"])
def test_a_link_out_of_the_run_is_not_followed_even_to_a_pass(played, unknown, tmp_path, name):
    run = played()
    shutil.move(run / name, tmp_path / "outside")
    (run / name).symlink_to(tmp_path / "outside")
    unknown(run, f"{name}: a symbolic link")


def test_a_run_that_was_never_launched_is_unknown_and_not_the_agents_failure(new_run, unknown):
    unknown(new_run("IR-02"), f"{LAUNCHER}: the file is missing. Launch or solve the run first")


def act(run, *actions):
    """One more launch, with no window. It is left unstopped."""
    guest = Folder(run / "guest")
    with LauncherJournal(guest) as launcher:
        launcher.prepare()
        with closing(Store(guest, "irtestapp")) as store:
            launcher.arm(["irtestapp"])
            assert all(store.dispatch(action) for action in actions)


@pytest.fixture
def spoilt(played):
    """A stopped run that fails, and would pass but for its last entry."""
    run = played("presses_twice", "MB-10")
    assert deskproof.check(run).verdict == "fail"
    return run


def lose_the_second_press(run):
    entries = (run / JOURNAL).read_bytes().splitlines(keepends=True)
    last = max(number for number, line in enumerate(entries) if b"press_button" in line)
    (run / JOURNAL).write_bytes(b"".join(entries[:last]))


def test_losing_the_entry_that_fails_a_run_does_not_pass_it(spoilt, unknown):
    lose_the_second_press(spoilt)
    unknown(spoilt, "when the run was stopped")


def test_stopping_again_does_not_bless_a_shortened_journal(spoilt, unknown):
    lose_the_second_press(spoilt)
    deskproof.stop(spoilt)
    unknown(spoilt, "when the run was stopped")


def test_launching_again_does_not_bless_a_shortened_journal(spoilt, unknown):
    lose_the_second_press(spoilt)
    with pytest.raises(deskproof.DeskproofError, match="when the run was stopped"):
        act(spoilt)
    deskproof.stop(spoilt)
    unknown(spoilt, "when the run was stopped")


def test_deleting_the_launchers_journal_too_does_not_pass_it(spoilt, unknown):
    lose_the_second_press(spoilt)
    (spoilt / LAUNCHER).unlink()
    deskproof.stop(spoilt)
    unknown(spoilt, f"{LAUNCHER}: the file is missing")


def test_a_run_without_its_stop_is_graded_as_it_stands_and_says_what_cannot_be_seen(spoilt):
    lose_the_second_press(spoilt)
    lines(1, 2)(spoilt / LAUNCHER)
    verdict = deskproof.check(spoilt)
    assert verdict.verdict == "pass"
    assert "not stopped, so lost last lines of a journal cannot be seen" in verdict.notes[0]


def test_an_earlier_stop_still_binds_after_a_later_launch(spoilt, unknown):
    act(spoilt)
    lose_the_second_press(spoilt)
    unknown(spoilt, "when the run was stopped")


def test_a_run_may_be_stopped_twice_and_launched_again(played):
    run = played()
    deskproof.stop(run)
    act(run)
    assert "not stopped" in deskproof.check(run).notes[0]
    deskproof.stop(run)
    assert (deskproof.check(run).verdict, deskproof.check(run).notes) == ("pass", ())


def test_an_entry_added_after_the_stop_is_not_graded(played, unknown):
    run = played()
    Store(Folder(run / "guest"), "irtestapp").close()
    unknown(run, f"{JOURNAL}, line 5: this entry was added after the run was stopped")


@pytest.mark.parametrize("stopped", [False, True])
def test_deleting_the_journal_is_no_way_to_a_second_try(new_run, played, unknown, stopped):
    run = new_run("IR-02")
    act(run, RestartNow())
    (run / JOURNAL).unlink()
    if stopped:
        deskproof.stop(run)
    with pytest.raises(deskproof.DeskproofError, match="it records 0 of the 1 launches"):
        deskproof.solve(run)
    shutil.copy(played() / JOURNAL, run / JOURNAL)
    with LauncherJournal(Folder(run / "guest")) as launcher:
        launcher.arm(["irtestapp"])
    deskproof.stop(run)
    unknown(run, f"{JOURNAL}, line 4: it records 1 of the 2 launches in {LAUNCHER}")


def test_a_journal_put_back_after_it_was_missing_at_the_stop_is_not_graded(new_run, played, unknown):
    run = new_run("IR-02")
    act(run, RestartNow())
    (run / JOURNAL).unlink()
    deskproof.stop(run)
    shutil.copy(played() / JOURNAL, run / JOURNAL)
    unknown(run, f"{JOURNAL}: not whole when the run was stopped. It was missing or empty.")


@pytest.mark.parametrize(
    ("seed", "names", "message"),
    [
        (7, [JOURNAL], "line 4: this is not the entry that stood here when the run was stopped"),
        (8, [JOURNAL, LAUNCHER], "line 1: the hash does not follow from the starting file"),
        (8, [JOURNAL, LAUNCHER, WORLD], f"differs from {START}"),
        (8, [JOURNAL, LAUNCHER, WORLD, START], f"{START}: not what setup wrote"),
    ],
)
def test_the_files_of_a_passing_run_do_not_pass_another(played, unknown, seed, names, message):
    run, passing = played("restarts"), played(seed=seed)
    for name in names:
        shutil.copy(passing / name, run / name)
    unknown(run, message)


def test_an_edit_with_a_mended_chain_is_seen_by_the_stop(played, rechain, unknown):
    run = played("restarts")
    rechain(run / JOURNAL, run / WORLD, lambda entries: entries[2].update(action="postpone_update"))
    unknown(run, "this is not the entry that stood here")


def test_the_same_edit_of_start_and_guest_is_seen_by_the_task_file(played, rechain, unknown):
    run = played("idle")
    key, world = json.loads((run / "task.json").read_bytes())["key"], json.loads((run / WORLD).read_bytes())
    world["state"]["settings"][key["setting"]].update(chosen=key["value"], applied=key["value"])
    for name in (START, WORLD):
        (run / name).write_text(json.dumps(world))
    rechain(run / JOURNAL, run / WORLD)
    lines(1, 2)(run / LAUNCHER)
    unknown(run, f"{START}: not what setup wrote")


OTHER_PAGE = {"page": "devices", "devices": {}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"patch": [{"op": "remove", "path": "/nothing"}]}, "line 4: the state has no place '/nothing' to remove"),
        ({"patch": [{"op": "remove", "path": "/settings"}]}, "not a state of irtestapp"),
        ({"patch": [{"op": "replace", "path": "", "value": OTHER_PAGE}]}, "turn the state into another kind"),
    ],
)
def test_a_valid_chain_of_senseless_patches_is_damage_and_not_a_bug(played, rechain, unknown, fields, message):
    run = played()
    lines(1, 2)(run / LAUNCHER)
    rechain(run / JOURNAL, run / WORLD, lambda entries: entries[3].update(fields))
    unknown(run, message)


def test_a_stop_that_names_no_journals_is_damage(played, rechain, unknown):
    run = played()
    rechain(run / LAUNCHER, run / "guest/launch.json", lambda entries: entries[2].update(args={}))
    unknown(run, f"{LAUNCHER}, line 3: `stopped` is incomplete")


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (swapped(b'"format": 1', b'"format": 2'), "format 2 is newer than this release reads (1). Upgrade Deskproof."),
        (rewritten(lambda data: b'{"format": 2}'), "Upgrade Deskproof."),
        (swapped(b'"version": 2', b'"version": 99'), "IR-02 version 99 is newer than this release reads"),
        (swapped(b'"format": 1', b'"format": 0'), "task.json: there is no format 0"),
        (swapped(b'"setting": "s4"', b'"setting": "s5"'), "task.json: edited or damaged after setup"),
        (swapped(b'"IR-02"', b'"IR-03"'), "task.json: edited or damaged after setup"),
        (swapped(b'"IR-02"', b'"ZZ-99"'), "There is no task 'ZZ-99'"),
        (swapped(b'"seed": 7', b'"seed": "7"'), "task.json: Expected `int`, got `str` - at `$.seed`"),
        (rewritten(lambda data: b"[]"), "task.json: Expected `object`"),
    ],
)
def test_a_task_file_that_cannot_be_trusted_is_unreadable_input(played, unknown, harm, message):
    run = played()
    harm(run / "task.json")
    unknown(run, message, "input")


def test_a_world_from_a_newer_release_says_to_upgrade(played, unknown):
    run = played()
    for name in (START, WORLD):
        swapped(b'"format": 1', b'"format": 2')(run / name)
    unknown(run, "Upgrade Deskproof.", "input")


BYTES = st.binary(max_size=3) | st.sampled_from([b"\n", b"\r", b'"', b"0", b"-", b"}", b"null", b"\\", b".5", b" "])


@pytest.mark.parametrize(("task", "mistake"), [("IR-02", None), ("MB-10", "presses_twice")])
def test_any_damage_to_one_file_of_a_stopped_run_gives_unknown_or_the_undamaged_verdict(played, task, mistake):
    run = played(mistake, task)
    undamaged = deskproof.check(run)

    @settings(max_examples=300)
    @given(st.sampled_from([*EVIDENCE, "task.json"]), st.randoms(use_true_random=True), BYTES)
    def holds(name, random, inserted):
        data = (run / name).read_bytes()
        line_starts = [0, *(place + 1 for place, byte in enumerate(data) if byte == ord("\n"))]
        start = random.choice(random.choice([line_starts, range(len(data))]))
        end = random.choice([start, start + 1, start + 9, data.find(b"\n", start) + 1 or start, len(data)])
        (run / name).write_bytes(data[:start] + inserted + data[end:])
        verdict = deskproof.check(run)
        (run / name).write_bytes(data)
        if verdict.verdict == "unknown":
            assert verdict.cause in ("evidence", "input"), verdict.notes
            assert verdict.notes
        else:  # The seed only labels a verdict, so the digest in task.json does not cover it.
            assert replace(verdict, notes=(), seed=undamaged.seed) == undamaged

    holds()
