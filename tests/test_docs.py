import json
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

import deskproof
from deskproof.cli import main

TOP = Path(__file__).parents[1]
PAGES = {
    path.relative_to(TOP).as_posix(): path.read_text(encoding="utf-8")
    for path in (TOP / "README.md", *sorted((TOP / "docs").rglob("*.md")))
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(text, language):
    return [code for kind, code in FENCED.findall(text) if kind == language]


def section(page, heading):
    return PAGES[page].partition(f"# {heading}\n")[2].partition("\n## ")[0]


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", FENCED.sub("", PAGES[page]))


def anchors(path):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_test_vector_follows_the_documented_rule_and_the_reader_takes_it(tmp_path):
    text = section("docs/formats.md", "Test vector")
    (world,), (journal,) = blocks(text, "json"), blocks(text, "jsonl")
    previous = sha256(world.strip().encode()).hexdigest()
    assert f"`{previous}`" in text
    for entry in map(json.loads, journal.splitlines()):
        stated = entry.pop("hash")
        canonical = json.dumps(entry, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        previous = sha256((previous + canonical).encode()).hexdigest()
        assert stated == previous
    (tmp_path / "world.json").write_text(world, encoding="utf-8")
    (tmp_path / "journal.jsonl").write_text(journal, encoding="utf-8")
    assert deskproof.inspect(tmp_path).state == {"notes": {"n1": {"text": '<b>"Thé"</b>\n€5'}}}


def test_every_command_is_documented_with_just_its_own_flags():
    def helped(*command):
        return subprocess.check_output([sys.executable, "-P", "-m", "deskproof", *command, "--help"], encoding="utf-8")

    commands = re.findall(r"^  ([a-z-]+)  ", helped().partition("Commands:")[2], re.MULTILINE)
    assert "check" in commands
    for command in commands:
        (usage,) = re.findall(rf"^`deskproof {command}(?: .*)?`$", section("docs/commands.md", command), re.MULTILINE)
        real = set(re.findall(r"^  (--[\w-]+)", helped(command), re.MULTILINE)) - {"--tasks-from"}
        assert set(re.findall(r"--[\w-]+", usage)) == real, command


@pytest.mark.parametrize("task", deskproof.list_tasks(), ids=lambda task: task.id)
def test_every_task_is_documented(task):
    assert any(re.search(rf"\b{task.id}\b", text) for text in PAGES.values())
    assert [name for name in task.options if f"`{name}`" not in PAGES["docs/tasks.md"]] == []


def test_every_public_name_is_documented():
    assert [name for name in deskproof.__all__ if not re.search(rf"`{name}[`(]", PAGES["docs/python.md"])] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_resolves(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = (TOP / page).parent / name if name else TOP / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page_at_the_top_of_the_docs():
    assert {page for page in PAGES if page.count("/") == 1} - set(links("README.md")) == set()


def test_the_readme_shows_the_verdict_that_its_commands_give(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    deskproof.solve(deskproof.setup("IR-02", 7, "runs/a"), mistake="does_not_apply")
    assert main(["check", "runs/a"]) == 1
    assert capsys.readouterr().out in blocks(PAGES["README.md"], "text")


def test_the_python_examples_run(tmp_path):
    examples = blocks(PAGES["docs/python.md"], "python")
    assert examples
    for example in examples:
        subprocess.run([sys.executable, "-P", "-c", example], cwd=tmp_path, check=True, timeout=300)
