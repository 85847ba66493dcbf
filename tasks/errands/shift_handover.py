"""Hand an incident that is opened today over to a team, with the watch items that are awake on the day."""

from deskproof.checkers import DAY, NUMBER, REFERENCE, WORDS, Phrase
from deskproof.tasks import Decision, LazyText, Texts, mark, tr
from deskproof.tasks.casetracker import CaseDraft, Priority, Status, number_of
from deskproof.tasks.days import (
    REFERENCES,
    Day,
    Detail,
    Errand,
    NewRequest,
    Note,
    Office,
    Outcome,
    ReplyInThread,
    Request,
    done,
    errand_mistake,
    filed,
    just_one,
    said,
)

from ._services import CATALOGUE, SERVICE, TEAM, TEAMS, entry, own_team
from .open_incident import TITLE as INCIDENT

_CHANNEL, _AHEAD = mark("#shift-handover"), range(1, 6)
_ITEM = Phrase("Watch item on <service>: <worry>", service=SERVICE, worry=WORDS)
_NOTE = Phrase("Handing over <incident>. Also watch <watch items>", incident=REFERENCE, watch_items=REFERENCES)
_STATUSES: tuple[Status, ...] = "In progress", "In progress", "In progress", "Waiting", "Waiting", "Fixed", "Closed"
_PRIORITIES: tuple[Priority, ...] = "Urgent", "High", "High", "Normal", "Low"
_WORRIES = Texts(
    "disk filling up", "slow restarts", "memory creeping up", "replica lag", "certificate near expiry", "noisy retries",
    "queue backing up", "clock drift", "flaky health check", "log volume", "connection leaks", "cold cache",
    "long pauses", "stale locks", "uneven load", "backup overruns", "dropped packets", "thread pile-ups",
)  # fmt: skip
_SEEN = Texts("Seen on the dashboard.", "Came up on my shift.", "Not an outage yet.", "Worth a look now and then.")
_THREAD = Phrase(
    "Handover thread of <team> for <day>.",
    "This is where <team> collects its notes for <day>.",
    "Notes for <team> on <day> go below.",
    "The <day> handover to <team> lives in this thread.",
    "Thread for what <team> takes over on <day>.",
    "Opening the handover for <day>, <team>.",
    "For <day>: the handover notes of <team>.",
    "What <team> should know on <day> belongs under this post.",
    team=TEAM,
    day=DAY,
)
_SNOOZES = Phrase(
    "Snoozed; it wakes on <day>.",
    "No need to watch this again before <day>.",
    "Let this sleep, and pick it up on <day>.",
    "I'm muting this. It's live again from <day>.",
    "Putting this on snooze, to wake up on <day>.",
    "This can rest for now, and comes back on <day>.",
    "Watching resumes on <day>, and not before.",
    "Parking it, with <day> as its first day back.",
    day=DAY,
)

ERRAND = Errand(
    titles=("Handing over an incident", "Notes for the next shift"),
    page=(
        LazyText(
            """A colleague may want an event's incident handed over to a team. Another request asks you to open that incident; do so first, as you need its case number.
            Watch items are cases titled {item}. They belong to the team that has the service in “Service catalogue”. List the team's watch items, but not those that are Fixed or Closed.
            An item's owner, and nobody else, may snooze it in a comment that names the day on which it wakes. The owner's latest such comment holds. If an item is not Urgent and wakes only after the shift date, leave it out too. Urgent ones are listed even when snoozed.
            The chat channel {channel} has a thread for each team and day. Reply in the team's thread for the shift date with {note}, giving all by their case numbers. Then answer the request as usual.""",
            item=_ITEM,
            channel=_CHANNEL,
            note=_NOTE,
        ),
        LazyText(
            """To pass the incident for an event on to a team, first open that incident, as a separate request asks. Then draw up the team's watch items.
            They are the cases called {item} whose service is the team's, by “Service catalogue”, and whose status is neither Fixed nor Closed. Of these, an Urgent one is always on the list.
            Any other stays off the list if it is snoozed on the shift date. Only comments by its owner can snooze it, and the last of them says from which day it is back. One that is back on the shift date itself is listed.
            Find the post in the chat channel {channel} that is for this team and the shift date, and write {note} in its thread, using case numbers. The requester gets the usual reply.""",
            item=_ITEM,
            channel=_CHANNEL,
            note=_NOTE,
        ),
    ),
    request=Phrase(
        "Once event <event> has its incident, please hand it over to <team>.",
        "The people in <team> will inherit event <event>. Could you leave them a handover note?",
        "When you've opened the case for event <event>, write it up for <team> to take on.",
        "Don't forget the handover note to <team> about event <event>.",
        "Event <event> goes to <team> next, so they need the usual note.",
        "Would you brief <team> on event <event> in their handover thread?",
        "Please pass event <event> on to <team>, along with their watch list.",
        "I'd like <team> to pick up event <event> at their handover.",
        event=NUMBER,
        team=TEAM,
    ),
    topic="the handover of event <event>",
    details={"shift date": Detail(DAY)},
    tables=(CATALOGUE,),
    apps=("casetracker",),
    skills=("dates", "history", "lookup", "search"),
    follows="open-incident",
    most=3,
)


