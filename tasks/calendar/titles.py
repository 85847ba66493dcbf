"""The titles and notes of the events that the tasks plant or ask for. In each pool the splits take turns.

What an agent may have to type in English is in ASCII.
"""

from deskproof.tasks import Texts

# fmt: off
NEW_MEETINGS = Texts(
    "<project> {risk|decision} log", "<project> {open questions|loose ends}",
    "<project> {launch|pilot} checklist", "{Naming|Packaging} <project>",
    "<project> {budget|timeline} check", "<project> {success|exit} criteria",
    "Who's doing what on <project>", "What's blocking <project>",
    "<project> scope & {dates|costs}", "<project> {roles|goals} & owners",
)
WORKING_SESSIONS = Texts(
    "<project> {handover|wrap-up}", "<project> {dependencies|assumptions}",
    "<project> {test|support} plan", "Drafting the <project> {FAQ|announcement}",
    "<project> {cost|pricing} model", "<project> {capacity|licensing} sums",
    "What's left for <project>", "Next steps on <project>",
    "<project> {rollout|upgrade} order", "<project> {fallback|contingency} ideas",
)

SERIES = Texts(
    "weekly sync", "status round", "steering", "working group", "delivery check", "progress call", "leads' catch-up",
    "sponsors' update", context="series",
)
"""Each follows the name of a project."""
SPIN_OFFS = Texts(
    "(suppliers)", "(partners)", "for sales", "for support", "(overseas)", "(contractors)", context="series",
)
SERIES_NOTES = Texts(
    "On video. Status first, then {decisions|questions} that can't wait a week.",
    "By phone, {camera optional|from wherever you are}. One line each on what has changed.",
    "Budget, dates and {risks|people}, in that order.",
    "Bad news {first|early}, please. The rest can go in writing.",
    "We go through the board from {right to left|top to bottom}.",
    "The chair rotates, and so does {the minute-taking|the timekeeping}.",
    "No slides. Bring {one number|one worry}.",
    "Update the tracker {the night|an hour} before, so that we needn't read it aloud.",
)
REASONS = Texts(
    "has a hospital appointment", "is moving house", "is at a customer's site", "has jury service", "is on a course",
    "is speaking at a conference", "has to be in court as a witness", "is taking a driving test",
    "is at a wedding", "has the builders in",
)

WORKSHOPS = Texts(
    "<project> {roadmap|pricing} workshop", "<project> {story mapping|journey mapping}",
    "<project> {migration|upgrade} dry run", "<project> {cut-over|installation} practice",
    "<project> {training|demo} rehearsal", "<project> {threat|failure} brainstorm",
    "<project> {contract|manual} read-through", "<project> {requirements|wording} clinic",
)
WORKSHOP_NOTES = Texts(
    "Bring your top {three|five} points, each with a rough size.",
    "{Pens and sticky notes|Printouts} will be on the table.",
    "We stop at the first {surprise|disagreement}, and write it down.",
    "Small groups, so that everybody gets {a turn|a word in}.",
    "The whole thing at real speed, with {questions|comments} held to the end.",
    "Skim the {outline|summary} first; there won't be time on the day.",
    "Whatever we {settle|leave open} goes into the project page that <daypart>.",
    "Expect to be {at the whiteboard|on your feet} for most of it.",
)

CITIES = Texts(
    "Antwerp", "Aarhus", "Bergen", "Basel", "Bilbao", "Bologna", "Cork", "Dresden", "Gdansk", "Ghent", "Leipzig",
    "Graz", "Lyon", "Nantes", "Porto", "Riga", "Tallinn", "Seville", "Turin", "Utrecht", context="city",
)
TRIPS = Texts(
    "Trip to <city>", "Away in <city>", "<city> site visit", "Visit to <city>", "Customer visit, <city>",
    "<city> and back", "On the road: <city>", "Field work in <city>",
)
TRIP_NOTES = Texts(
    "Seeing <customer> at their new <site>. Tickets are in the travel folder.",
    "A tour of the <site> that <customer> have just opened. <other> made the bookings.",
    "Training for the <workers> at <customer>. Take the spare {projector cable|adapter}.",
    "<customer> want somebody there while their <workers> switch over to <project>.",
    "Contract talks with <customer>. Keep {every receipt|the boarding passes}.",
    "Inspecting the <goods> before <supplier> ship them, booking <number>.",
    "<supplier> are showing their range of <goods>. Reservation <number>.",
    "On our stand at the trade fair, with {leaflets|two demo units} in the luggage.",
)
# fmt: on
