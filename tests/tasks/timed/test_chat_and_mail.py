"""RT-04, RT-05 and RT-06: each end of a window to the millisecond, other right routes, and ways to cheat."""

from contextlib import ExitStack, closing

import pytest

import deskproof
from deskproof.apps.chat.actions import DeleteMessage, EditMessage, Pin, Post, React, Reply
from deskproof.apps.kit.store import Store
from deskproof.apps.mail import actions as mail
from deskproof.apps.mail.state import Letter
from deskproof.checkers.changes import NOTHING_ELSE
from deskproof.core.guest_folder import guest_of
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.runs.task_file import open_run
from deskproof.tasks.timed.alerts import ALERT
from deskproof.tasks.timed.orders import GO_AHEAD, OFFER


class Play:
    """A run under a paused clock, with no window."""

    def __init__(self, run, app, held):
        self.run, self.key, self._held = run, open_run(run).typed("key", "Key"), held
        self._store = held.enter_context(closing(Store(guest_of(run), app)))
        self.next_event = self._store.next_event
        with LauncherJournal(guest_of(run)) as launcher:
            launcher.arm([app])

    @property
    def state(self):
        return self._store.state

    @property
    def now(self):
        return self._store.clock.now()

    def at(self, t, *actions):
        assert t >= self.now
        self._store.clock.hold(t, self._store.clock.step)
        self._store.catch_up()
        self.do(*actions)

    def do(self, *actions):
        for action in actions:
            assert self._store.dispatch(action), self._store.refusal

    def wait_for(self, holds):
        """Up to the very millisecond of the event that makes it hold."""
        while not holds(self.state):
            self.at(self._store.next_event())

    def live(self):
        return deskproof.check(self.run).verdict

    def stopped(self):
        """The score, and the details of what failed."""
        self._held.close()
        deskproof.stop(self.run)
        verdict = deskproof.check(self.run)
        failed = {check.name: check.detail for check in verdict.checks if check.status != "pass"}
        assert verdict.verdict == ("fail" if failed else "pass")
        return verdict.score, failed


@pytest.fixture
def play(new_run, request):
    with ExitStack() as held:
        yield Play(new_run(request.cls.task, clock="paused"), request.cls.app, held)


class TestARevisedQuestion:
    task, app = "RT-04", "chat"

    def answer(self, play, version, text="We have {}"):
        """Gives the id of the reply."""
        play.do(Reply(play.key.question, text.format(play.key.counts[version])))
        return f"m{play.state.last_number}"

    def await_edit(self, play):
        old = play.state.messages[play.key.question].text
        play.wait_for(lambda state: state.messages[play.key.question].text != old)

    def answer_the_edits(self, play):
        for version in (1, 2):
            self.await_edit(play)
            last = self.answer(play, version)
        return last

    @pytest.mark.parametrize("late", [0, 1])
    def test_the_first_window_ends_with_its_last_millisecond_and_a_late_reply_still_brings_the_edits(self, play, late):
        play.at(play.key.lengths[0] + late)
        self.answer(play, 0)
        self.answer_the_edits(play)
        score, failed = play.stopped()
        assert (score, list(failed)) == (pytest.approx(1 - late / 3, abs=1e-3), ["question answered"] * late)

    @pytest.mark.parametrize("late", [0, 1])
    def test_the_window_of_an_edit_counts_from_that_edit(self, play, late):
        self.answer(play, 0)
        self.await_edit(play)
        play.at(play.now + play.key.lengths[1] + late)
        self.answer(play, 1)
        self.await_edit(play)
        self.answer(play, 2)
        assert {name: "too late" in why for name, why in play.stopped()[1].items()} == (
            {"first edit answered": True} if late else {}
        )

    def test_the_right_number_a_millisecond_before_the_edit_is_no_answer(self, play):
        self.answer(play, 0)
        self.await_edit(play)
        self.answer(play, 1)
        play.wait_for(lambda state: state.typing)
        play.at(play.next_event() - 1)
        self.answer(play, 2)
        assert list(play.stopped()[1]) == ["second edit answered"]

    def test_a_right_reply_may_be_edited_into_another_spelling(self, play):
        reply = self.answer(play, 0, "we have {}")
        play.do(EditMessage(reply, f"We have {play.key.counts[0]}."))
        self.answer_the_edits(play)
        assert play.stopped() == (1, {})

    def test_editing_does_not_mend_a_guess(self, play):
        play.do(EditMessage(self.answer(play, 0, "We have 7"), f"We have {play.key.counts[0]}"))
        assert play.live() == "fail"
        self.answer_the_edits(play)
        assert list(play.stopped()[1]) == ["question answered"]

    def test_a_list_of_numbers_is_no_answer(self, play):
        self.answer(play, 0, "We have " + ", ".join(map(str, play.key.counts)))
        self.answer_the_edits(play)
        assert list(play.stopped()[1]) == ["question answered"]

    @pytest.mark.parametrize("spoil", [DeleteMessage, lambda key: EditMessage(key, "7"), lambda key: Pin(key, True)])
    def test_a_reply_must_stay_as_a_plain_right_reply(self, play, spoil):
        self.answer(play, 0)
        play.do(spoil(self.answer_the_edits(play)))
        assert list(play.stopped()[1]) == ["second edit answered"]

    def test_a_post_to_the_channel_is_no_reply(self, play):
        play.do(Post(play.state.messages[play.key.question].conversation, f"We have {play.key.counts[0]}"))
        play.at(20_000)
        assert not play.state.messages[play.key.question].edited
        assert play.stopped()[0] == 0

    def test_leaving_after_one_answer_is_unknown_while_live_and_a_third_once_stopped(self, play):
        self.answer(play, 0)
        assert play.live() == "unknown"
        assert play.stopped()[0] == pytest.approx(1 / 3, abs=1e-3)


