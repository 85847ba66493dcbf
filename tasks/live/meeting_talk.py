"""The captions of a meeting, one after another, from its first words to its end."""

from collections.abc import Iterable

from msgspec.structs import asdict

from deskproof.fixtures import Rng
from deskproof.tasks import Script, Struct, Texts, Timeline
from deskproof.tasks.meeting import EndMeeting, Meeting, Say

CAPTION_SECONDS = 5
_CAPTION = 1000 * CAPTION_SECONDS
_QUIET = 5_000

# fmt: off
_OPENINGS = Texts(
    "Right, it looks as if everyone has joined. Let's begin.", "Can you all hear me? Good, off we go.",
    "Thanks for coming. We have a lot to get through.", "We're short of time today, so I'll dive straight in.",
    "That's all of us, I think. Shall we start?", "Hello again, everybody. This won't take long.",
    "Sorry to keep you waiting. Here we go.", "Nice to see a full house. Down to business.",
)
_CLOSINGS = Texts(
    "That's all for today. Thanks, everyone.", "We're out of time, so let's stop there.",
    "Good meeting. See you all next week.", "I have another call now. Goodbye, all.",
    "Let's leave it at that. Have a good day.", "Nothing more from me. Speak soon.",
    "And with that, we're finished. Cheers.", "I'll let you get back to work. Bye for now.",
)
# fmt: on


class Talk:
    """Writes them into `line`. `now` is when the next can begin."""

    def __init__(self, rng: Rng, state: Meeting) -> None:
        self._rng, self.line, self.now = rng.fork("talk"), Timeline(), _QUIET
        self.others = [key for key in state.attendees if key != state.me]
        self.say(self._rng.pick(_OPENINGS))

    def say(self, text: str, among: Iterable[str] = ()) -> int:
        """One of `among` says it, or anybody but the user. Gives the time at which it appears."""
        begins, speaker = self.now, self._rng.choice(list(among) or self.others)
        self.line.at(begins, Meeting, Say(speaker, text, _CAPTION))
        self.now += _CAPTION + 50 * self._rng.between(1, 3)
        return begins

    def end(self) -> int:
        """Gives the time at which the closing words appear. `now` is then that at which the meeting ends."""
        closing = self.say(self._rng.pick(_CLOSINGS))
        self.line.at(self.now, Meeting, EndMeeting())
        return closing


def captions_in(script: Script) -> list[str]:
    return [action.text for _, action in script if isinstance(action, Say)]


def filled(wording: str, brief: Struct) -> str:
    return wording.format(**asdict(brief))
