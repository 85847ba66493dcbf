"""Creating channels, and changing their settings and members."""

from msgspec.structs import replace

from deskproof.apps.chat.actions_browsing import opened, own_channel
from deskproof.apps.chat.state import Channel, State
from deskproof.core.language import tr
from deskproof.core.office import people_in
from deskproof.core.rules import Action, Refused, Rules, changed, lookup, next_id, without

CHANNELS = Rules()

_LONGEST_NAME = 40
_LONGEST_TOPIC = 250


class CreateChannel(Action, frozen=True):
    name: str
    topic: str
    private: bool
    people: str
    """As typed."""


class EditChannel(Action, frozen=True):
    channel: str
    name: str
    topic: str
    private: bool


class DeleteChannel(Action, frozen=True):
    channel: str


class AddMembers(Action, frozen=True):
    channel: str
    people: str
    """As typed."""


class RemoveMember(Action, frozen=True):
    channel: str
    person: str


def _name(state: State, typed: str, channel: str) -> str:
    name = "-".join(typed.strip().removeprefix("#").lower().split())
    if not name:
        raise Refused(tr("Give the channel a name."))
    if len(name) > _LONGEST_NAME or not all(letter.isalnum() or letter in "-_" for letter in name):
        raise Refused(
            tr("A channel's name is up to {limit} letters, digits, hyphens and underscores.", limit=_LONGEST_NAME)
        )
    if any(other.name == name for key, other in state.channels.items() if key != channel):
        raise Refused(tr("There is already a channel called #{name}.", name=name))
    return name


def _topic(typed: str) -> str:
    if len(topic := " ".join(typed.split())) > _LONGEST_TOPIC:
        raise Refused(tr("A topic is up to {limit} characters.", limit=_LONGEST_TOPIC))
    return topic


@CHANNELS.add
def create_channel(state: State, action: CreateChannel) -> State:
    key = next_id(state.channels, "c")
    name, topic = _name(state, action.name, key), _topic(action.topic)
    members = tuple(sorted({state.me, *people_in(action.people, state.people)}))
    channels = {**state.channels, key: Channel(name, topic, action.private, state.me, members)}
    return opened(replace(state, channels=channels), key)


@CHANNELS.add
def edit_channel(state: State, action: EditChannel) -> State:
    lookup(state.channels, action.channel, "channel")
    name, topic = _name(state, action.name, action.channel), _topic(action.topic)
    channels = changed(state.channels, action.channel, name=name, topic=topic, private=action.private)
    return replace(state, channels=channels, form=None)


@CHANNELS.add
def delete_channel(state: State, action: DeleteChannel) -> State:
    own_channel(state, action.channel)
    channels = without(state.channels, action.channel)
    if not channels:
        raise Refused(tr("The last channel cannot be deleted."))
    messages = {key: one for key, one in state.messages.items() if one.conversation != action.channel}
    left = replace(opened(state, action.channel), channels=channels, messages=messages)
    return opened(left, min(channels, key=lambda key: channels[key].name))


@CHANNELS.add
def add_members(state: State, action: AddMembers) -> State:
    channel = lookup(state.channels, action.channel, "channel")
    if not (people := people_in(action.people, state.people)):
        raise Refused(tr("Name the people to add."))
    members = tuple(sorted({*channel.members, *people}))
    if members == channel.members:
        raise Refused(tr("They are already in #{channel}.", channel=channel.name))
    return replace(state, channels=changed(state.channels, action.channel, members=members))


@CHANNELS.add
def remove_member(state: State, action: RemoveMember) -> State:
    channel = lookup(state.channels, action.channel, "channel")
    if action.person == state.me:
        raise Refused(tr("You cannot remove yourself."))
    if action.person not in channel.members:
        raise Refused(tr("That person is not in #{channel}.", channel=channel.name))
    members = tuple(person for person in channel.members if person != action.person)
    return replace(state, channels=changed(state.channels, action.channel, members=members))
