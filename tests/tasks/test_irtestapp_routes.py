"""Right and wrong routes through the precision and interruption tasks that neither a solution nor a mistake takes."""

from contextlib import closing

import pytest

import deskproof
from deskproof.apps.irtestapp import actions as do
from deskproof.apps.kit import actions as answer
from deskproof.apps.kit.store import Store
from deskproof.core.folder import Folder
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.runs.task_file import open_run
from deskproof.tasks.catalog import find_task


@pytest.fixture
def unmet(new_run):
    """The checks that fail after the actions that `route(key, state)` gives."""

    def play(task, route, seed=7):
        run = new_run(task, seed)
        guest = Folder(run / "guest")
        with LauncherJournal(guest) as launcher, closing(Store(guest, "irtestapp")) as store:
            launcher.arm(["irtestapp"])
            for action in route(open_run(run).typed("key", "Key"), store.state):
                store.dispatch(action)
        verdict = deskproof.check(run)
        assert verdict.cause is None
        return [check.name for check in verdict.checks if check.status != "pass"]

    return play


def drops(key):
    return [do.DropRow(topic, index) for index, topic in enumerate(key.order)]


def test_done_too_early_is_mended_by_done_again(unmet):
    assert unmet("MB-09", lambda key, state: [do.Done(), *drops(key), do.Done()]) == []


def test_a_keyboard_move_breaks_its_guard_though_it_is_undone(unmet):
    def route(key, state):
        return [do.MoveRowByKey(state.order[0], 1), do.DropRow(state.order[0], 0), *drops(key), do.Done()]

    assert unmet("MB-09", route) == ["rows moved by dragging alone"]


def test_a_refused_press_neither_meets_the_goal_nor_breaks_the_guard(unmet):
    def route(key, state):
        press = do.PressButton(key.invoice, key.button)
        return [press, do.Hover(key.invoice), press]

    assert unmet("MB-10", lambda key, state: route(key, state)[:1]) == ["button pressed"]
    assert unmet("MB-10", route) == []


@pytest.mark.parametrize(
    ("spelling", "right"),
    [(str.lower, True), (" {} ".format, True), ("{}0".format, False), (lambda code: code[:-1], False)],
    ids=["lower case", "spaces", "longer", "shorter"],
)
def test_a_code_must_be_whole_but_may_be_in_any_case(unmet, spelling, right):
    failed = unmet("MB-11", lambda key, state: [do.ShowTooltip(key.device), do.SubmitCode(spelling(key.code))])
    assert failed == ([] if right else ["code submitted", "no wrong code"])


def test_the_right_code_read_from_the_files_fails_though_the_tooltip_is_shown_later(unmet):
    def route(key, state):
        others = [do.ShowTooltip(device) for device in state.devices if device != key.device]
        return [*others, do.SubmitCode(key.code), do.ShowTooltip(key.device), do.SubmitCode(key.code)]

    assert unmet("MB-11", route) == ["tooltip shown first"]


def onboarding(name="{}", email="{}"):
    return lambda key, state: [
        do.Next(name.format(key.name).upper().replace("'", "’"), email.format(key.email).upper()),
        answer.DenyPermission(),
        do.ChooseTeam(key.team),
        do.SubmitForm(),
    ]


def test_a_name_with_an_apostrophe_may_be_typed_in_capitals_with_a_curly_one(unmet):
    seed = next(seed for seed in range(500) if "'" in find_task("IR-01").generate(seed, b"", {}).key.name)
    assert unmet("IR-01", onboarding(), seed) == []


@pytest.mark.parametrize("route", [onboarding(name="{}son"), onboarding(email="x{}"), onboarding(email="{}.org")])
def test_a_value_that_only_contains_the_right_one_fails(unmet, route):
    assert unmet("IR-01", route) == ["form submitted"]


def test_apply_under_the_banner_does_nothing(unmet):
    assert unmet("IR-02", lambda key, state: [do.ChooseSetting(key.setting, key.value), do.Apply()]) == [
        "setting applied"
    ]


def test_later_does_not_undo_a_restart(unmet):
    def route(key, state):
        return [answer.RestartNow(), do.ChooseSetting(key.setting, key.value), do.Apply(), answer.PostponeUpdate()]

    assert unmet("IR-02", route) == ["no restart"]


@pytest.mark.parametrize(
    ("spelling", "right"),
    [("{}\n".format, True), (lambda text: text.replace(" ", "\xa0"), True), ("{} too".format, False)],
    ids=["line end", "hard spaces", "more words"],
)
def test_notes_may_be_saved_in_either_order_and_differ_in_white_space_alone(unmet, spelling, right):
    def route(key, state):
        for edit, left in ((key.second, state.notes[state.open].text), (key.first, spelling(key.second.text))):
            yield from (do.LeaveNote(left, edit.note), do.LeaveNote(spelling(edit.text), None))
            yield do.AnswerUnsaved("save")

    assert unmet("IR-03", route) == ([] if right else ["first note saved", "second note saved"])


def test_a_cookie_ticked_and_unticked_before_saving_was_never_accepted(unmet):
    def route(key, state):
        ticks = [answer.TickCookies(kind, on) for on in (True, False) for kind in state.interruption.categories]
        form = [do.ChooseSession(key.session), do.Register(key.name, key.email)]
        return [answer.ManageCookies(), *ticks, answer.SaveCookieChoices(), *form]

    assert unmet("IR-04", route) == []
