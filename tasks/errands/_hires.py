"""What the errands about new hires share: their names, the company's sites, and offer letters with amendments."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from deskproof.checkers import DAY, WORDS, keyed
from deskproof.core.sections import Section
from deskproof.fixtures import Name, slug
from deskproof.tasks import Texts, mark, tr
from deskproof.tasks.days import Day, Office, Table, just_one
from deskproof.tasks.decisions import Decision

from ._diary import in_role
from ._purchasing import field_of, paper

# None is a name of the company's people, or a part of another, so a search for a hire finds nobody else.
# fmt: off
_GIVEN = Texts(
    "Abigail", "Alistair", "Bianca", "Bruno", "Carys", "Conrad", "Daphne", "Declan", "Edith", "Enzo", "Fiona", "Fergus",
    "Gloria", "Gustav", "Harriet", "Henrik", "Isolde", "Ismail", "Judith", "Jerome", "Kirsten", "Kofi", "Lydia",
    "Lamar", "Miriam", "Magnus", "Nisha", "Nestor", "Odette", "Osman", "Phoebe", "Pavel", context="given name",
)
_FAMILY = Texts(
    "Ashworth", "Amundsen", "Blakely", "Baptiste", "Carvalho", "Chaudhry", "Delgado", "Drummond", "Ellery", "Eastwood",
    "Fontaine", "Forsyth", "Galvin", "Goswami", "Hartmann", "Holloway", "Ishikawa", "Iverson", "Jokinen", "Jarvis",
    "Kessler", "Kamara", "Lockhart", "Lindgren", "Moreau", "Matsuda", "Norwood", "Njoroge", "Oyelaran", "Ostrowski",
    "Pemberton", "Pires", context="family name",
)
PLACES = Texts("Bristol", "Antwerp", "Cork", "Dundee", "Ghent", "Lyon", "Porto", "Tampere", "Utrecht", "Verona", context="site")
JOBS = Texts(
    "Firmware Developer", "Cloud Developer", "Field Technician", "Installer", "Sales Associate", "Account Assistant",
    "Illustrator", "Video Editor",
)
_TECHNICAL = (
    "Support Engineer", "Backend Engineer", "Frontend Engineer", "Test Engineer", "Site Reliability Engineer",
    "Data Analyst",
)
# fmt: on
CONTRACTS = Texts("Permanent", "Fixed term", "Intern", "Agency", context="contract")
_UNSIGNED, _SUBJECT = mark("not signed"), mark("Offer letter for {hire}")
_OFFER, _AMENDMENT = mark("Offer {number}"), mark("Amendment {number}")
_FIELDS = keyed("Job", "Contract", "Site", "Manager", "Start date", "Private address", context="offer")
_OPENINGS = Texts("We are pleased to offer {hire} a post on these terms.", "This is our offer to {hire}.")
_COVERS = Texts("For the hire's file.", "One more for the folder.", "A copy for you.", "Please keep this.")
_REPLACING = Texts("These terms take the place of those agreed before.", "The offer is changed as follows.")
_AMENDMENTS = (0, 0), (0, 1), (1, 2), (2, 3), (3, 4)
"""The least and the most at each level."""

OFFER_RULES = (
    mark(
        "A hire's terms are in their offer letter, of which you have a copy by mail. Amendments are mailed separately, "
        "and give only the offer's number. One counts only if the hire has signed it, and where two set the same term, "
        "the one that the hire signed later holds."
    ),
    mark(
        "You were mailed each hire's offer letter, and any amendments, which go by the number of the offer and not by "
        "name. Apply them to the letter in the order of the days on which the hire signed, and leave out those that the "
        "hire has not signed."
    ),
)
"""A paragraph for the page of each split."""


def _sites(day: Day) -> list[tuple[str, ...]]:
    rng, name, sites = day.rng, day.firm.name_of, day.rng.share(PLACES)
    technicians = rng.sample(in_role(day, *_TECHNICAL), len(sites))
    hosts = map(name, rng.shuffled([key for key in day.firm.staff if key not in technicians]))
    return [(site, name(key), next(hosts), next(hosts)) for site, key in zip(sites, technicians, strict=True)]


def _closures(day: Day) -> list[tuple[str, str]]:
    drawn = ((ahead, site) for site in day.rng.share(PLACES) for ahead in day.rng.sample(range(5, 24), 3))
    return [(day.firm.workday(ahead), site) for ahead, site in sorted(drawn)]


SITES = Table("Our sites", _sites, site=WORDS, technician=WORDS, host=WORDS, second_host=WORDS)
CLOSURES = Table("Site closures", _closures, day=DAY, closed_site=WORDS)
_TERMS = Table("Terms", term=_FIELDS, value=WORDS)
_SIGNATURES = Table("Signatures", party=keyed("The company", "The hire"), signed_on=WORDS)


class Terms(NamedTuple):
    """As an offer letter writes them."""

    job: str
    contract: str
    site: str
    manager: str
    start_date: str
    private_address: str

    @property
    def start(self) -> str:
        return str(DAY.read(self.start_date))


class Offer(NamedTuple):
    number: int
    first: Terms
    """Those of the letter itself."""
    terms: Terms
    """Those that hold."""


def offers(day: Day) -> dict[str, Offer]:
    """For `day.once`: those that are planted, by hire."""
    return {}


def _names(day: Day) -> list[str]:
    return [Name(given, family).full for given in day.rng.share(_GIVEN) for family in day.rng.share(_FAMILY)]


def new_hire(day: Day) -> str:
    return day.fresh(day.once(_names))


def staff_id(day: Day, name: str) -> str:
    return next(key for key in day.firm.staff if day.firm.name_of(key) == name)


def staff_clerk(day: Day) -> str:
    """Who keeps the papers on hires and leave."""
    return in_role(day, "Recruiter", "Office Manager")[0]


def start_day(day: Day) -> str:
    """A day of the errand's own, far enough ahead to prepare for."""
    while (drawn := day.own_day()) < day.firm.workday(9):
        pass
    return drawn


