import pytest

from deskproof.checkers.formats.gnucash.days import posted_day


@pytest.mark.parametrize(
    ("stamp", "slot"),
    [
        pytest.param("2024-03-05 10:59:00 +0000", "", id="neutral time"),
        pytest.param("2024-03-05 02:59:00 -0800", "", id="neutral time in Los Angeles"),
        pytest.param("2024-03-05 11:59:00 +0000", "", id="neutral time of Pago Pago"),
        pytest.param("2024-03-05 07:59:00", "", id="neutral time of Kiritimati"),
        pytest.param("2024-03-05 00:00:00 +1400", "", id="midnight in Kiritimati"),
        pytest.param("2024-03-05 00:00:00 -1100", "", id="midnight in Pago Pago"),
        pytest.param("2024-03-05 23:30:00 -0330", "", id="late in Newfoundland"),
        pytest.param("20240304230000", "", id="midnight in Brussels, 2.6 SQLite"),
        pytest.param("20240304110000", "", id="midnight in Auckland, 2.6 SQLite"),
        pytest.param("20240304181500", "", id="midnight in Kathmandu, 2.6 SQLite"),
        pytest.param("20240305100000", "", id="midnight in Honolulu, 2.6 SQLite"),
        pytest.param("20240305110000", "20240305", id="the slot tells Pago Pago from Auckland"),
        pytest.param("2024-03-04 21:00:00 -0800", "2024-03-05", id="entered in New York, saved in Los Angeles"),
        pytest.param("2024-03-05 15:32:10", "", id="the moment of an import"),
        pytest.param("2024-03-05 10:59:00 +0000", "2024-03-06", id="a slot left behind by a day"),
        pytest.param("2024-03-05 00:00:00 -0500", "2023-11-01", id="a slot left behind by months"),
        pytest.param("", "20240305", id="no stamp"),
    ],
)
def test_the_posted_day_is_the_one_that_the_author_saw(stamp, slot):
    assert posted_day(stamp, slot) == "2024-03-05"


@pytest.mark.parametrize("stamp", ["05/03/2024", "2024-02-30 10:59:00", "2024-03-05"])
def test_a_stamp_of_another_form_is_not_guessed_at(stamp):
    with pytest.raises(ValueError, match=r"not a date|out of range"):
        posted_day(stamp, "")
