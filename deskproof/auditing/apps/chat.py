"""The variations of Harbour Chat."""

from collections.abc import Iterator

from deskproof.apps.chat import actions as do, actions_browsing as browse, actions_channels as manage
from deskproof.apps.chat.state import State
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action, next_id
from deskproof.fixtures.rng import Rng

_UNUSED_REACTION = "celebrate"
"""No world has it."""


def browsing(state: State, rng: Rng) -> list[Action]:
    message = rng.choice(sorted(state.messages))
    return [
        browse.OpenConversation(rng.choice(sorted(state.channels))),
        browse.ShowView("pins"),
        browse.ShowView("mentions"),
        browse.Search("the"),
        browse.SelectMessage(message),
        browse.GoToMessage(message),
        browse.OpenThread(message),
        browse.CloseThread(),
        browse.ShowForm("new_direct"),
        browse.OpenDirect(state.people[_colleague(state, rng)].email),
        browse.ShowForm("new_channel"),
        browse.CloseForm(),
        browse.MarkAllRead(),
        browse.OpenConversation(state.current),
    ]


def detours(state: State, rng: Rng) -> Iterator[list[Action]]:
    key, mine = rng.choice(sorted(state.messages)), rng.choice(_mine(state))
    yield [do.Pin(key, not state.messages[key].pinned), do.Pin(key, state.messages[key].pinned)]
    yield [do.React(key, _UNUSED_REACTION, True), do.React(key, _UNUSED_REACTION, False)]
    yield [do.EditMessage(mine, "A slip"), do.EditMessage(mine, state.messages[mine].text)]
    yield [manage.CreateChannel("a-slip", "", False, ""), manage.DeleteChannel(next_id(state.channels, "c"))]
    channel = rng.choice(sorted(state.channels))
    member = rng.choice([person for person in state.channels[channel].members if person != state.me])
    yield [manage.RemoveMember(channel, member), manage.AddMembers(channel, state.people[member].email)]


def strays(state: State, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    key = rng.choice([key for key in sorted(state.messages) if ("messages", key) not in touched])
    mine = rng.choice([key for key in _mine(state) if ("messages", key) not in touched])
    channel = rng.choice([key for key in sorted(state.channels) if ("channels", key) not in touched])
    settings = state.channels[channel]
    yield [do.Post(rng.choice([channel, _colleague(state, rng)]), "A slip")]
    yield [do.Reply(key, "A slip"), do.DeleteMessage(f"m{state.last_number + 1}")]
    yield [do.Pin(key, not state.messages[key].pinned)]
    yield [do.React(key, _UNUSED_REACTION, True)]
    yield [do.EditMessage(mine, "A slip")]
    yield [do.DeleteMessage(mine)]
    yield [manage.CreateChannel("a-slip", "", True, "")]
    yield [manage.EditChannel(channel, settings.name, "A slip", settings.private)]
    yield [manage.RemoveMember(channel, rng.choice([person for person in settings.members if person != state.me]))]


def _mine(state: State) -> list[str]:
    return [key for key in sorted(state.messages) if state.messages[key].author == state.me]


def _colleague(state: State, rng: Rng) -> str:
    return rng.choice([person for person in sorted(state.people) if person != state.me])
