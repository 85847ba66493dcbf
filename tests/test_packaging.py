"""Installs need no index: they take no dependencies, and reach those of the test environment through a .pth file."""

import ast
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import deskproof

TOP = Path(__file__).parents[1]
PROJECT = tomllib.loads((TOP / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = {folder: name.replace(".", "/") for name, folder in PROJECT["tool"]["setuptools"]["package-dir"].items()}
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")}


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def listed(name):
    lines = (TOP / "build" / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def tracked():
    return [name for name in run("git", "ls-files", "-z", cwd=TOP).split("\0") if (TOP / name).is_file()]


def built(source, kind):
    run(sys.executable, "-P", "-m", "build", "--no-isolation", f"--{kind}", cwd=source)
    (made,) = (source / "dist").iterdir()
    return str(made)


def wheel(source):
    return built(source, "wheel")


def sdist(source):
    return built(source, "sdist")


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", "--force", ".", cwd=source)
    settings = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    run("git", *settings, "commit", "--no-verify", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, sdist, git_url])
def test_an_install_outside_the_checkout_holds_every_file_and_grades_a_run(package, tmp_path):
    source, home, names = tmp_path / "source", tmp_path / "venv", tracked()
    for name in names:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TOP / name, source / name)
    expected = {FOLDERS[top] + "/" + rest for top, _, rest in (name.partition("/") for name in names) if top in FOLDERS}
    venv.create(home, symlinks=True)
    python, command = home / "bin/python", home / "bin/deskproof"
    site = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    # Python reads no .pth file in a folder that is added this way, so the editable install stays out of reach.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(python, "-c", "import deskproof", cwd=tmp_path, status=1)

    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")
    run(python, "-m", "pip", "install", *offline, "--ignore-installed", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source)

    assert {"deskproof/py.typed", "deskproof/reports/page/page.css"} < expected
    assert {str(path.relative_to(site)) for path in (site / "deskproof").rglob("*") if path.is_file()} == expected
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"deskproof", "dependencies.pth"}
    for folder, steps, status in (("solved", (), 0), ("mistaken", ("--mistake", "restarts"), 1)):
        run(command, "setup", "IR-02", "--seed", "7", "--dir", folder, cwd=tmp_path)
        run(command, "solve", folder, *steps, cwd=tmp_path)
        verdict = json.loads(run(command, "check", folder, "--json", cwd=tmp_path, status=status))
        assert verdict["verdict"] == ("pass", "fail")[status]


def needed(requirements):
    """The installed distributions that these bring in, directly or not."""
    found, waiting = set(), [Requirement(line) for line in requirements]
    while waiting:
        name = canonicalize_name(waiting.pop().name)
        if name not in found:
            found.add(name)
            further = map(Requirement, metadata.requires(name) or ())
            waiting += [one for one in further if not one.marker or one.marker.evaluate({"extra": ""})]
    return found


def test_every_package_that_the_makefile_installs_is_pinned():
    pins = {canonicalize_name(name) for name, _version in (line.split("==") for line in listed("constraints.txt"))}
    project = PROJECT["project"]
    assert needed(project["dependencies"] + project["optional-dependencies"]["dev"]) - pins == set()


OF_EXTRAS = {
    "deskproof/agents/": {"anyio", "inspect_ai", "pydantic"},
    "deskproof/auditing/": {"sklearn"},
    "deskproof/authoring/": {"hypothesis", "pytest"},
    "deskproof/gym/": {"gymnasium", "numpy"},
    "deskproof/harnesses/agentenv/": {"agent_env", "httpx", "mcp", "starlette", "uvicorn"},
    "deskproof/parallel/": {"dask", "distributed"},
    "deskproof/probing/": {"mcp"},
    "deskproof/screens/": {"anyio", "mcp", "pydantic"},
    "deskproof/serving/": {"anyio", "mcp", "starlette", "uvicorn"},
}
"""What an extra brings, by the one folder that may import it."""


def test_the_source_imports_only_what_an_install_brings():
    outside = set()
    for path in (path for folder in FOLDERS for path in (TOP / folder).rglob("*.py")):
        imported = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
        extra = (names for folder, names in OF_EXTRAS.items() if path.is_relative_to(TOP / folder))
        outside |= imported.difference(sys.stdlib_module_names, {"deskproof"}, *extra)
    brought, homes = needed(PROJECT["project"]["dependencies"]), metadata.packages_distributions()
    assert "msgspec" in outside
    assert {module for module in outside if brought.isdisjoint(map(canonicalize_name, homes.get(module, ())))} == set()


def test_the_makefile_installs_the_system_packages_that_doctor_asks_for():
    needs = [need for need in deskproof.doctor() if need.installer == "apt"]
    assert set(listed("packages.txt")) == {need.package for need in needs if need.use != "outside programs"}
    programs = {name for need in needs if need.use == "outside programs" for name in need.package.split()}
    assert programs <= {name for path in TOP.glob("build/programs/*.txt") for name in listed(f"programs/{path.name}")}


@pytest.fixture
def apt(tmp_path):
    """Runs build/apt.sh among stand-ins for Debian's tools, on a machine that has `here` and `oldt64`."""
    tools = {
        "dpkg-query": 'case " $* " in *" here "* | *" oldt64 "*) echo "ii ";; *" removed "*) echo "rc ";; esac',
        "apt-cache": '[ "$2" = renamedt64 ] && echo "Package: $2"',
        "apt-get": 'echo "ran apt-get $*"',
        "sudo": 'echo "ran sudo"; "$@"',
    }
    for name in ("cut", "env", "grep"):
        (tmp_path / name).symlink_to(shutil.which(name))

    def call(*packages, user=0, without=None):
        for name, script in (tools | {"id": f"echo {user}"}).items():
            if name != without:
                (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
                (tmp_path / name).chmod(0o755)
        return run("env", f"PATH={tmp_path}", TOP / "build/apt.sh", *packages, cwd=tmp_path)

    return call


def test_apt_is_left_alone_when_nothing_is_missing(apt):
    assert apt("here", "old") == ""


@pytest.mark.parametrize("user", [0, 1000])
def test_missing_packages_are_named_and_then_installed_by_their_local_names(apt, user):
    output = apt("here", "removed", "renamed", user=user)
    assert output.startswith("These system packages are missing: removed renamed\n")
    assert output.index("ran apt-get update") < output.index("ran apt-get install")
    assert output.endswith("--no-install-recommends removed renamedt64\n")
    assert output.count("ran sudo") == (2 if user else 0)


@pytest.mark.parametrize(
    ("lacking", "advice"), [("apt-get", "what Debian calls: xvfb"), ("sudo", "apt-get install xvfb")]
)
def test_a_machine_that_cannot_install_is_told_what_to_install(apt, lacking, advice):
    output = apt("xvfb", user=1000, without=lacking)
    assert advice in output
    assert "ran " not in output
