import hashlib
import json
import tracemalloc

import pytest

from deskproof.core.canonical import digest
from deskproof.core.chain import LINE_LIMIT, read_chain
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.records import Operation
from deskproof.core.writer import Unwritable, Writer

TEXT = '<b>"Thé"</b>\n€5'
WORLD = {"format": 1, "app": "example", "options": {}, "state": {"notes": {"n1": {"text": "Café"}}}}
READY = {"seq": 0, "t": 0, "actor": "app", "action": "ready", "args": {}, "refused": None, "patch": []}
SAVE = READY | {"seq": 1, "t": 8120, "actor": "input", "action": "save", "args": {"note": "n1"}}
SAVE["patch"] = [{"op": "replace", "path": "/notes/n1/text", "value": TEXT}]
ANCHOR = "c50bda00956a15b9890754688d6c3481e9486738822e5f50be1caa7696e24c05"
HASHES = [
    "dcdfdf114824952a1a90f76d5dd362bac7e326896ab944c27fcae816b50898a8",
    "efbf35dec7eebbc1b955fbefd127bd83a2544108651dc1e22971b70c8c44e751",
]


def hash_of(previous, value):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256((previous + text).encode()).hexdigest()


def journal(*entries, ensure_ascii=True):
    """As an app in another language would write it: with spaces, and with none of Deskproof's code."""
    previous, lines = ANCHOR, []
    for entry in entries:
        previous = hash_of(previous, entry)
        lines.append(json.dumps(entry | {"hash": previous}, ensure_ascii=ensure_ascii) + "\n")
    return "".join(lines).encode()


@pytest.fixture
def resume(tmp_path):
    writers = []

    def opened(data):
        (tmp_path / "j").write_bytes(data)
        writers.append(Writer(Folder(tmp_path), "j", read_chain(data, ANCHOR, "j")))
        return writers[-1]

    yield opened
    for writer in writers:
        writer.close()


def save(writer, t=8120):
    return writer.append(t, "input", "save", {"note": "n1"}, None, (Operation("replace", "/notes/n1/text", TEXT),))


def test_the_reader_and_an_independent_writer_agree_with_the_test_vector():
    assert digest(WORLD) == hash_of("", WORLD) == ANCHOR
    assert [entry.hash for entry in read_chain(journal(READY, SAVE), ANCHOR, "j").entries] == HASHES


def test_the_writer_agrees_with_the_test_vector(resume, tmp_path):
    writer = resume(b"")
    writer.append(0, "app", "ready", {})
    save(writer)
    written = [json.loads(line) for line in (tmp_path / "j").read_bytes().splitlines()]
    assert written == [READY | {"hash": HASHES[0]}, SAVE | {"hash": HASHES[1]}]


def test_an_unknown_field_is_taken_and_is_covered_by_the_hash():
    data = journal(READY, SAVE | {"later": "abc"})
    assert len(read_chain(data, ANCHOR, "j").entries) == 2
    with pytest.raises(Damaged, match="j, line 2: the hash does not follow from line 1"):
        read_chain(data.replace(b'"abc"', b'"abd"'), ANCHOR, "j")


def test_only_a_line_feed_ends_an_entry():
    args = {"text": "a\u2028b\x85c"}
    assert read_chain(journal(READY | {"args": args}, ensure_ascii=False), ANCHOR, "j").entries[0].args == args


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([READY, SAVE | {"seq": 2}], "line 2: seq is 2 where 1 is due"),
        ([READY | {"t": 9000}, SAVE], "line 2: the clock goes back from 9000 to 8120"),
        ([READY, SAVE | {"refused": "No."}], "line 2: a refused action has a patch"),
        ([SAVE | {"seq": 0}], "line 1: the first entry is not `ready`"),
        ([READY, SAVE | {"actor": "ghost"}], "line 2: not a journal entry"),
        ([READY, SAVE | {"seq": True}], "line 2: not a journal entry"),
        ([READY | {"args": {"text": "x" * LINE_LIMIT}}], "line 1: the line is past the limit of 4 MiB"),
    ],
)
def test_a_right_hash_does_not_excuse_a_wrong_entry(entries, message):
    with pytest.raises(Damaged, match=message):
        read_chain(journal(*entries), ANCHOR, "j")


def test_a_huge_last_line_is_refused_without_being_copied():
    data = journal(READY) + bytes(4 * LINE_LIMIT)
    tracemalloc.start()
    try:
        with pytest.raises(Damaged, match="line 2: the line is past the limit of 4 MiB"):
            read_chain(data, ANCHOR, "j")
        assert tracemalloc.get_traced_memory()[1] < LINE_LIMIT
    finally:
        tracemalloc.stop()


def test_blank_lines_count_in_the_line_that_a_message_names():
    first, second = journal(READY, SAVE).splitlines()
    with pytest.raises(Damaged, match="line 5003: the hash does not follow from line 2"):
        read_chain(b"\n" + first + b"\r\n" * 5001 + second.replace(b"8120", b"8121"), ANCHOR, "j")


def test_a_write_cut_at_any_byte_is_dropped_and_then_cut_off(resume, tmp_path):
    first, second = journal(READY, SAVE, ensure_ascii=False).splitlines(keepends=True)
    for length in range(1, len(second) - 1):
        chain = read_chain(first + second[:length], ANCHOR, "j")
        assert (len(chain.entries), chain.torn_line) == (1, 2)
        save(resume(first + second[:length]))
        assert [entry.hash for entry in read_chain((tmp_path / "j").read_bytes(), ANCHOR, "j").entries] == HASHES


def test_a_whole_entry_that_lacks_its_line_end_is_kept(resume, tmp_path):
    save(resume(journal(READY).rstrip()))
    assert [entry.hash for entry in read_chain((tmp_path / "j").read_bytes(), ANCHOR, "j").entries] == HASHES


def test_the_written_clock_never_goes_back(resume):
    assert save(resume(journal(READY, SAVE)), t=5).t == 8120


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_the_writer_refuses_a_journal_that_was_taken_from_under_it(resume, tmp_path, harm):
    writer = resume(journal(READY))
    harm(tmp_path / "j")
    with pytest.raises(Unwritable, match="j cannot be written"):
        save(writer)


def test_the_writer_refuses_a_line_that_no_reader_would_take(resume, tmp_path):
    with pytest.raises(Unwritable, match="4 MiB"):
        resume(journal(READY)).append(0, "input", "save", {"text": "x" * LINE_LIMIT})
    assert (tmp_path / "j").read_bytes() == journal(READY)
