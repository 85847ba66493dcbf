import pytest

from deskproof.core.errors import DeskproofError


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (DeskproofError("It broke", "Mend it."), "It broke. Mend it."),
        (DeskproofError("It broke.", "Mend it."), "It broke. Mend it."),
        (DeskproofError("it broke", file="a", line=3), "a, line 3: it broke."),
        (DeskproofError("It said:\nKeyError\n", "Mend it."), "It said:\nKeyError\nMend it."),
    ],
)
def test_a_record_is_printed_with_one_full_stop_after_its_cause(error, text):
    assert str(error) == text
