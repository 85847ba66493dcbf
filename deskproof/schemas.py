"""Generates the JSON Schemas of `fixtures/schemas/` from the types that read the files, and validates against them."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec
from jsonschema import Draft202012Validator

from deskproof.apps.catalog import APPS, part_of
from deskproof.apps.journal.records import FORMAT, Entry, Plan, World
from deskproof.apps.journal.records import Event as ScriptEvent
from deskproof.apps.journal.whole import write_output
from deskproof.apps.portal.state import Portal
from deskproof.apps.trial.driver_records import Call
from deskproof.apps.trial.records import Event, Record
from deskproof.checkers.verdict import Verdict
from deskproof.fixtures import schemas as published
from deskproof.runs import TaskFile
from deskproof.trials.trial import Trial

FOLDER = os.path.dirname(published.__file__)


def generated(apps: Iterable[str] = APPS) -> dict[str, bytes]:
    """By file name."""
    kinds: dict[str, Any] = {"task": TaskFile, "launch": Plan, "world": World, "entry": Entry, "verdict": Verdict}
    kinds |= {"trial": Trial, "trial-record": Record, "trial-event": Event, "trial-call": Call}
    for app, state in ({app: part_of(app, "state").State for app in apps} | {"portal": Portal}).items():
        fields: list[Any] = [("format", int), ("app", str), ("options", dict[str, str]), ("state", state)]
        fields += [("script", tuple[ScriptEvent, ...], ())] if app in APPS else []
        kinds[f"world-{app}"] = msgspec.defstruct(f"{app.title()}World", fields)
    return {f"{name}.schema.json": _schema(name, kind) for name, kind in kinds.items()}


def _schema(name: str, kind: Any) -> bytes:
    schema = msgspec.json.schema(kind)
    definitions = schema.pop("$defs")
    top = definitions.pop(schema["$ref"].rpartition("/")[2]) if "$ref" in schema else schema
    if "format" in top.get("properties", ()):
        top["properties"]["format"] = {"const": FORMAT}
    if name.startswith("world-"):
        top["properties"]["app"] = {"const": name.removeprefix("world-")}
    if name == "verdict":
        top["required"] = list(top["properties"])
    whole = {"$schema": Draft202012Validator.META_SCHEMA["$id"], **top} | (
        {"$defs": definitions} if definitions else {}
    )
    return json.dumps(whole, indent=1, ensure_ascii=False, sort_keys=True).encode() + b"\n"


@cache
def _validator(name: str) -> Draft202012Validator:
    with open(os.path.join(FOLDER, f"{name}.schema.json"), "rb") as file:
        return Draft202012Validator(json.load(file))


def violations(name: str, value: Any) -> Iterator[str]:
    """Against the published schema `name`, such as `task` or `world-mail`."""
    for error in _validator(name).iter_errors(value):
        yield f"{error.json_path}: {error.message[:200]}"


def main(apps: Iterable[str]) -> None:
    for name, data in generated(apps).items():
        write_output(os.path.join(FOLDER, name), data)


if __name__ == "__main__":
    main(sys.argv[1:] or APPS)
