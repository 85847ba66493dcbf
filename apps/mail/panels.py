"""Builds the form or question that the state has open."""

from collections.abc import Sequence

from deskproof.apps.kit.controls import button, captioned, line_field
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.panel import Form, Panel, UnsavedPrompt, message
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.mail import actions as do, queries
from deskproof.apps.mail.compose_form import ComposeForm
from deskproof.apps.mail.state import Composing, Mailbox, NamingFolder
from deskproof.apps.mail.viewer import PreviewPanel
from deskproof.core.language import ntr, tr
from deskproof.core.rules import Action

_MOST_NAMED = 6


def form_panel(state: Mailbox, dispatch: Dispatch) -> Panel:
    form = state.form
    assert form is not None
    if isinstance(form, Composing):
        return ComposeForm(state, form, dispatch)
    if isinstance(form, NamingFolder):
        return _folder_form(state, form, dispatch)
    return PreviewPanel(state, form, dispatch)


def question_panel(state: Mailbox, dispatch: Dispatch) -> Panel:
    question = state.question
    assert question is not None
    if question.about == "unsaved":
        assert isinstance(state.form, Composing)
        return _unsaved(state.form, dispatch)
    if question.about == "send":
        assert isinstance(state.form, Composing)
        return _send_anyway(state, state.form, dispatch)
    keys = question.messages
    drafts = all(key in state.drafts for key in keys)
    what = (
        ntr("{count} draft", "{count} drafts", len(keys))
        if drafts
        else ntr("mail::{count} message", "{count} messages", len(keys))
    )
    if question.about == "report":
        advice = tr("A copy goes to the security team, and the original to Junk. A report cannot be withdrawn.")
        return _confirmation(
            tr("mail::Report"), tr("Report {messages} as phishing?", messages=what), advice, do.Report(keys), dispatch
        )
    return _confirmation(
        tr("Delete"),
        tr("Delete {messages} for good?", messages=what),
        tr("This cannot be undone."),
        do.DeleteForever(keys),
        dispatch,
    )


def _folder_form(state: Mailbox, form: NamingFolder, dispatch: Dispatch) -> Panel:
    folder = form.folder
    name = line_field(tr("Folder name"), state.folder_name(folder) if folder else "")
    name.selectAll()

    def submit() -> None:
        dispatch(do.RenameFolder(folder, name.text()) if folder else do.CreateFolder(name.text(), form.messages))

    verb = tr("Rename") if folder else tr("Create and move") if form.messages else tr("Create")
    return Form(tr("Rename folder") if folder else tr("New folder"), 400).arrange(
        captioned(name), submit=(verb, submit), cancel=lambda: dispatch(do.CloseForm()), first=name
    )


def _unsaved(form: Composing, dispatch: Dispatch) -> Panel:
    letter = form.typed or form.letter
    answers = {"save": do.SaveDraft(letter, form.draft), "discard": do.CloseForm(), "cancel": do.CloseQuestion()}
    return UnsavedPrompt(letter.subject.strip()[:60] or tr("(no subject)"), lambda answer: dispatch(answers[answer]))


def _send_anyway(state: Mailbox, form: Composing, dispatch: Dispatch) -> Panel:
    letter = form.typed or form.letter
    outsiders, strangers = queries.doubts(state, letter)
    attached = ntr(
        "The attachment goes outside the company, to:", "The attachments go outside the company, to:", len(letter.files)
    )
    reasons = {attached: outsiders, tr("Not in the directory:"): strangers}
    advice = "\n\n".join("\n".join((reason, *_first_few(who))) for reason, who in reasons.items() if who)
    return _confirmation(tr("Send anyway"), tr("Send this message?"), advice, do.Send(letter, form.draft), dispatch)


def _first_few(addresses: Sequence[str]) -> list[str]:
    more = len(addresses) - _MOST_NAMED
    return [*addresses[:_MOST_NAMED], *([tr("and {count} more", count=more)] if more > 0 else [])]


def _confirmation(verb: str, headline: str, advice: str, action: Action, dispatch: Dispatch) -> Panel:
    panel = Panel(tr("prompt::Confirmation"))
    panel.on_escape = lambda: dispatch(do.CloseQuestion())
    panel.default = button(verb, lambda: dispatch(action), "primary")
    buttons = row(None, button(tr("Cancel"), panel.on_escape), panel.default)
    panel.setLayout(column(message("triangle-alert", "warning", headline, advice), buttons, gap=22, margins=24))
    return panel
