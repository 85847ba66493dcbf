"""The services that the company runs, and the teams that look after them."""

from collections.abc import Sequence
from types import SimpleNamespace

from deskproof.checkers import NUMBER, WORDS, one_of
from deskproof.tasks import Texts, mark, tr
from deskproof.tasks.days import Day, Table, just_one

SERVICES = (
    "auth-gateway", "auth-tokens", "billing-api", "billing-ledger", "cart-store", "cart-pricing", "device-sync",
    "device-registry", "image-cache", "image-resizer", "mail-relay", "mail-renderer", "order-queue", "order-router",
    "order-api", "order-archive", "report-runner", "report-store", "search-index", "search-frontend", "search-api",
    "search-crawler", "billing-worker", "billing-export",
)  # fmt: skip
TEAMS = Texts("Team Amber", "Team Cobalt", "Team Crimson", "Team Olive", "Team Saffron", "Team Teal")
NOTHING = mark("relies on::nothing")
SERVICE, TEAM = one_of(SERVICES), one_of(TEAMS)


def _catalogue(day: Day) -> list[tuple[str, str, int, str, str]]:
    """Two trees of services, three deep. Each team has four, with every tier among them."""
    rng = day.rng
    names, keepers = rng.shuffled(rng.share(SERVICES)), rng.shuffled(day.cases.team * 2)
    places = rng.shuffled([(team, tier) for team in rng.share(TEAMS) for tier in (1, 2, 3, rng.between(2, 3))])
    return sorted(
        (name, *places[n], names[n // 2 - 1] if n > 1 else tr(NOTHING), day.firm.name_of(keepers[n]))
        for n, name in enumerate(names)
    )


CATALOGUE = Table(
    "Service catalogue", _catalogue, service=WORDS, team=WORDS, tier=NUMBER, relies_on=WORDS, keeper=WORDS
)


def entry(catalogue: Sequence[SimpleNamespace], service: str) -> SimpleNamespace:
    return just_one((row for row in catalogue if row.service == service), f"the service {service}")


def relying_on(catalogue: Sequence[SimpleNamespace], service: str) -> list[str]:
    """Directly."""
    return [row.service for row in catalogue if row.relies_on == service]


def own_team(day: Day, errand: str) -> list[SimpleNamespace]:
    """The services of a team that no other request of this errand has."""
    _, team = day.fresh([(errand, team) for team in day.rng.share(TEAMS)])
    return [row for row in day.rows(CATALOGUE) if row.team == team]
