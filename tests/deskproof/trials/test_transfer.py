import os

from deskproof.core.folder import Folder
from deskproof.trials import transfer


def test_a_guest_travels_without_its_links_pipes_and_largest_files(tmp_path, monkeypatch, snapshot):
    guest, copy = tmp_path / "guest", tmp_path / "copy"
    (guest / "mail/empty").mkdir(parents=True)
    for name, size in {"junk": 95, "mail/journal.jsonl": 10, os.fsdecode(b"\xff"): 1}.items():
        (guest / name).write_bytes(b"x" * size)
    (tmp_path / "key").write_text("secret")
    (guest / "link").symlink_to(tmp_path)
    os.mkfifo(guest / "pipe")
    monkeypatch.setattr(transfer, "MOST_BYTES", 100)
    transfer.unpack(transfer.read_folder(str(guest)), Folder(copy))
    assert snapshot(copy) == {"mail/journal.jsonl": b"x" * 10, os.fsdecode(b"\xff"): b"x"}
    assert [os.readlink(copy / name) for name in ("junk", "link", "pipe")] == ["left-out"] * 3
    assert (copy / "mail/empty").is_dir()


def test_copies_that_the_agent_saved_never_crowd_out_the_document(tmp_path, monkeypatch):
    (tmp_path / "documents").mkdir()
    for name, size in {"budget.ods": 60, "a.csv": 30, "b.csv": 31}.items():
        (tmp_path / "documents" / name).write_bytes(b"x" * size)
    monkeypatch.setattr(transfer, "MOST_BYTES", 100)
    kept = transfer.read_folder(str(tmp_path), {"documents/budget.ods"})
    assert (kept["documents/budget.ods"], kept["documents/b.csv"]) == (b"x" * 60, "left out")
