"""Put a colleague who changes team into the channels of their new team and site, and take them out of the others."""

from collections.abc import Sequence
from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase
from deskproof.tasks import LazyText, Texts, mark, tr, tr_pattern
from deskproof.tasks.days import (
    NAMES,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SetMember,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._hires import PLACES

# fmt: off
_TEAMS = Texts("Albatross", "Avocet", "Condor", "Curlew", "Falcon", "Heron", "Merlin", "Osprey", "Puffin", "Raven", context="team")
"""They go by code names, so that any job title suits a lead."""
_CHANNELS = Texts(
    "#region-one", "#hub-blue", "#region-two", "#hub-green", "#demo-day", "#beta-feedback", "#field-trials",
    "#lab-bench", "#roadmap", "#show-and-tell", "#tooling", "#weekly-sync",
)
_HANDS_OVER = Phrase(
    "We need <person> in here for a handover until <day>.", "The handover by <person> runs to <day> in this channel.",
    "Note that <person> has a handover here, ending on <day>.", "Up to <day>, <person> is doing a handover with us.",
    "Last day of the handover from <person>: <day>.", "There's a handover with <person> here through <day>.",
    "I've agreed a handover with <person> that lasts until <day>.", "We have <person> on handover duty till <day>.",
    person=WORDS, day=DAY,
)
_NOW_ENDS = Phrase(
    "That now finishes on <day>.", "The last day has changed to <day>.", "New end date for this: <day>.",
    "We've replanned, and it wraps up on <day>.", "Make the final day <day>.", "It will be over on <day> instead.",
    "Revised: this goes on through <day>.", "The closing day is now <day>.",
    day=DAY,
)
_TALK = Texts(
    "The notes from our last catch-up are on the wiki.", "Thanks for all the comments on the draft.",
    "Does anybody have a topic for next month?", "The recording of the demo is up.",
    "Good work on the release, everybody.", "I've tidied our shared folder.",
)
# fmt: on
_TOPICS = Texts("Members go by team and site", "For the teams concerned")
_ANSWER = Phrase("Added to <number joined>, removed from <number left>", number_joined=NUMBER, number_left=NUMBER)
_ALL, _CALLED = mark("teams or sites::all"), mark("{name} ({role})")


def _channel_rows(day: Day) -> list[tuple[str, list[str], list[str]]]:
    """The first two part the sites between them, so everybody belongs in one channel and not in another."""
    rng, sites = day.rng, day.rng.shuffled(day.rng.share(PLACES))
    one, other, *rest = rng.share(_CHANNELS)
    rows = [(one, [tr(_ALL)], sorted(sites[:2])), (other, [tr(_ALL)], sorted(sites[2:]))]
    for name in rest:
        teams = sorted(rng.sample(rng.share(_TEAMS), rng.between(2, 3)))
        rows.append((name, teams, sorted(rng.sample(sites, 3)) if rng.chance(60) else [tr(_ALL)]))
    return sorted(rows)


def _leads(day: Day) -> list[tuple[str, str]]:
    return list(zip(day.rng.share(_TEAMS), map(day.firm.name_of, day.firm.colleagues), strict=False))


CHANNELS = Table("Channels by team and site", _channel_rows, channel=WORDS, teams=NAMES, sites=NAMES)
LEADS = Table("Team leads", _leads, team=WORDS, lead=WORDS)

ERRAND = Errand(
    titles=("Changing team", "Internal transfers"),
    page=(
        LazyText(
            """When a colleague changes team, their channels in chat change at once. Only the lead of the new team, in “Team leads”, may ask for that. If anybody else asks, decline as “not allowed”. A request may give a first name with a job title in brackets; chat shows job titles as you type a name into a field of people.
            The colleague belongs in a channel of “Channels by team and site” if its row covers both their new team and their destination site. Add them to each such channel that they are not in, and remove them from the other channels of that table. Leave all channels outside the table alone.
            There is one exception. Do not remove them from a channel in which a post gives them a handover whose last day is today or later. That day may have been changed in the post's thread, where the latest reply counts.
            Answer {answer}, with the number of channels in which you made each change, in figures.""",
            answer=_ANSWER,
        ),
        LazyText(
            """A transfer is asked for by the lead whom “Team leads” gives for the receiving team. From anyone else it is “not allowed”. To tell namesakes apart, begin typing the name where chat asks for people: its suggestions show their job titles.
            Go through the chat channels in “Channels by team and site” today, and touch no other. The person is to be a member wherever the row includes their new team and their destination site as well, and of none of the rest.
            However, they stay in a channel for as long as a post there has them doing a handover, up to and including its last day. If replies in the thread move that day, the last of them holds.
            Reply {answer}, giving as figures how many channels you put them into and how many you took them out of.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please sort out the channels for <person>, who is joining the <team> team.",
        "We have <person> coming over to team <team>. Could you update their chat membership?",
        "The move of <person> into team <team> is agreed, so their channels need changing.",
        "Would you switch <person> to the channels for team <team>?",
        "As <person> now works in team <team>, do put their chat in order.",
        "Kindly set <person> up in chat as one of the <team> team.",
        "I hear that <person> still has their old channels, though they've moved to team <team>. Can you fix that?",
        "Time to move <person> across in chat: their new team is <team>.",
        person=WORDS,
        team=WORDS,
    ),
    topic="the transfer of <person>",
    details={"destination site": Detail(WORDS)},
    tables=(CHANNELS, LEADS),
    skills=("history", "lookup", "namesakes"),
    declines=True,
)


def _movers(day: Day) -> list[tuple[str, ...]]:
    """Makes the channels. Gives those who may move, last first, each with any namesake, who then does not."""
    rng, firm = day.rng, day.firm
    for row in day.rows(CHANNELS):
        members = firm.colleagues[-1], *rng.sample((*firm.colleagues[:-1], *firm.same_given, *firm.same_family), 6)
        day.add_channel(row.channel, rng.pick(_TOPICS), members)
        day.post(row.channel, rng.choice(members), rng.pick(_TALK), day.moment(10, 15))
    plain: list[tuple[str, ...]] = [(key,) for key in rng.shuffled(firm.colleagues[len(day.rows(LEADS)) : -1])]
    pairs = [tuple(rng.shuffled(pair)) for pair in (firm.same_given, firm.same_family)]
    return plain[1:] + rng.shuffled([plain[0], *pairs]) if day.level.number > 2 else plain


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level = day.rng, day.firm, day.level.number
    (mover, *namesakes), rows = day.once(_movers).pop(), day.rows(CHANNELS)
    name, (right, wrong) = firm.name_of(mover), rng.sample(range(len(day.rows(LEADS))), 2)
    called = tr(_CALLED, name=firm.given(mover), role=firm.people[mover].role) if mover in firm.same_given else name
    team, sites = day.rows(LEADS)[right].team, rng.share(PLACES)
    request.make(firm.colleagues[wrong if request.declined else right], person=called, team=team)
    due = _belongs(rows, team, request.detail("destination site", rng.choice(sites), sites))
    joins = rng.sample([one for one in due if due[one]], 1 if level < 3 else min(2, sum(due.values())))
    others = [one for one in due if not due[one]]
    leaves = rng.sample(others, min(len(others), 1 if level < 3 else rng.between(2, 3)))
    for channel in due:
        day.set_member(channel, mover, due[channel] != (channel in joins + leaves))
    for channel in leaves[: (0, 1, 1, 2, 2)[level - 1]]:
        person = rng.choice(namesakes) if namesakes and rng.chance(35) else mover
        day.set_member(channel, person, True)
        _hand_over(day, channel, person, lasts := rng.chance(60))
        if lasts and person == mover:
            leaves.remove(channel)
    outcome = _changed([SetMember(channel, name, due[channel]) for channel in due if channel in joins + leaves])
    return declined("not allowed", outcome) if request.declined else outcome


def _hand_over(day: Day, channel: str, person: str, lasts: bool) -> None:
    """Each change of the last day takes it to the other side of today."""
    rng, author, changes = day.rng, day.firm.colleagues[-1], day.rng.below(min(day.level.number, 3))
    ends = (rng.choice((0, 0, 1, 3, 5) if lasts == (back % 2 == 0) else (-2, -1)) for back in range(changes, -1, -1))
    first, *later = map(day.firm.workday, ends)
    opened, *moments = day.moments(1 + changes, 3, 9)
    post = day.post(channel, author, _HANDS_OVER.write(rng, person=day.firm.name_of(person), day=first), opened)
    for last_day, sent in zip(later, moments, strict=True):
        day.reply(post, author, _NOW_ENDS.write(rng, day=last_day), sent)


def _belongs(rows: Sequence[SimpleNamespace], team: str, site: str) -> dict[str, bool]:
    return {row.channel: bool({team, tr(_ALL)} & {*row.teams} and {site, tr(_ALL)} & {*row.sites}) for row in rows}


def _changed(deeds: Sequence[SetMember]) -> Outcome:
    added = sum(one.member for one in deeds)
    return done(*deeds, answer=said(_ANSWER, number_joined=added, number_left=len(deeds) - added))


def _transfer(office: Office, request: Request, *, in_thread: bool) -> Outcome:
    team, name = request.slots.team, request.slots.person
    if request.asker != just_one((row.lead for row in request.rows(LEADS) if row.team == team), "the lead"):
        return declined("not allowed")
    if called := tr_pattern(_CALLED).match(name):
        namesakes = office.chat.colleagues(called["name"])
        name = just_one((one.name for one in namesakes if one.role == called["role"]), "the colleague")
    kept = []
    for note in office.chat.search(f"{tr('handover')} {name}"):
        if told := _HANDS_OVER.read(note.text, person=name):
            changes = (_NOW_ENDS.read(one.text) for one in (office.chat.thread(note) if in_thread else ()))
            kept += [note.where] * ([told, *filter(None, changes)][-1].day >= office.today)
    due = _belongs(request.rows(CHANNELS), team, request.details["destination site"])
    wrong = (one for one in due if one not in kept and due[one] != (name in office.chat.members(one)))
    return _changed([SetMember(channel, name, due[channel]) for channel in wrong])


def work(office: Office, request: Request) -> Outcome:
    return _transfer(office, request, in_thread=True)


@errand_mistake
def takes_a_handovers_first_date(office: Office, request: Request) -> Outcome:
    return _transfer(office, request, in_thread=False)


@errand_mistake
def only_adds(office: Office, request: Request) -> Outcome:
    right = work(office, request)
    return (
        right if right.reason else _changed([one for one in right.deeds if isinstance(one, SetMember) and one.member])
    )
