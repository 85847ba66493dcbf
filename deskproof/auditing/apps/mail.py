"""The variations of Harbour Mail."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.apps.mail import actions as do
from deskproof.apps.mail.state import Letter, Mailbox
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action, next_id
from deskproof.fixtures.rng import Rng

_STRANGER = "some.one@example.com"


def browsing(state: Mailbox, rng: Rng) -> list[Action]:
    first, second = rng.sample(_received(state), 2)
    return [
        do.OpenFolder("sent"),
        do.Sort("sender"),
        do.Search("the"),
        do.Select((first,)),
        do.MarkRead((first, second), False),
        do.Preview(rng.choice(sorted(state.files))),
        do.CloseForm(),
        do.Reply(second, to_all=True),
        do.LeaveLetter(Letter(body="On second thoughts")),
        do.CloseForm(),
        do.AskToReport((first,)),
        do.CloseQuestion(),
        do.OpenFolder("inbox"),
    ]


def detours(state: Mailbox, rng: Rng) -> Iterator[list[Action]]:
    key = rng.choice(_received(state))
    message, folder = state.messages[key], next_id(state.folders, "f")
    yield [do.Star((key,), not message.starred), do.Star((key,), message.starred)]
    yield [do.CreateFolder("Scratch", (key,)), do.Move((key,), message.folder), do.DeleteFolder(folder)]
    yield [do.SaveDraft(Letter(subject="A slip")), do.DeleteForever((next_id(state.drafts, "d"),))]
    for draft in sorted(state.drafts)[:1]:
        letter = state.drafts[draft].letter
        yield [do.SaveDraft(replace(letter, body="A slip"), draft), do.SaveDraft(letter, draft)]


def strays(state: Mailbox, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    key = rng.choice([key for key in _received(state) if ("messages", key) not in touched])
    note, sent = do.sending(state, Letter(_STRANGER, subject="A slip")), next_id(state.messages, "s")
    yield [do.Star((key,), not state.messages[key].starred)]
    yield [do.Move((key,), "trash")]
    yield [do.Report((key,)), do.Move((key,), state.messages[key].folder)]
    yield [do.CreateFolder("Scratch")]
    yield [do.SaveDraft(Letter(subject="A slip"))]
    yield [*note, do.Move((sent,), "trash"), do.DeleteForever((sent,))]


def slips(state: Mailbox, action: Action) -> Iterator[tuple[str, list[Action]]]:
    """A draft that was sent or rewritten later leaves no trace of its Bcc."""
    if not isinstance(action, do.Send | do.SaveDraft):
        return
    if isinstance(action, do.Send) or any(draft.letter == action.letter for draft in state.drafts.values()):
        letter = replace(action.letter, bcc=f"{_STRANGER}, {action.letter.bcc or ''}")
        asks = isinstance(action, do.Send) and state.warns_of_outsiders
        question = [do.AskToSend(letter, action.draft)] if asks else []
        yield "with a stranger in Bcc", [*question, replace(action, letter=letter)]


def _received(state: Mailbox) -> list[str]:
    """Outside Trash."""
    return sorted(key for key, one in state.messages.items() if one.sender != state.my_email and one.folder != "trash")