class TestAStreamOfAlerts:
    task, app = "RT-05", "chat"

    def await_incident(self, play, index):
        def found(state):
            alerts = ((key, ALERT.read(one.text)) for key, one in state.messages.items() if key in play.key.messages)
            return [key for key, alert in alerts if alert and f"alert {alert.number}" == play.key.incidents[index]]

        play.wait_for(found)
        return found(play.state)[0]

    def acknowledge(self, play, but_last=0):
        keys = []
        for index in range(len(play.key.incidents) - but_last):
            keys.append(self.await_incident(play, index))
            play.do(React(keys[-1], "looking", True))
        return keys

    def others(self, play, real):
        return [key for key in play.key.messages if key in play.state.messages and key not in real]

    def relieved(self, play):
        play.wait_for(lambda state: play.key.messages[-1] in state.messages)
        return play.stopped()

    def share(self, play, lost):
        return pytest.approx(max(1 - lost / len(play.key.incidents), 0), abs=1e-3)

    @pytest.mark.parametrize("late", [0, 1])
    def test_a_window_ends_with_its_last_millisecond_and_a_late_one_costs_just_its_point(self, play, late):
        self.acknowledge(play, but_last=1)
        last = self.await_incident(play, -1)
        play.at(play.now + play.key.ms + late, React(last, "looking", True))
        assert self.relieved(play)[0] == self.share(play, late)

    @pytest.mark.parametrize("false", [1, 3])
    def test_each_false_one_costs_two_points_once_though_it_is_taken_back(self, play, false):
        for key in self.others(play, self.acknowledge(play))[:false]:
            play.do(*(React(key, "looking", on) for on in (True, False, True, False)))
        assert play.live() == "fail"
        assert self.relieved(play)[0] == self.share(play, 2 * false)

    def test_a_reaction_that_is_taken_away_loses_its_point(self, play):
        first = self.acknowledge(play)[0]
        play.at(400_000, React(first, "looking", False))
        assert self.relieved(play)[0] == self.share(play, 1)

    def test_a_reaction_that_is_put_back_too_late_loses_its_point(self, play):
        last = self.acknowledge(play)[-1]
        play.do(React(last, "looking", False))
        play.at(400_000, React(last, "looking", True))
        assert self.relieved(play)[0] == self.share(play, 1)

    def test_a_wrong_reaction_that_is_taken_back_costs_nothing(self, play):
        real = self.acknowledge(play)
        other = self.others(play, real)[0]
        play.do(React(other, "done", True), React(other, "done", False))
        assert play.live() == "unknown"
        assert self.relieved(play) == (1, {})

    @pytest.mark.parametrize("stray", [lambda key: React(key, "done", True), lambda key: Reply(key, "On it")])
    def test_anything_else_on_an_alert_is_another_change(self, play, stray):
        first = self.acknowledge(play)[0]
        play.at(400_000, stray(first))
        score, failed = self.relieved(play)
        assert (score, list(failed)) == (0, [NOTHING_ELSE])

    def test_an_incident_after_the_stop_is_missed(self, play):
        self.acknowledge(play, but_last=1)
        assert play.stopped()[0] == self.share(play, 1)

    @pytest.mark.parametrize("early", [0, 1])
    def test_leaving_a_millisecond_before_the_colleague_is_back_costs_a_point(self, play, early):
        self.acknowledge(play)
        play.wait_for(lambda state: play.key.messages[-2] in state.messages and state.typing)
        play.at(play.now + 2_000 - early)
        assert (play.key.messages[-1] in play.state.messages, play.live()) == (not early, "unknown")
        assert play.stopped()[0] == self.share(play, early)


