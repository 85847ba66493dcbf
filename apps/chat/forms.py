"""The forms and questions that lie over the window."""

from functools import partial

from PySide6.QtWidgets import QLayout

from deskproof.apps.chat.actions import DeleteMessage, EditMessage
from deskproof.apps.chat.actions_browsing import CloseForm, OpenDirect
from deskproof.apps.chat.actions_channels import AddMembers, CreateChannel, DeleteChannel, EditChannel, RemoveMember
from deskproof.apps.chat.composer import MessageField
from deskproof.apps.chat.queries import by_name, reply_count
from deskproof.apps.chat.state import State
from deskproof.apps.kit.controls import button, captioned, label, line_field
from deskproof.apps.kit.layout import column, frame, row, scrolling
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.office.labels import Avatar, Elided
from deskproof.apps.kit.office.people_field import PeopleField
from deskproof.apps.kit.panel import Form, Panel, message
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.kit.switch import Switch
from deskproof.core.language import tr
from deskproof.core.rules import Action
from deskproof.core.text import in_a_row

_MEMBER_ROW = 40


def build(state: State, do: Dispatch) -> Panel:
    assert state.form
    return _BUILDERS[state.form.kind](state, state.form.subject, do)


def _people_field(name: str, state: State, leaving_out: tuple[str, ...]) -> PeopleField:
    return PeopleField(name, state, hint=tr("Start typing a name"), leaving_out=leaving_out)


def _privacy(private: Switch) -> QLayout:
    words = column(
        label(tr("channel::Private"), "strong"), label(tr("Only its members can find and read it."), "small"), gap=2
    )
    return row((words, 1), private)


def _new_direct(state: State, subject: str, do: Dispatch) -> Panel:
    to = _people_field(tr("chat::To"), state, (state.me,))
    return Form(tr("New direct message"), 560).arrange(
        captioned(to),
        submit=(tr("Open conversation"), lambda: do(OpenDirect(to.text()))),
        cancel=partial(do, CloseForm()),
        first=to,
    )


def _new_channel(state: State, subject: str, do: Dispatch) -> Panel:
    name = line_field(tr("channel::Name"), hint=tr("Such as launch-plans"))
    topic = line_field(tr("channel::Topic"), hint=tr("What it is for (optional)"))
    people = _people_field(tr("channel::People"), state, (state.me,))
    private = Switch(tr("channel::Private"), False, lambda on: None)
    return Form(tr("Create a channel"), 560).arrange(
        *map(captioned, (name, topic)),
        _privacy(private),
        captioned(people),
        submit=(tr("Create"), lambda: do(CreateChannel(name.text(), topic.text(), private.isChecked(), people.text()))),
        cancel=partial(do, CloseForm()),
        first=name,
    )


def _edit_channel(state: State, key: str, do: Dispatch) -> Panel:
    channel = state.channels[key]
    name, topic = line_field(tr("channel::Name"), channel.name), line_field(tr("channel::Topic"), channel.topic)
    private = Switch(tr("channel::Private"), channel.private, lambda on: None)
    return Form(tr("Channel settings"), 560).arrange(
        *map(captioned, (name, topic)),
        _privacy(private),
        label(tr("Created by {name}", name=state.people[channel.creator].name), "small"),
        submit=(tr("Save"), lambda: do(EditChannel(key, name.text(), topic.text(), private.isChecked()))),
        cancel=partial(do, CloseForm()),
        first=name,
    )


def _members(state: State, key: str, do: Dispatch) -> Panel:
    """Each change is made at once, so it has no Cancel."""
    channel = state.channels[key]
    panel = Panel(tr("Members of #{channel}", channel=channel.name), 560)
    panel.first = people = _people_field(tr("People to add"), state, channel.members)
    panel.default = button(tr("button::Add"), lambda: do(AddMembers(key, people.text())), "primary")
    panel.on_escape = close = partial(do, CloseForm())
    rows = (frame(_member(state, key, person, do)) for person in by_name(state, channel.members))
    listing = scrolling(frame(column(*rows, None, gap=0)), tr("Members"))
    listing.setFixedHeight(_MEMBER_ROW * min(len(channel.members), 8))
    adding = column(label(people.accessibleName(), "strong"), row(people, panel.default), gap=5)
    title = Elided(panel.accessibleName(), "heading")
    panel.setLayout(column(title, adding, listing, row(None, button(tr("button::Done"), close)), gap=12, margins=20))
    return panel


def _member(state: State, channel: str, key: str, do: Dispatch) -> QLayout:
    person = state.people[key]
    remove = Command(tr("Remove {name}", name=person.name), partial(do, RemoveMember(channel, key)), "user-minus")
    last = label(tr("member::you"), "small") if key == state.me else tool_button(remove, icon_only=True)
    words = label(person.name, "strong"), label(person.role, "muted")
    return row(Avatar(person.name, 30), *words, None, last, margins=(0, 5, 8, 5))


def _edit_message(state: State, key: str, do: Dispatch) -> Panel:
    def save() -> None:
        do(EditMessage(key, text.toPlainText()))

    text = MessageField(tr("chat::Message text"), save)
    text.setFixedHeight(140)
    text.show_text(state.messages[key].text)
    return Form(tr("Edit your message"), 600).arrange(
        text,
        submit=(tr("Save"), save),
        cancel=partial(do, CloseForm()),
        first=text,
        aside=(label(tr("Enter saves. Shift+Enter starts a new line."), "small"),),
    )


def _delete_message(state: State, key: str, do: Dispatch) -> Panel:
    text, replies = " ".join(state.messages[key].text.split()), sum(m.parent == key for m in state.messages.values())
    text = text[:120] + "…" * (len(text) > 120)
    if replies:
        warning = tr(
            "“{text}” will be deleted for everyone, with its {replies}.", text=text, replies=reply_count(replies)
        )
    else:
        warning = tr("“{text}” will be deleted for everyone.", text=text)
    return _confirmation(tr("Delete this message?"), warning, DeleteMessage(key), do)


def _delete_channel(state: State, key: str, do: Dispatch) -> Panel:
    warning = tr("{channel} and all of its messages will be deleted for everyone.", channel=state.label_of(key))
    return _confirmation(tr("Delete this channel?"), warning, DeleteChannel(key), do)


def _confirmation(question: str, warning: str, action: Action, do: Dispatch) -> Panel:
    panel = Panel(tr("Confirm deletion"))
    panel.on_escape = cancel = partial(do, CloseForm())
    panel.default = button(tr("Cancel"), cancel)
    buttons = row(None, panel.default, button(tr("Delete"), partial(do, action), "danger"))
    words = message("trash-2", "danger", question, in_a_row(warning, tr("This cannot be undone.")))
    panel.setLayout(column(words, buttons, gap=18, margins=22))
    return panel


_BUILDERS = {
    "new_direct": _new_direct,
    "new_channel": _new_channel,
    "edit_channel": _edit_channel,
    "members": _members,
    "delete_channel": _delete_channel,
    "edit_message": _edit_message,
    "delete_message": _delete_message,
}
