"""The calls that an agent made to its driver, as they are stored in `guest/trial/calls.jsonl`."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

import msgspec

from deskproof.core.canonical import BOM
from deskproof.core.chain import RECOPY
from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB, Folder
from deskproof.core.records import Count
from deskproof.guest.trial.records import FOLDER

CALLS = f"{FOLDER}/calls.jsonl"
DRIVER_OUTPUT = f"{FOLDER}/driver.txt"
"""The end of the driver's standard error."""
CALLS_LIMIT = 512 * MIB

_OF_CUA_DRIVER = (
    "browser_download",
    "browser_set_input_files",
    "install_extension",
    "install_ffmpeg",
    "launch_app",
    "page",
    "replay_trajectory",
    "run_script",
    "start_recording",
)
_COMMON = (
    "bash",
    "browser_evaluate",
    "browser_file_upload",
    "browser_run_code",
    "delete_file",
    "edit_file",
    "execute_command",
    "execute_javascript",
    "list_directory",
    "move_file",
    "read_file",
    "run_command",
    "run_python",
    "shell",
    "write_file",
)
FORBIDDEN_TOOLS = tuple(sorted((*_OF_CUA_DRIVER, *_COMMON)))
"""Tools that run code or touch files."""

Answer = Literal["confirmed", "unverifiable", "refused"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)


class Call(msgspec.Struct, frozen=True, kw_only=True):
    """One line of `calls.jsonl`. Lines are in the order of `t`."""

    t: Count
    end: Count | None = None
    """When the answer came, or null if none did."""
    tool: str
    arguments: dict[str, Any] = {}
    answer: Answer = "unverifiable"
    """What the driver claimed. Only the journal says what landed."""
    code: str | None = None
    """The driver's own word for a refusal or a doubt, or `no_answer`."""
    text: str = ""
    """The start of the answer's text."""
    read_only: bool = False
    """True if the driver lists the tool as one that changes nothing."""


def read_calls(guest: Folder) -> list[Call]:
    """Raises Missing for a trial that had no driver."""
    return parse_calls(guest.read(CALLS, CALLS_LIMIT), guest.label(CALLS))


def parse_calls(data: bytes, label: str = CALLS) -> list[Call]:
    decoder, calls = msgspec.json.Decoder(Call), []
    for number, line in enumerate(data.removeprefix(BOM).split(b"\n"), 1):
        try:
            if line.strip():
                calls.append(decoder.decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Damaged(f"not a call ({error})", RECOPY, file=label, line=number) from None
    return calls


def call_lines(calls: Sequence[Call]) -> bytes:
    return msgspec.json.Encoder().encode_lines(calls)
