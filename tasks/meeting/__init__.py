"""What a task in Harbour Meet is made from. Its own tasks are among the live ones."""

from deskproof.apps.meeting.actions import ColleagueAdds, ColleagueWrites, EndMeeting, Say
from deskproof.apps.meeting.queries import timer
from deskproof.apps.meeting.state import AgendaItem, Meeting, Slide
from deskproof.fixtures.meeting import MEASURES, deck, meeting
from deskproof.tasks.pages.meeting import MeetingPage

# fmt: off
__all__ = [
    "MEASURES", "AgendaItem", "ColleagueAdds", "ColleagueWrites", "EndMeeting", "Meeting", "MeetingPage", "Say",
    "Slide", "deck", "meeting", "timer",
]
# fmt: on
