"""Writes commands.md and api.md in docs/reference, below their markers, from the commands' help and from the source.

python build/reference.py            writes both
python build/reference.py commands   prints one
"""

import ast
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from inspect import cleandoc, getsource
from itertools import pairwise
from pathlib import Path

import click

import deskproof.gym
from deskproof.authoring.public import PUBLIC, public_names
from deskproof.cli import COMMAND_LINE
from deskproof.core.state import Record
from deskproof.guest.cli.selftest import selftest_command
from deskproof.guest.cli.trial import trial_command

FOLDER = Path(__file__).resolve().parents[1] / "docs/reference"
MARKER = re.compile(r"<!-- build/reference.py writes .* -->\n")
_LONGEST_VALUE = 100


def option_rows(command: click.Command, context: click.Context) -> Iterator[str]:
    for option in (one for one in command.params if isinstance(one, click.Option)):
        # The page's head describes --tasks-from, which every command takes.
        if option.name != "tasks_from" and (record := option.get_help_record(context)):
            flag, meaning = (text.replace("|", "\\|") for text in record)
            meaning = re.sub(r"\{.*?\}", r"`\g<0>`", meaning).replace("  [required]", " Required.")
            yield f"| `{flag}` | {meaning} |"


def section(heading: str, words: str, command: click.Command) -> str:
    context = click.Context(command)
    usage = " ".join((words, *command.collect_usage_pieces(context)))
    parts = [f"## {heading}", f"`{usage}`", cleandoc(command.help or "")]
    if rows := list(option_rows(command, context)):
        parts.append("\n".join(("| option | meaning |", "|---|---|", *rows)))
    return "\n\n".join(parts)


def command_sections() -> Iterator[str]:
    context = click.Context(COMMAND_LINE)
    for name in COMMAND_LINE.list_commands(context):
        if command := COMMAND_LINE.get_command(context, name):
            yield section(name, f"deskproof {name}", command)
    yield section("deskproof-apps trial", "deskproof-apps trial", trial_command)
    yield section("deskproof-apps selftest", "deskproof-apps selftest", selftest_command)


def members(body: list[ast.stmt]) -> Iterator[tuple[str, str, str]]:
    """The name, signature and docstring of all that a module or class defines, with what `__init__` sets on `self`."""
    for node, after in pairwise([*body, None]):
        if isinstance(node, ast.ClassDef):
            yield node.name, f"class `{node.name}`", ast.get_docstring(node) or ""
        elif isinstance(node, ast.FunctionDef):
            arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args))
            returns = ast.unparse(node.returns or ast.Constant(None))
            is_property = any(ast.unparse(one).endswith("property") for one in node.decorator_list)
            signature = f"{node.name}: {returns}" if is_property else f"{node.name}({arguments}) -> {returns}"
            yield node.name, f"`{signature.removesuffix(' -> None')}`", ast.get_docstring(node) or ""
            if node.name == "__init__":
                blocks = (one for one in ast.walk(node) if isinstance(one, ast.FunctionDef | ast.With | ast.Try))
                for target, _, doc in members([one for block in blocks for one in block.body]):
                    if (name := target.removeprefix("self.")) != target and name.isidentifier():
                        yield name, f"`{name}`", doc
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            doc = (after and ast.get_docstring(ast.Module([after], []))) or ""
            for name in map(ast.unparse, target.elts if isinstance(target, ast.Tuple) else [target]):
                whole = ast.unparse(node)
                yield name, f"`{whole if whole.startswith(name) and len(whole) <= _LONGEST_VALUE else name}`", doc


@cache
def statements(module: str) -> list[ast.stmt]:
    return ast.parse(getsource(import_module(module))).body


def item(signature: str, doc: str) -> str:
    return f"- {signature}{' — ' if doc else ''}{' '.join(doc.split())}"


def home_of(module: str, name: str) -> str:
    """The module that defines a name, which this one may only import."""
    for node in statements(module):
        if isinstance(node, ast.ImportFrom) and node.module and any(one.name == name for one in node.names):
            return home_of(node.module, name)
    return module


def entry(module: str, name: str, public: dict[str, list[str]]) -> Iterator[str]:
    """A class has the members of its bases too, unless those have an entry of their own."""
    found = getattr(import_module(module), name)
    home = found.__module__ if module == "deskproof" else home_of(module, name)
    yield from (item(signature, doc) for one, signature, doc in members(statements(home)) if one == name)
    lines = {}
    for owner in reversed(found.__mro__) if isinstance(found, type) else ():
        if owner is not found and owner.__name__ in public.get(owner.__module__, ()):
            lines = {"": f"  - a subclass of `{owner.__name__}`"} if owner is not Record else {}
        elif owner.__module__.startswith("deskproof."):
            (node,) = (one for one in statements(owner.__module__) if getattr(one, "name", "") == owner.__name__)
            for one, signature, doc in members(getattr(node, "body", [])):
                if one == "__init__" or not one.startswith("_"):
                    lines[one] = "  " + item(signature.replace("__init__", name), doc)
    yield from lines.values()


def api_sections() -> Iterator[str]:
    names = public_names()
    topics = {topic: [f"deskproof.{module}" for module in modules] for topic, modules in PUBLIC.items()}
    topics["The records of the apps' states and actions"] = sorted(set(names).difference(*topics.values()))
    running = {
        "deskproof": sorted(vars(deskproof)["__all__"], key=lambda name: name[0].isupper()),
        "deskproof.desktop.isolated": ["isolated_desktop"],
        "deskproof.gym": deskproof.gym.__all__,
    }
    for topic, modules in {"Running and grading": list(running), **topics}.items():
        yield f"## {topic}"
        for module in modules:
            lines = (line for name in (running | names)[module] for line in entry(module, name, names))
            yield "\n".join((f"### {module}\n", *lines))


def page(name: str) -> bytes:
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    head = text[: next(MARKER.finditer(text)).end()]
    return "\n".join((head, *(f"{one}\n" for one in PAGES[name]()))).encode()


PAGES = {"commands": command_sections, "api": api_sections}


def main() -> None:
    if sys.argv[1:]:
        sys.stdout.buffer.write(page(sys.argv[1]))
    else:
        for name in PAGES:
            (FOLDER / f"{name}.md").write_bytes(page(name))


if __name__ == "__main__":
    main()