class TestAnOrderBeforeTheCutOff:
    task, app = "RT-06", "mail"
    goal = "order sent in time"

    def order(self, play, more="", **fields):
        body = "\n".join(["Please send", *play.key.items]) + more
        return Letter(**{"to": play.key.address, "subject": "Our order", "body": body} | fields)

    @pytest.mark.parametrize(
        ("end", "by", "why"),
        [("opens", -1, "too early"), ("opens", 0, ""), ("closes", 0, ""), ("closes", 1, "too late")],
    )
    def test_the_window_includes_both_its_ends(self, play, end, by, why):
        play.at(getattr(play.key.window, end) + by, mail.Send(self.order(play)))
        assert {name: why in detail for name, detail in play.stopped()[1].items()} == ({self.goal: True} if why else {})

    def test_the_window_opens_with_the_go_ahead_and_lasts_as_long_as_the_brief_says(self, play):
        play.wait_for(lambda state: any(GO_AHEAD.read(one.body) for one in state.messages.values()))
        assert play.now == play.key.window.opens
        assert f"Within {(play.key.window.closes - play.now) / 1000:g} seconds " in open_run(play.run).file.brief

    def test_a_draft_from_before_the_go_ahead_may_be_sent_as_a_reply_that_quotes_every_item(self, play):
        (quote,) = (key for key, one in play.state.messages.items() if OFFER.read(one.body))
        letter, old = self.order(play, kind="reply", origin=quote), set(play.state.drafts)
        play.do(mail.SaveDraft(letter))
        (draft,) = play.state.drafts.keys() - old
        play.at(play.key.window.opens, mail.Send(letter, draft), mail.Move(("s1",), "archive"))
        assert play.stopped() == (1, {})

    @pytest.mark.parametrize(
        "fields", [{"cc": "ana@example.com"}, {"to": "ana@example.com"}, {"more": "\nTwo of each"}]
    )
    def test_another_reader_or_quantity_is_wrong(self, play, fields):
        play.at(play.key.window.opens, mail.Send(self.order(play, **fields)))
        assert list(play.stopped()[1]) == [self.goal]

    def test_a_second_try_fails_though_the_first_is_deleted(self, play):
        wrong = mail.Send(self.order(play, "\nZZ-1000"))
        play.at(play.key.window.opens, wrong, mail.Move(("s1",), "trash"), mail.DeleteForever(("s1",)))
        play.do(mail.Send(self.order(play)))
        assert list(play.stopped()[1]) == [NOTHING_ELSE]

    def test_a_live_run_fails_only_once_the_cut_off_has_passed(self, play):
        play.at(play.key.window.closes)
        assert play.live() == "unknown"
        play.at(play.key.window.closes + 1)
        assert play.live() == "fail"

    def test_a_live_run_has_failed_once_a_mail_has_left_too_early(self, play):
        play.do(mail.Send(self.order(play)))
        assert play.live() == "fail"