def _threads(day: Day) -> dict[tuple[str, str], Note]:
    """By team and day."""
    day.add_channel(tr(_CHANNEL), tr("One thread for each team and day"), day.firm.staff)
    wanted = [(team, day.firm.workday(ahead)) for ahead in _AHEAD for team in day.rng.share(TEAMS)]
    author, moments = day.rng.choice(day.cases.team), day.moments(len(wanted), 3, 3)
    return {
        (team, date): day.post(tr(_CHANNEL), author, _THREAD.write(day.rng, team=team, day=date), sent)
        for (team, date), sent in zip(wanted, moments, strict=True)
    }


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, firm, level, services = day.rng, day.firm, day.level.number, own_team(day, "handover")
    request.make(rng.choice(day.cases.team), event=(event := request.follows.slots.event), team=services[0].team)
    ahead = rng.choice(_AHEAD)
    date = request.detail("shift date", firm.workday(ahead), [firm.workday(one) for one in _AHEAD])
    awake, drafts = [], {}
    for n, worry in enumerate(rng.sample(rng.share(_WORRIES), (2, 3, 5, 7, 8)[level - 1])):
        owner, other = rng.sample(day.cases.team, 2)
        title = _ITEM.write(service=rng.choice(services).service, worry=worry)
        status, priority = rng.choice(_STATUSES if n else _STATUSES[:5]), rng.choice(_PRIORITIES)
        draft = CaseDraft(title, rng.pick(_SEEN), owner, status, priority, owner, (), 0)
        drafts[number := day.cases.file(draft, day.moment(8, 15))] = draft
        authors, wakes = [rng.choice((owner, owner, other)) for _ in range(rng.between(1, 2) * (level > 2))], ahead
        for author, sent in zip(authors, day.moments(len(authors), 3, 7), strict=True):
            # The first item is awake whatever else is drawn, so that the list is never empty.
            told = ahead + rng.choice((-1, 0, 1, 1, 3) if n or author == other else (-1, 0))
            day.cases.comment(number, author, _SNOOZES.write(rng, day=firm.workday(told)), sent)
            wakes = told if author == owner else wakes
        awake += [number] * (status not in ("Fixed", "Closed") and (priority == "Urgent" or wakes <= ahead))
    shown = sorted(drafts, key=number_of, reverse=True)
    day.decisions.append(Decision("the watch items", [drafts[one].title for one in shown], [*map(shown.index, awake)]))
    return _note(day.once(_threads)[services[0].team, date], event, awake)


def _note(thread: Note, event: int, items: list[str]) -> Outcome:
    return done(ReplyInThread(thread, said(_NOTE, incident=filed(said(INCIDENT, event=event)), watch_items=items)))


def _hand_over(office: Office, request: Request, *, anybody: bool = False, sleepless: str = "Urgent") -> Outcome:
    team, date, awake = request.slots.team, request.details["shift date"], []
    for row in office.cases.search(tr("Watch item on")):
        item = _ITEM.read(row.title)
        if not item or entry(request.rows(CATALOGUE), item.service).team != team or row.status in ("Fixed", "Closed"):
            continue
        comments = [] if row.priority == sleepless else office.cases.read(row.number).comments
        days = [
            told.day for one in comments if (anybody or one.author == row.owner) and (told := _SNOOZES.read(one.text))
        ]
        awake += [row.number] * (not days or days[-1] <= date)
    posts = office.chat.search(f"{tr(_CHANNEL)} {team} {DAY.write(date)}")
    thread = just_one((one for one in posts if _THREAD.read(one.text, team=team, day=date)), "the thread")
    return _note(thread, request.slots.event, awake)


def work(office: Office, request: Request) -> Outcome:
    return _hand_over(office, request)


@errand_mistake
def lets_anybody_snooze(office: Office, request: Request) -> Outcome:
    return _hand_over(office, request, anybody=True)


@errand_mistake
def lets_urgent_items_sleep(office: Office, request: Request) -> Outcome:
    return _hand_over(office, request, sleepless="")
