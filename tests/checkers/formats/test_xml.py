from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from deskproof.checkers.formats import Unreadable, xml

READERS = [
    xml.parse,
    lambda data, name: list(xml.elements(data, name, ["a"])),
    lambda data, name: list(xml.branches(data, name, "a")),
]


def test_comments_and_instructions_do_not_split_text():
    assert xml.parse(b"<a>x<!-- c -->y<?p?><![CDATA[<]]>&amp;</a>", "f").text == "xy<&"


def test_elements_come_as_they_end():
    found = xml.elements(b'<r xmlns="n"><a>1</a><b/><a>2</a></r>', "f", ["{n}a"])
    assert [element.text for element in found] == ["1", "2"]


def test_branches_come_whole_and_in_order_wherever_a_chunk_ends():
    rows = "".join(f"<b><c>{number}</c><c>{'x' * (number % 7 * 900)}</c></b>" for number in range(50))
    found = list(xml.branches(f"<r><h><i/></h><a>{rows}</a><z/></r>".encode(), "f", "a"))
    assert [one.tag for one in found] == ["h", *"b" * 50, "z"]
    assert [(int(b[0].text), len(b[1].text or "")) for b in found[1:-1]] == [(n, n % 7 * 900) for n in range(50)]


def test_one_branch_may_hold_no_more_than_a_whole_tree(monkeypatch):
    monkeypatch.setattr(xml, "MOST_NODES", 30_000)
    data = b"<r><a>" + b"<b/>" * 50_000 + b"</a></r>"
    assert len(list(xml.branches(data, "f", "a"))) == 50_000
    with pytest.raises(Unreadable, match="f: the XML is past the limit of 30,000"):
        list(xml.branches(data, "f", "other"))


def test_the_root_tag_is_found_in_a_file_that_is_cut_short():
    assert xml.root_tag(b'<?xml version="1.0"?><p:r xmlns:p="n"><a>' + b"x" * 9000, "f") == "{n}r"


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_doctype_is_refused_in_any_encoding(read, encoding):
    text = f'<!--{"x" * 9000}--><!DOCTYPE a [<!ENTITY e "boom">]><a b="&e;">&e;</a>'
    with pytest.raises(Unreadable, match="f: the XML has a DOCTYPE"):
        read(text.encode(encoding), "f")


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<a><b>", "truncated"),
        (b"<a>&e;</a>", "damaged"),
        (b"<a>\xff</a>", "damaged"),
        (b'<?xml version="1.0" encoding="nonsense"?><a/>', "damaged"),
        (b"<a>" * 300 + b"</a>" * 300, "nesting is past the limit"),
    ],
    ids=["empty", "cut", "entity", "bytes", "encoding", "deep"],
)
def test_bad_xml_is_unreadable_with_its_cause(read, data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data, "f")


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_NODES"])
def test_too_much_xml_is_refused(monkeypatch, limit):
    monkeypatch.setattr(xml, limit, 10)
    with pytest.raises(Unreadable, match="past the limit"):
        xml.parse(b"<a>" + b"<b/>" * 10 + b"</a>", "f")


@given(st.binary(max_size=8), st.integers(0, 40))
def test_damage_raises_nothing_but_unreadable(junk, at):
    whole = b'<?xml version="1.0"?><a b="c"><d>e</d></a>'
    with suppress(Unreadable):
        assert xml.parse(whole[:at] + junk + whole[at:], "f").tag