def any_terms(day: Day, hire: str, start: str) -> Terms:
    """The site is open on that day, unless all are shut, and the manager has no other duty there."""
    rng, shut = day.rng, [row.closed_site for row in day.rows(CLOSURES) if row.day == start]
    site = rng.choice([row for row in day.rows(SITES) if row.site not in shut] or day.rows(SITES))
    manager = rng.choice([one for one in map(day.firm.name_of, day.firm.staff) if one not in vars(site).values()])
    address = rng.choice(_addresses(day, hire))
    return Terms(rng.pick(JOBS), rng.choice(CONTRACTS), site.site, manager, DAY.write(start), address)


def plant_offer(day: Day, hire: str, terms: Terms, amended: Sequence[str]) -> Offer:
    """A letter and amendments that come to `terms`. `amended` names two or more fields, which these may touch."""
    rng, number, holding = day.rng, day.number(), terms._asdict()
    sender = staff_clerk(day)
    wrong = {
        name: cycle(rng.shuffled([one for one in pool if one != holding[name]]))
        for name, pool in _alternatives(day, hire).items()
    }
    count, settled = rng.between(*_AMENDMENTS[day.level.number - 1]), list[str]()
    unsigned, mails = rng.below(count + 1), []
    # From the last to be signed back to the first. They are mailed in any order.
    for place, ago in enumerate(sorted(rng.sample(range(8, 16), count))):
        changes = {}
        for name in rng.sample(amended, 2):
            stands = place != unsigned and name not in settled
            changes[name] = holding[name] if stands else next(wrong[name])
            settled += [name] * stands
        signed = tr(_UNSIGNED) if place == unsigned else DAY.write(day.firm.workday(-ago))
        head = Section(tr("Amendment to offer {number}", number=number), (rng.pick(_REPLACING),))
        pages = [[head, _terms(changes)], [_signatures(day, ago + 1, signed)]]
        cover = rng.pick(_COVERS)
        mails.append(day.mail(sender, head.heading, cover, day.moment(3, 7), {paper(_AMENDMENT, number): pages}))
    if count > max(unsigned, 1):
        shown = sorted(mails, key=lambda one: one.sent, reverse=True)
        day.decisions.append(Decision("the unsigned amendment", shown, [shown.index(mails[unsigned])]))
    first = terms._replace(**{name: next(wrong[name]) for name in settled})
    opening = rng.pick(_OPENINGS).format(hire=hire)
    head = Section(tr(_OFFER, number=number), (opening,))
    pages = [[head, _terms(first._asdict()), _signatures(day, 22, DAY.write(day.firm.workday(-21)))]]
    cover = rng.pick(Texts("The letter has come back signed.", "They said yes; the letter is attached."))
    day.mail(sender, tr(_SUBJECT, hire=hire), cover, day.moment(18, 20), {paper(_OFFER, number): pages})
    day.once(offers)[hire] = offer = Offer(number, first, terms)
    return offer


def read_offer(office: Office, hire: str, *, unsigned_too: bool = False) -> Offer:
    """With `unsigned_too`, it slips: every amendment counts, in the order of the mails."""
    subject = tr(_SUBJECT, hire=hire)
    letter = just_one((one for one in office.mail.search(f'subject:"{subject}"') if one.where == subject), "the offer")
    sections = office.mail.attachment(letter, letter.files[0])
    number, first = int(field_of(_OFFER, sections[0].heading)), Terms(**_read_terms(sections))
    changes, terms, file = [], first, paper(_AMENDMENT, number)
    for note in (one for one in office.mail.search(file) if file in one.files):
        sections = office.mail.attachment(note, file)
        signed = _SIGNATURES.read(sections)[-1].signed_on
        if unsigned_too or signed != tr(_UNSIGNED):
            changes.append((note.sent if unsigned_too else DAY.read(signed), _read_terms(sections)))
    for _, changed in sorted(changes, key=lambda one: one[0]):
        terms = terms._replace(**changed)
    return Offer(number, first, terms)


def _addresses(day: Day, hire: str) -> list[str]:
    given, family = map(slug, Name.of(hire))
    hosts = day.rng.share(("postbox", "homemail", "letterly", "inkwell"))
    return [f"{box}@{host}.example" for box in (f"{given}.{family}", f"{given[0]}{family}") for host in hosts]


def _alternatives(day: Day, hire: str) -> dict[str, Sequence[str]]:
    return {
        "job": day.rng.share(JOBS),
        "contract": CONTRACTS,
        "site": day.rng.share(PLACES),
        "manager": [day.firm.name_of(key) for key in day.firm.staff],
        "start_date": [DAY.write(day.firm.workday(ahead)) for ahead in day.rng.sample(range(9, 26), 5)],
        "private_address": _addresses(day, hire),
    }


def _terms(values: dict[str, str]) -> Section:
    return _TERMS.section(_TERMS.row(name.replace("_", " ").capitalize(), value) for name, value in values.items())


def _read_terms(sections: Sequence[Section]) -> dict[str, str]:
    return {row.term.lower().replace(" ", "_"): row.value for row in _TERMS.read(sections)}


def _signatures(day: Day, ago: int, by_hire: str) -> Section:
    ours = DAY.write(day.firm.workday(-ago))
    return _SIGNATURES.section((_SIGNATURES.row("The company", ours), _SIGNATURES.row("The hire", by_hire)))
