from contextlib import closing

import pytest

import deskproof
from deskproof.apps.irtestapp.actions import Done, SubmitCode
from deskproof.apps.kit.store import TEXT_LIMIT, Store
from deskproof.core.guest_folder import guest_of
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.screen import Screen


@pytest.fixture
def run(new_run):
    return new_run("MB-11")


@pytest.fixture
def store(run):
    with closing(Store(guest_of(run), "irtestapp")) as store:
        yield store


def test_an_action_is_in_the_journal_before_any_widget_hears_of_it(run, store):
    on_disk = []
    store.listen(lambda: on_disk.append(deskproof.inspect(run).state["attempts"]))
    assert store.dispatch(SubmitCode("A1"))
    assert on_disk == [{"a1": {"code": "A1"}}]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (SubmitCode(" "), "Enter a pairing code"),
        (Done(), "not possible here"),
        (SubmitCode("x" * (TEXT_LIMIT + 1)), "longer than"),
        (SubmitCode("half \ud83d"), "broken character"),
    ],
    ids=["by its rule", "of another page", "too long", "lone surrogate"],
)
def test_a_refused_action_is_journaled_with_its_reason_and_changes_nothing(run, store, action, reason):
    before = store.state
    assert not store.dispatch(action)
    entry = deskproof.inspect(run).entries[-1]
    assert reason in entry.refused
    assert (entry.patch, store.state, store.refusal) == ((), before, entry.refused)


def test_an_entry_that_would_not_fit_in_a_line_is_a_refusal_and_no_fault(run, store, monkeypatch):
    for module in ("apps.kit.store", "core.writer"):
        monkeypatch.setattr(f"deskproof.{module}.LINE_LIMIT", 3000)
    assert not store.dispatch(SubmitCode("x" * 1500))
    assert (store.fault, deskproof.inspect(run).entries[-1].refused) == (None, "That changes too much text at once.")
    assert store.dispatch(SubmitCode("A1"))


def test_input_cannot_fill_a_journal_so_that_a_fail_becomes_unknown(run, monkeypatch):
    monkeypatch.setattr("deskproof.core.writer.JOURNAL_LIMIT", 20_000)
    monkeypatch.setattr("deskproof.apps.kit.store._KEPT_FREE", 5000)
    with shown_offscreen(guest_of(run)) as backend:
        (window := Screen(backend).app("irtestapp")).find("Pairing code", "field").fill(f"{'x' * 1000}\n" * 12)
        assert "The journal is full, so the app takes no more actions." in window.names()
    assert deskproof.check(run).verdict == "fail"


def test_what_widgets_hand_in_while_they_are_updated_is_not_input(store):
    store.listen(lambda: store.dispatch(SubmitCode("echo")))
    store.dispatch(SubmitCode("A1"))
    assert [attempt.code for attempt in store.state.attempts.values()] == ["A1"]


def test_after_one_failed_write_no_action_is_taken_even_if_the_journal_comes_back(run, store):
    journal = run / "guest/irtestapp/journal.jsonl"
    away = journal.rename(journal.with_suffix(".away"))
    assert not store.dispatch(SubmitCode("A1"))
    away.rename(journal)
    assert not store.dispatch(SubmitCode("A2"))
    assert "cannot be written" in store.fault
    assert store.state.attempts == deskproof.inspect(run).state["attempts"] == {}


def test_an_app_resumes_from_its_journal_cut_at_any_byte(run):
    guest, journal = guest_of(run), run / "guest/irtestapp/journal.jsonl"
    with closing(Store(guest, "irtestapp")) as store:
        store.dispatch(SubmitCode("A1"))
        shown = journal.stat().st_size
        store.dispatch(SubmitCode("Zoë 東京"))
    whole = journal.read_bytes()
    for size in range(shown, len(whole) + 1):
        journal.write_bytes(whole[:size])
        with closing(Store(guest, "irtestapp")) as store:
            codes = [attempt.code for attempt in store.state.attempts.values()]
        assert codes == (["A1", "Zoë 東京"] if size >= len(whole) - 1 else ["A1"])
        assert [entry.seq for entry in deskproof.inspect(run).entries] == list(range(len(codes) + 2))
