import pytest

from deskproof.fixtures.gnucash.books import CHECKING
from deskproof.tasks.catalog import find_task

SEEDS = range(60)


def scenarios(task):
    return [find_task(task).generate(seed, b"", {}) for seed in SEEDS]


@pytest.mark.parametrize("task", ["GNC-01", "GNC-02", "GNC-03", "GNC-04"])
def test_all_that_must_be_typed_is_ascii(task):
    for scenario in scenarios(task):
        assert repr(scenario.brief).isascii()


def test_completing_the_payee_of_gnc_01_offers_the_wrong_site():
    for scenario in scenarios("GNC-01"):
        *_, last = (
            one for one in scenario.worlds[0].value.register(CHECKING) if one.description == scenario.brief.payee
        )
        assert last.splits[0].account.endswith(scenario.brief.kind)
        assert last.splits[0].account != scenario.answer.value


def test_the_booking_of_gnc_03_differs_from_three_others_by_its_day_alone():
    for scenario in scenarios("GNC-03"):
        book = scenario.worlds[0].value
        target = book.transactions[scenario.key.transaction]
        alike = [one for one in book.transactions.values() if one.splits == target.splits]
        assert len({one.date for one in alike}) == len(alike) == 4
        assert book.storage == "sqlite"


def test_the_account_of_gnc_04_never_has_the_type_that_the_dialog_offers():
    for scenario in scenarios("GNC-04"):
        assert scenario.worlds[0].value.accounts[scenario.answer.value].type != scenario.key.type
