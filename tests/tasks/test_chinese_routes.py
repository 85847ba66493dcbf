"""What a person would type in Chinese passes the mail, chat and workflow tasks, and near misses fail."""

from contextlib import ExitStack, closing

import pytest
from msgspec.structs import replace

import deskproof
from deskproof.apps.chat.actions import EditMessage, Reply
from deskproof.apps.kit.store import Store
from deskproof.apps.mail.actions import Send
from deskproof.core.folder import Folder
from deskproof.core.language import speaking
from deskproof.fixtures import Rng
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.runs.task_file import open_run
from deskproof.tasks.mail.mail_06 import _imitation


@pytest.fixture
def failed(new_run):
    """The checks that do not pass after one action, which is made from the key and the app's state."""

    def attempt(task, app, action):
        run = new_run(task, language="zh")
        with speaking("zh"), ExitStack() as held:
            launcher = held.enter_context(LauncherJournal(guest := Folder(run / "guest")))
            stores = {name: held.enter_context(closing(Store(guest, name))) for name in launcher.apps}
            launcher.arm(launcher.apps)
            assert stores[app].dispatch(action(open_run(run).typed("key", "Key"), stores[app].state))
        return [check.name for check in deskproof.check(run).checks if check.status != "pass"]

    return attempt


@pytest.mark.parametrize(("ending", "unmet"), [("。", []), ("吗？", ["reference added"])])
def test_a_draft_may_end_in_full_width_letters(failed, ending, unmet):
    def send(key, mailbox):
        letter, wide = mailbox.drafts[key.draft].letter, "".join(chr(ord(one) + 0xFEE0) for one in key.reference)
        return Send(replace(letter, cc=key.copied, body=letter.body + wide + ending), key.draft)

    assert failed("MAIL-04", "mail", send) == unmet


@pytest.mark.parametrize(("late", "unmet"), [(0, []), (60, ["time corrected"])])
def test_a_corrected_time_may_be_in_words(failed, late, unmet):
    def edit(key, chat):
        hour, minute = divmod(key.minutes + late, 60)
        time = f"{'上午' if hour < 12 else '下午'}{hour % 12 or 12}点{minute:02}分"
        return EditMessage(key.message, chat.messages[key.message].text.replace(key.wrong, time))

    assert failed("CHAT-02", "chat", edit) == unmet


@pytest.mark.parametrize(("late", "is_met"), [(0, True), (30, False)])
def test_a_meeting_is_confirmed_without_its_weekday(failed, late, is_met):
    def confirm(key, chat):
        hour, minute = divmod(key.start + late, 60)
        return Reply(key.thread, f"已定于{int(key.day[5:7])}月{int(key.day[8:])}号，{hour}：{minute:02}开始。")

    assert ("confirmed in the thread" not in failed("FLOW-02", "chat", confirm)) == is_met


def test_a_domain_with_none_of_the_splits_look_alikes_is_still_imitated():
    assert _imitation(Rng(1, split="test"), "hanyaanfang", "", "-group") in ("haanyaanfang", "hannyaanfang")
