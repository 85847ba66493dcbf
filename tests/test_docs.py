import json
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

import deskproof
from deskproof.authoring.public import public_names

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
    return re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`\n]*`", "", FENCED.sub("", PAGES[page])))


def anchors(path):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_test_vector_follows_the_documented_rule_and_the_reader_takes_it(tmp_path):
    text = section("docs/reference/formats.md", "Test vector")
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


@pytest.mark.parametrize("name", ["commands", "api"])
def test_a_generated_page_is_current(name):
    written = subprocess.check_output([sys.executable, "-P", TOP / "build/reference.py", name], encoding="utf-8")
    assert PAGES[f"docs/reference/{name}.md"] == written, "Run `python build/reference.py`."


@pytest.mark.parametrize(
    ("guide", "heading"),
    [
        ("evaluate-an-agent", "An agent of your own"),
        ("evaluate-an-agent", "Use your own runner"),
        ("train-an-agent", "A whole example"),
        ("test-a-driver", "Which calls work"),
        ("test-a-driver", "A whole example"),
    ],
)
def test_the_examples_of_the_guides_do_what_they_say(follow, guide, heading):
    follow(section(f"docs/guides/{guide}.md", heading))


@pytest.mark.parametrize("place", [("README.md", "Deskproof"), ("docs/guides/evaluate-an-agent.md", "A model")])
def test_the_model_command_goes_through_the_suite_to_a_report(place, stand_in_claude, follow, tmp_path):
    printed = follow(section(*place))
    assert len(stand_in_claude.requests) == 10
    assert "0/10" in printed
    assert (tmp_path / "home/report.html").exists()


@pytest.mark.parametrize("task", deskproof.list_tasks(), ids=lambda task: task.id)
def test_every_task_is_documented(task):
    assert any(re.search(rf"\b{task.id}\b", text) for text in PAGES.values())
    assert [name for name in task.options if f"`{name}`" not in PAGES["docs/reference/tasks.md"]] == []


def test_every_public_name_is_documented():
    names = [*deskproof.__all__, *(name for names in public_names().values() for name in names)]
    entries = set(re.findall(r"^- (?:class )?`(\w+)", PAGES["docs/reference/api.md"], re.MULTILINE))
    assert [name for name in names if name not in entries] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_resolves(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = (TOP / page).parent / name if name else TOP / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page_but_those_of_the_apps():
    assert {page for page in PAGES if page.startswith("docs/") and "/apps/" not in page} - set(
        links("README.md")
    ) == set()


def test_the_first_run_of_the_readme_gives_the_verdicts_that_it_shows(follow):
    # The second verdict is a fail, so its command exits 1.
    follow(
        section("README.md", "A task, step by step").replace(
            "deskproof check runs/b\n", "deskproof check runs/b || [ $? = 1 ]\n"
        )
    )


def test_the_python_examples_run(tmp_path):
    examples = blocks(PAGES["docs/reference/api.md"], "python")
    assert examples
    for example in examples:
        subprocess.run([sys.executable, "-P", "-c", example], cwd=tmp_path, check=True, timeout=300)
