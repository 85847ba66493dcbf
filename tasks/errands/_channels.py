"""A channel that a page names is never empty, even on a day when it holds no fact."""

from collections.abc import Sequence

from deskproof.tasks import Texts
from deskproof.tasks.days import Day

_FIRST_POSTS = Texts(
    "I have set up this channel for {}.",
    "Welcome, all. This is where we keep {}.",
    "A new home for {}, so that nothing gets lost in mail.",
    "From now on, this is the place for {}.",
)


def open_channel(day: Day, channel: str, holds: str, members: Sequence[str]) -> None:
    """`holds` is a noun phrase in lower case."""
    day.add_channel(channel, holds.capitalize(), members)
    day.post(channel, members[0], day.rng.pick(_FIRST_POSTS).format(holds), day.moment(33, 36))
