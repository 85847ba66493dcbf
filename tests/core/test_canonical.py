import json

import pytest
from hypothesis import given, settings, strategies as st

from deskproof.core.canonical import MAX_DEPTH, MAX_INTEGER, BadJson, canonical, parse, pretty

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-MAX_INTEGER, MAX_INTEGER) | st.text() | st.text('"\\[]{}u02:'),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(st.characters(codec="ascii")), inner, max_size=4)
    ),
    max_leaves=12,
)


def reference(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


@settings(max_examples=100)
@given(VALUES)
def test_every_spelling_of_a_value_has_the_canonical_form_of_the_standard_library(value):
    for text in (pretty(value), json.dumps(value).encode(), reference(value)):
        assert canonical(parse(text)) == reference(value)


def test_control_characters_are_escaped_as_rfc_8785_says():
    assert canonical("\x00\b\t\n\f\r\x1f\x7f/\u2028") == '"\\u0000\\b\\t\\n\\f\\r\\u001f\x7f/\u2028"'.encode()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"1.0", "not a whole number"),
        (b"1e400", "not a whole number"),
        (b"NaN", "not valid JSON"),
        (b"[9007199254740992]", "outside"),
        (b'{"a":-9007199254740992}', "outside"),
        pytest.param(b"9" * 5000, "range|outside", id="5000 digits"),
        (b'"\\ud800"', "not valid JSON"),
        (b'"\xe9"', "not UTF-8"),
        ("{}".encode("utf-16"), "UTF-16"),
        (b'{"a":1,"a":1}', "'a' is given twice"),
        (b'[{"b":{"a":1,"\\u0061":2}}]', "'a' is given twice"),
        (b'{"a":1,"a":"\\u0022\\u0022"}', "'a' is given twice"),
        pytest.param(b"[" * 1_000_000, "64 levels", id="a million brackets"),
    ],
)
def test_what_the_format_forbids_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadJson, match=cause):
        parse(text)


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"]\\"":', b"}"), (b'["\\\\",', b"]")])
def test_nesting_is_taken_up_to_the_limit_and_no_further(opening, closing):
    assert parse(opening * MAX_DEPTH + b'"[[[["' + closing * MAX_DEPTH)
    with pytest.raises(BadJson, match="64 levels"):
        parse(opening * (MAX_DEPTH + 1) + b"0" + closing * (MAX_DEPTH + 1))


def test_depth_is_counted_past_siblings_too():
    assert parse(b"[[]," * (MAX_DEPTH - 1) + b"0" + b"]" * (MAX_DEPTH - 1))
    with pytest.raises(BadJson, match="64 levels"):
        parse(b"[[]," * MAX_DEPTH + b"0" + b"]" * MAX_DEPTH)


def test_brackets_and_digits_in_text_are_only_text():
    value = ["[" * 200, "9" * 40, MAX_INTEGER, -MAX_INTEGER]
    assert parse(reference(value)) == value
