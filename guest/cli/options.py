"""Kinds of option, for both command lines."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import click

PATH = click.Path(readable=False)
"""Only for completion: each command says for itself what is wrong with a path."""
_Command = TypeVar("_Command", bound=Callable[..., Any])


class Decorator(Protocol):
    def __call__(self, command: _Command, /) -> _Command: ...


def option(*names: str, default: object = None, **settings: Any) -> Decorator:
    """One that takes a single value. Two are a slip, and keeping the last would hide it."""

    def single(_: click.Context, parameter: click.Parameter, values: tuple[object, ...]) -> object:
        if len(set(values)) > 1:
            raise click.UsageError(f"{parameter.opts[0]} is given twice, with different values. It takes one.")
        return values[0] if values else default

    return click.option(*names, multiple=True, callback=single, **settings)


def pairs_option(*names: str, metavar: str, example: str, verb: str = "given", **settings: Any) -> Decorator:
    """One that is given as NAME=VALUE, any number of times, and makes a dictionary."""

    def pairs(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
        found: dict[str, str] = {}
        for name, equals, value in (text.partition("=") for text in texts):
            if not (name and equals):
                raise click.BadParameter(f"{name + equals + value!r} is not {metavar}, such as {example}")
            if found.setdefault(name, value) != value:
                raise click.BadParameter(f"{name} is {verb} twice, with different values. Keep one.")
        return found

    return click.option(*names, metavar=metavar, multiple=True, callback=pairs, **settings)


def json_option(shape: str) -> Decorator:
    return click.option("--json", "as_json", is_flag=True, help=f"Print {shape}.")


def whole_number(least: int = 0, most: int = 10**9) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdecimal() and len(text) < 100 and least <= int(text) <= most):
            raise click.BadParameter(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return number
