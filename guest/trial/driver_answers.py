"""Reads a driver's reply to a call as confirmed, unverifiable or refused."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from deskproof.guest.trial.driver_records import Answer


class Reply(NamedTuple):
    answer: Answer
    code: str | None
    text: str
    facts: Mapping[str, Any]
    """The structured part of the result."""


def read_reply(message: Mapping[str, Any]) -> Reply:
    """`message` is the whole JSON-RPC response. A refusal need not be marked as an error."""
    if (error := message.get("error")) is not None:
        return Reply("refused", _code(_object(error)), str(_object(error).get("message", error)), {})
    if not isinstance(result := message.get("result"), dict):
        return Reply("unverifiable", "no_result", "", {})
    parts = content if isinstance(content := result.get("content"), list) else []
    texts = [text for part in parts if isinstance(text := _object(part).get("text"), str)]
    forms = [_object(result.get("structuredContent")), *map(_parsed, texts), result]
    facts, text = next((form for form in forms if form), {}), "\n".join(texts)
    for form in forms:
        if "refused" in (form.get("status"), form.get("effect")):
            return Reply("refused", _code(_object(form.get("refusal"))) or _code(form), text, facts)
    if result.get("isError"):
        return Reply("refused", _code(facts), text, facts)
    # Only `complete` is final. Before 2026-07-28 a result has no type, and one that has only begun holds its task.
    if (kind := result.get("resultType", "task" if "task" in result and content is None else "complete")) != "complete":
        return Reply("unverifiable", str(kind), text, facts)
    for form in forms:
        # A word that we do not know, such as `suspected_noop`, is no claim of success.
        if (effect := form.get("effect")) not in (None, "confirmed"):
            return Reply(
                "unverifiable", _code(form) or (None if effect == "unverifiable" else str(effect)), text, facts
            )
    return Reply("confirmed", None, text, facts)


def _object(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _parsed(text: str) -> Mapping[str, Any]:
    with suppress(msgspec.DecodeError, RecursionError):
        return _object(msgspec.json.decode(text))
    return {}


def _code(form: Mapping[str, Any]) -> str | None:
    return None if (code := form.get("code")) is None else str(code)
