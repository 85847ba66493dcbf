import gzip
import io
import tarfile

import pytest

from deskproof import DeskproofError
from deskproof.harnesses import unpacking
from deskproof.harnesses.packing import packed
from deskproof.harnesses.unpacking import TooLarge, files_in


def test_what_was_packed_comes_back():
    files = {"guest/é x.txt": b"one", "guest/empty": b""}
    assert files_in(packed(files), "It") == files


@pytest.mark.parametrize("name", ["../key", "/key", "guest/../../key", "guest\\..\\key", "a/" * 400 + "key"])
def test_a_name_that_leaves_the_folder_or_is_too_long_is_dropped(name):
    assert files_in(packed({name: b"", "kept": b""}), "It") == {"kept": b""}


def test_a_link_is_not_followed():
    stream, link = io.BytesIO(), tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, "../task.json"
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        archive.addfile(link)
    assert files_in(stream.getvalue(), "It") == {"link": "left out"}


def test_no_part_of_an_archive_passes_for_the_whole():
    whole = packed({"a": b"one", "b": b"two"})
    for length in range(len(whole)):
        with pytest.raises(DeskproofError, match="It: the archive is truncated or damaged"):
            files_in(whole[:length], "It")


@pytest.mark.parametrize(("limit", "value"), [("MOST_BYTES", 5), ("MOST_NAMES", 1)])
def test_an_archive_past_a_limit_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(unpacking, limit, value)
    with pytest.raises(TooLarge, match="past the limit"):
        files_in(packed({"a": b"one", "b": b"two"}), "It")


def test_endless_padding_is_refused(monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_BYTES", 2 << 20)
    with pytest.raises(TooLarge):
        files_in(gzip.compress(bytes(4 << 20)), "It")
